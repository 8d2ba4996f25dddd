"""Finding the source files below a folder."""

import os
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pathspec import GitIgnoreSpec

from typegloss.grammars.languages import for_path
from typegloss.server.files import FileError, read_bytes
from typegloss.server.folders import Folders
from typegloss.server.passed_over import is_foreign_folder, is_test
from typegloss.server.settings import Settings, SettingsError
from typegloss.server.settings_files import SettingsFiles

OnError = Callable[[Path, OSError | SettingsError], None]


class _Patterns(NamedTuple):
    """Lines in the syntax of `.gitignore`, which apply below `base`."""

    base: Path
    spec: GitIgnoreSpec


class Walker:
    """Leaves out what git ignores, what settings exclude, tests, dependencies and links."""

    def __init__(
        self, folders: Folders, files: SettingsFiles, overrides: Settings, root: Path
    ) -> None:
        self._folders = folders
        self._files = files
        self._overrides = overrides
        self._root = root
        self._always_excluded = _compile(root, overrides.exclude or ())
        self._patterns_above = cache(self._read_patterns_above)
        self._patterns_in = cache(self._read_patterns_in)

    def walk(self, top: Path, on_error: OnError) -> Iterator[Path]:
        """Yield the source files in order. Whatever would leave out `top` itself is overruled."""
        pending = [top]
        while pending:
            folder = pending.pop()
            try:
                with os.scandir(folder) as listing:
                    entries = sorted(listing, key=lambda entry: entry.name)
                files = [folder / e.name for e in entries if e.is_file(follow_symlinks=False)]
                folders = [folder / e.name for e in entries if e.is_dir(follow_symlinks=False)]
                files = [f for f in files if for_path(f) and not self._leaves_out(f, False, top)]
                folders = [f for f in folders if not self._leaves_out(f, True, top)]
            except (OSError, SettingsError) as error:
                on_error(folder, error)
            else:
                yield from files
                pending.extend(reversed(folders))

    def reaches(self, path: Path) -> bool:
        """Tell whether a walk from the root would yield this file."""
        between = path.parents[: len(path.parents) - len(self._root.parts)]
        return bool(for_path(path)) and not (
            self._leaves_out(path, False, self._root)
            or any(self._leaves_out(folder, True, self._root) for folder in between)
        )

    def _leaves_out(self, path: Path, is_folder: bool, top: Path) -> bool:
        if is_test(path, is_folder):
            settings = self._overrides.over(self._files.inherited(path.parent))
            if not settings.tests:
                return True
        return (is_folder and is_foreign_folder(path.name, self._folders.names(path))) or any(
            _matches(stack, path, is_folder) for stack in self._patterns_above(path.parent, top)
        )

    def _read_patterns_above(self, folder: Path, top: Path) -> list[list[_Patterns]]:
        """Return git's patterns and ours, each nearest first, without those that match `top`."""
        found = [self._patterns_in(above) for above in self._folders.above(folder)]
        ignored = [p for own, _ in found for p in own if p.base.is_relative_to(self._root)]
        excluded = [*self._always_excluded, *(p for _, own in found for p in own)]
        return [
            [p for p in stack if p.base.is_relative_to(top) or not _matches([p], top, True)]
            for stack in (ignored, excluded)
        ]

    def _read_patterns_in(self, folder: Path) -> tuple[list[_Patterns], list[_Patterns]]:
        lines: list[bytes] = []
        for name, file in ((".git", ".git/info/exclude"), (".gitignore", ".gitignore")):
            if name in self._folders.names(folder):
                with suppress(FileError):
                    lines += read_bytes(folder / file).removeprefix(BOM_UTF8).splitlines()
        excludes = self._files.own(folder).exclude or ()
        return _compile(folder, map(os.fsdecode, lines)), _compile(folder, excludes)


def _compile(base: Path, lines: Iterable[str]) -> list[_Patterns]:
    sound = []
    for line in lines:
        with suppress(ValueError):  # git passes over a malformed line too
            GitIgnoreSpec.from_lines([line])
            sound.append(line)
    return [_Patterns(base, GitIgnoreSpec.from_lines(sound))] if sound else []


def _matches(stack: Iterable[_Patterns], path: Path, is_folder: bool) -> bool:
    for base, spec in stack:
        relative = "/".join(path.parts[len(base.parts) :]) + "/" * is_folder
        if (verdict := spec.check_file(relative).include) is not None:
            return verdict
    return False
