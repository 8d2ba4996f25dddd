"""What nobody wants comments in unless they ask: tests, other people's code, and machines' code."""

import re
from fnmatch import fnmatchcase
from pathlib import Path

from typegloss.grammars.languages import for_path

_FOREIGN_FOLDER = re.compile(
    r"\..*|__pycache__|node_modules|site-packages|dist|_?vendor(ed)?|third[-_]?party"
)
_FOREIGN_MARKS = ("pyvenv.cfg", "conda-meta", "CACHEDIR.TAG")
_TEST_FOLDER = re.compile(r"[Tt]ests?|__tests__|__mocks__|testdata|.*\.\w*Tests?")
_GENERATED_FILE = re.compile(
    r".*([.-]min|\.bundle|_pb2(_grpc)?|\.pb|\.g|\.[Dd]esigner|[._]generated)\.\w+"
)
_COMMENT_LINE = re.compile(r'^[ \t]*+(?:[#*]|/[/*]|--|""")[ \t*/#!-]*+(.+)', re.MULTILINE)
_GENERATED_MARK = re.compile(
    r"@generated|<auto-?generated|^(Auto-?|Automatically |Code )generated\b|^Generated (by|from)"
    r"|^DO NOT EDIT|(?i:generated.*do not (edit|modify)|do not (edit|modify).*generated)"
    r"|(?i:this file (is|was|has been) .{0,15}generated)"
)
_HEADER_CHARACTERS = 2000
_MINIFIED_MEAN_LINE = 250


def is_foreign_folder(name: str, contents: frozenset[str]) -> bool:
    """Tell whether a folder holds dependencies, build products or a tool's state."""
    return bool(_FOREIGN_FOLDER.fullmatch(name)) or not contents.isdisjoint(_FOREIGN_MARKS)


def is_test(path: Path, is_folder: bool) -> bool:
    if is_folder:
        return bool(_TEST_FOLDER.fullmatch(path.name))
    language = for_path(path)
    return any(fnmatchcase(path.name, test) for test in (language.test_files if language else ()))


def is_generated(name: str, text: str) -> bool:
    """Tell whether a file's name, first comments or line length show that a program wrote it."""
    return bool(
        _GENERATED_FILE.fullmatch(name)
        or len(text) > _MINIFIED_MEAN_LINE * (max(text.count("\n"), text.count("\r")) + 2)
        or any(map(_GENERATED_MARK.search, _COMMENT_LINE.findall(text[:_HEADER_CHARACTERS])))
    )
