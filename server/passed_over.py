"""What nobody wants comments in unless they ask: tests, other people's code, and machines' code."""

import re
from pathlib import Path

_FOREIGN_FOLDER = re.compile(
    r"\..*|__pycache__|node_modules|site-packages|dist|_?vendor(ed)?|third[-_]?party"
)
_FOREIGN_MARKS = ("pyvenv.cfg", "conda-meta", "CACHEDIR.TAG")
_TEST_FOLDER = re.compile(r"[Tt]ests?|__tests__|__mocks__|testdata|.*\.\w*Tests?")
_TEST_FILE = re.compile(
    r"(test_.*|tests?|conftest|.*_(unit)?tests?|.*[._]spec|.*\.test)\.\w+"
    r"|.*[a-z\d]Tests?\.(java|cs|php)"
)
_GENERATED_FILE = re.compile(
    r".*([.-]min|\.bundle|_pb2(_grpc)?|\.pb|\.g|\.[Dd]esigner|[._]generated)\.\w+"
)
_GENERATED_MARK = re.compile(
    r"^[ \t]*(?:[#*]|/[/*]|--|\"\"\").*?"
    r"(?:@generated|<auto-?generated|\bgenerated\b.*\bdo not (?:edit|modify)"
    r"|\bdo not (?:edit|modify)\b.*generated|\bfile (?:is|was|has been) .{0,15}generated)"
    r"|^[ \t]*(?:[#*]|/[/*]|--|\"\"\")\W*"
    r"(?:(?:auto-?|automatically )generated|(?:code )?generated (?:by|from)|do not edit)\b",
    re.IGNORECASE | re.MULTILINE,
)
_HEADER_CHARACTERS = 2000
_MINIFIED_MEAN_LINE = 250


def is_foreign_folder(folder: Path) -> bool:
    """Tell whether a folder holds dependencies, build products or a tool's state."""
    return bool(_FOREIGN_FOLDER.fullmatch(folder.name)) or any(
        (folder / mark).exists() for mark in _FOREIGN_MARKS
    )


def is_test(name: str, is_folder: bool) -> bool:
    return bool((_TEST_FOLDER if is_folder else _TEST_FILE).fullmatch(name))


def is_generated(name: str, text: str) -> bool:
    """Tell whether a file's name, first comments or line length show that a program wrote it."""
    return bool(
        _GENERATED_FILE.fullmatch(name)
        or len(text) > _MINIFIED_MEAN_LINE * (max(text.count("\n"), text.count("\r")) + 2)
        or _GENERATED_MARK.search(text[:_HEADER_CHARACTERS])
    )
