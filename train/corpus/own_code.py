"""Tell a project's own code from its tests, demonstrations and copies of other projects."""

import re
from pathlib import Path

from typegloss.server.passed_over import is_test
from typegloss.server.workspace import Workspace

MOST_BYTES = 600_000

# More than `typegloss write` passes over: a sample too few does no harm.
_OTHER_FOLDER = re.compile(
    r"""(?:.*[-_.])?(?:tests?|testing|testsuite|specs|fixtures?)(?:[-_.].*)? | spec | mocks?
    | .*test(?:data|lib|util)s? | bench(?:es|marks?)? | fuzz.* | examples | samples | demos | docs?
    | _?vendor(?:ed)? | _?extern(?:als?)? | (?:third|3rd)[-_]?party | deps | _?generated""",
    re.VERBOSE | re.IGNORECASE,
)


def own_files(folder: Path) -> list[Path]:
    """List the source files to learn from, in order, by their paths from `folder`."""
    root = folder.resolve()
    paths = Workspace().walker(root).walk(root, on_error=lambda path, error: None)
    small = (path.relative_to(root) for path in paths if path.stat().st_size <= MOST_BYTES)
    return list(filter(is_own_code, small))


def is_own_code(path: Path) -> bool:
    """Judge a file by its path from the project's root."""
    folders = path.parts[:-1]
    return not (is_test(path, is_folder=False) or any(map(_OTHER_FOLDER.fullmatch, folders)))
