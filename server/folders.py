"""What lies in a folder and above it, and so which project it is in."""

import os
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path

_REPOSITORIES = {".git", ".hg", ".jj", ".svn"}
_MANIFESTS = {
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
}


class Folders:
    """Lists each folder once."""

    def __init__(self) -> None:
        self.names = cache(_names)
        self.above = cache(self._above)
        shared = (os.path.expanduser("~"), tempfile.gettempdir(), "/tmp")  # noqa: PTH111
        paths = [real(Path(name)) for name in shared]
        self._hold_everything = {folder for path in paths for folder in (path, *path.parents)}

    def root(self, folder: Path, opened: Sequence[Path]) -> Path | None:
        """Return the nearest repository, else the nearest package, else a folder in `opened`.

        One that holds everything, such as the home directory, is no project whatever lies in it.
        """
        above = [found for found in self.above(folder) if found not in self._hold_everything]
        candidates = [
            *(found for found in above[-1:] if self.names(found) & _REPOSITORIES),
            *(found for found in above if self.names(found) & _MANIFESTS),
            *(found for found in reversed(above) if found in opened),
        ]
        return candidates[0] if candidates else None

    def _above(self, folder: Path) -> tuple[Path, ...]:
        """Return a folder and its parents, as far as the top of its repository."""
        is_top = folder == folder.parent or self.names(folder) & _REPOSITORIES
        return (folder,) if is_top else (folder, *self.above(folder.parent))


def real(path: Path) -> Path:
    """Return the absolute path without links. Unlike `Path.resolve`, it takes a loop of links."""
    return Path(os.path.realpath(path))


def _names(folder: Path) -> frozenset[str]:
    try:
        return frozenset(os.listdir(folder))  # noqa: PTH208
    except (OSError, ValueError):
        return frozenset()
