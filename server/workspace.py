"""The folders that a user has opened: which project each file is in, and with what settings."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from typegloss.grammars.source import Source
from typegloss.server.document import Document
from typegloss.server.folders import Folders, real
from typegloss.server.project import Project
from typegloss.server.settings import Settings
from typegloss.server.settings_files import SETTINGS_FILES, SettingsFiles
from typegloss.server.walk import Walker

__all__ = ["SETTINGS_FILES", "Workspace"]


class Workspace:
    def __init__(self, folders: Sequence[Path] = (), overrides: Settings | None = None) -> None:
        self._projects: dict[tuple[Path, bool], Project] = {}
        self._unsaved = Project(None, None, owns=lambda path: False)
        self._opened: list[Path] = []
        self._overrides = Settings()
        self.configure(folders, overrides)

    def configure(
        self, folders: Sequence[Path] | None = None, overrides: Settings | None = None
    ) -> None:
        """Take what is given, and read the settings files afresh. Memories are kept."""
        if folders is not None:
            self._opened = [real(folder) for folder in folders]
        self._overrides = overrides or self._overrides
        self._folders = Folders()
        self._files = SettingsFiles(self._folders)
        self._project_at = cache(self._find_project)
        for (root, is_whole), project in list(self._projects.items()):
            project.walker = self.walker(root) if is_whole else None
            project.style_near.cache_clear()

    def document(self, path: Path | None, source: Source) -> Document:
        """Give a text its project and settings; an unsaved buffer has no path.

        Raises `SettingsError` if a settings file above it is wrong.
        """
        if path is None:
            return Document(Path("untitled"), source, self._overrides, self._unsaved)
        path = real(path)
        settings = self._overrides.over(self._files.settings(path, source))
        return Document(path, source, settings, self._project_at(path.parent))

    def project(self, path: Path) -> Project:
        """Return the project that a file or folder lies in."""
        path = real(path)
        return self._project_at(path if path.is_dir() else path.parent)

    def walker(self, root: Path) -> Walker:
        return Walker(self._folders, self._files, self._overrides, root)

    def _find_project(self, folder: Path) -> Project:
        root = self._folders.root(folder, self._opened)
        key = (root or folder, root is not None)
        if key not in self._projects:
            walker = self.walker(root) if root else None
            project = Project(key[0], walker, lambda p: self._project_at(p.parent).root == root)
            self._projects.setdefault(key, project)
        return self._projects[key]
