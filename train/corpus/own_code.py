"""Tell the code that a project's own authors wrote from tests, copies and machine output."""

import os
import re
from pathlib import Path, PurePath

MOST_BYTES = 600_000
_LONGEST_LINE = 2_000

_OTHER_FOLDER = re.compile(
    r"""\..* | (?:.*[-_.])?(?:tests?|testing|testsuite|specs|fixtures?)(?:[-_.].*)? | __tests__
    | spec | .*test(?:data|lib|util)s? | mocks? | bench(?:es|marks?)? | fuzz.*
    | _?vendor(?:ed)? | _?extern(?:als?)? | (?:third|3rd)[-_]?party | deps | node_modules
    | site-packages | venv | dist | _?generated | examples | samples | demos | docs?""",
    re.VERBOSE | re.IGNORECASE,
)
_OTHER_FILE = re.compile(
    r"""^(?:test_|zz_|conftest\.|tests?\.)
    | (?:_test|_spec|Tests?|TestCase|_pb2(?:_grpc)?|[-_]?[Gg]enerated|_gen)\.
    | \.(?:test|spec|min|bundle|d|pb|g|Designer)\.""",
    re.VERBOSE,
)
_GENERATED = re.compile(
    r"""do\ not\ (?:edit|modify) | @generated | auto-?generated\ (?:by|from|file|code)
    | (?:file|code)\ (?:is\ |was\ |has\ been\ )?(?:auto-?|automatically\ )?generated""",
    re.VERBOSE | re.IGNORECASE,
)


def own_files(folder: Path) -> list[Path]:
    """List a project's own files, sorted and from `folder`, following no links."""
    paths = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not _OTHER_FOLDER.fullmatch(name)]
        for path in (Path(parent, name) for name in names if not _OTHER_FILE.search(name)):
            if path.is_file() and not path.is_symlink() and path.stat().st_size <= MOST_BYTES:
                paths.append(path.relative_to(folder))
    return sorted(paths)


def is_own_code(path: PurePath) -> bool:
    """Judge a file by its path from the project's root."""
    folders = path.parts[:-1]
    return not (_OTHER_FILE.search(path.name) or any(map(_OTHER_FOLDER.fullmatch, folders)))


def is_hand_written(text: str) -> bool:
    """Judge a file by its text: neither generated nor minified."""
    return not _GENERATED.search(text[:2_000]) and max(map(len, text.split("\n"))) <= _LONGEST_LINE
