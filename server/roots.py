"""Which project a folder lies in."""

import os
import tempfile
from collections.abc import Sequence
from pathlib import Path

_REPOSITORIES = (".git", ".hg", ".jj", ".svn")
_MANIFESTS = (
    "typegloss.toml",
    "pyproject.toml",
    "setup.py",
    "package.json",
    "go.mod",
    "Cargo.toml",
    "pom.xml",
    "build.gradle",
    "build.gradle.kts",
    "composer.json",
    "Gemfile",
)


def find_root(folder: Path, opened: Sequence[Path] = ()) -> Path | None:
    """Return the nearest repository, else the nearest package, else a folder that the user opened.

    A folder that holds everything, such as the home directory, is no project whatever lies in it.
    """
    above = [found for found in folders_above(folder) if not _holds_everything(found)]
    candidates = [
        *(found for found in above[-1:] if _has_any(found, _REPOSITORIES)),
        *(found for found in above if _has_any(found, _MANIFESTS)),
        *(found for found in reversed(above) if found in opened),
    ]
    return candidates[0] if candidates else None


def folders_above(folder: Path) -> list[Path]:
    """Return a folder and its parents, as far as the top of its repository."""
    found = []
    for above in (folder, *folder.parents):
        found.append(above)
        if _has_any(above, _REPOSITORIES):
            break
    return found


def real(path: Path) -> Path:
    """Return the absolute path without links. Unlike `Path.resolve`, it takes a loop of links."""
    return Path(os.path.realpath(path))


def _holds_everything(folder: Path) -> bool:
    shared = (Path("~").expanduser(), Path(tempfile.gettempdir()), Path("/tmp"))
    return folder == folder.parent or any(real(path).is_relative_to(folder) for path in shared)


def _has_any(folder: Path, names: Sequence[str]) -> bool:
    return any(os.path.lexists(folder / name) for name in names)
