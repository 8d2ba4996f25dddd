"""From the PLACE arguments to open files, each with the declarations that were asked for."""

import os
import re
from argparse import Namespace
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path
from threading import Event
from typing import NamedTuple

from typegloss.grammars.declaration import Declaration
from typegloss.grammars.languages import for_path, named
from typegloss.grammars.source import Refused, Source
from typegloss.server.cli.console import ERROR, progress, say
from typegloss.server.document import Document
from typegloss.server.files import FileError, SourceFile, read
from typegloss.server.folders import real
from typegloss.server.passed_over import is_generated
from typegloss.server.project import Project
from typegloss.server.settings import Settings, SettingsError
from typegloss.server.workspace import Workspace

_FILE_AND_LINE = re.compile(r"(.+?):(\d{1,9})(?::\d+)?", re.DOTALL)
_OVERRIDES = ("style", "line_width", "exclude", "private", "tests")


@dataclass
class _Request:
    """All that the places ask of one file."""

    shown: str  # its path, as the user would write it
    lines: list[int] = field(default_factory=list)
    whole: bool = False
    named: bool = False  # rather than found in a folder


class Opened(NamedTuple):
    shown: str
    file: SourceFile
    document: Document
    whole: bool
    at_lines: list[Declaration]

    def chosen(self, of_whole: Callable[[Document], list[Declaration]]) -> list[Declaration]:
        """Return the declarations at the named lines, and those that the whole file calls for."""
        whole = of_whole(self.document) if self.whole else []
        return list(dict.fromkeys([*self.at_lines, *whole]))


class Places:
    """Names each place that cannot be handled, with its cause, and goes on with the others."""

    def __init__(self, args: Namespace, language: str | None = None) -> None:
        """With `language`, only its files are taken from folders."""
        self._language = language and named(language)
        self.failures = 0
        self._said: set[str] = set()
        self._requests: dict[Path, _Request] = {}
        self._force_exclude: bool = args.force_exclude
        values = {name.replace("_", "-"): getattr(args, name, None) for name in _OVERRIDES}
        folders = [Path(place) for place in args.places if os.path.isdir(place)]  # noqa: PTH112
        try:
            self._workspace = Workspace(folders, Settings.parse(values, "typegloss"))
        except SettingsError as error:
            self._fail(str(error))
            return
        for place in args.places:
            self._add(place)

    @property
    def status(self) -> int:
        return ERROR if self.failures else 0

    def fail(self, shown: object, cause: object) -> None:
        self._fail(str(cause) if isinstance(cause, SettingsError) else f"{shown}: {cause}")

    def opened(self, index: bool = False, trust_lines: bool = False) -> Iterator[Opened]:
        """Yield each file once.

        With `index`, a project's memory is up to date before its first file. With `trust_lines`, a
        syntax error does not stand in the way of FILE:LINE.
        """
        unindexed: defaultdict[Project, list[Path]] = defaultdict(list)
        for path in self._requests if index else ():
            unindexed[self._workspace.project(path)].append(path)
        with progress("typegloss", len(self._requests)) as advance:
            for path, request in self._requests.items():
                if opened := self._open(path, request, trust_lines):
                    if paths := unindexed.pop(opened.document.project, None):
                        with progress("reading the project's comments") as advance_index:
                            opened.document.project.index(Event(), advance_index, also=paths)
                    yield opened
                advance()

    def _add(self, place: str) -> None:
        match = None if os.path.lexists(place) else _FILE_AND_LINE.fullmatch(place)
        shown = match[1] if match else place
        path = real(Path(shown))
        if not match and os.path.isdir(path):  # noqa: PTH112
            self._add_folder(Path(shown), path)
        elif match or not self._force_exclude or self._is_reached(path):
            request = self._requests.setdefault(path, _Request(shown))
            request.lines += [int(match[2])] if match else []
            request.whole |= not match
            request.named |= bool(match) or not self._force_exclude

    def _add_folder(self, shown: Path, folder: Path) -> None:
        def on_error(path: Path, error: OSError | SettingsError) -> None:
            cause = error.strerror if isinstance(error, OSError) else error
            self.fail(shown / path.relative_to(folder), cause)

        walker = self._workspace.walker(self._workspace.project(folder).root or folder)
        for path in walker.walk(folder, on_error):
            if not self._language or for_path(path) is self._language:
                request = _Request(str(shown / path.relative_to(folder)))
                self._requests.setdefault(path, request).whole = True

    def _is_reached(self, path: Path) -> bool:
        project = self._workspace.project(path)
        try:
            return (project.walker or self._workspace.walker(path.parent)).reaches(path)
        except SettingsError as error:
            self.fail(path, error)
            return False

    def _open(self, path: Path, request: _Request, trust_lines: bool) -> Opened | None:
        try:
            file = read(path)
            if not request.named and is_generated(path.name, file.source.text):
                return None
            document = self._workspace.document(path, file.source)
            if document.is_broken and (request.whole or not trust_lines):
                raise FileError(f"syntax error at line {file.source.error_line}")
            if request.whole:
                file.source.declarations()  # whatever is past a limit is refused here
            at_lines = list(self._declarations_at(request, file.source))
        except (FileError, Refused, SettingsError) as error:
            self.fail(request.shown, error)
            return None
        return Opened(request.shown, file, document, request.whole, at_lines)

    def _declarations_at(self, request: _Request, source: Source) -> Iterator[Declaration]:
        lines = source.data.splitlines(keepends=True) if request.lines else []
        starts = [0, *accumulate(map(len, lines))]
        for line in request.lines:
            if not 1 <= line <= len(lines):
                self.fail(f"{request.shown}:{line}", "no such line")
            elif found := source.declaration_at(starts[line - 1]) or _named_on(source, line):
                yield found
            else:
                self.fail(f"{request.shown}:{line}", "no declaration there")

    def _fail(self, message: str) -> None:
        self.failures += 1
        if message not in self._said:  # one wrong setting fails every file below it
            self._said.add(message)
            say(message)


def _named_on(source: Source, line: int) -> Declaration | None:
    return next((found for found in source.declarations() if found.line == line), None)
