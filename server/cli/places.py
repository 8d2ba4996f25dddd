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
        self._failures: set[str] = set()
        self._requests: dict[Path, _Request] = {}
        self._force_exclude: bool = args.force_exclude
        values = {name.replace("_", "-"): getattr(args, name, None) for name in _OVERRIDES}
        folders = [Path(place) for place in args.places if os.path.isdir(place)]  # noqa: PTH112
        try:
            self.workspace = Workspace(folders, Settings.parse(values, "typegloss"))
        except SettingsError as error:
            self.fail(str(error))
            return
        for place in args.places:
            self._add(place)

    @property
    def paths(self) -> list[Path]:
        return list(self._requests)

    @property
    def status(self) -> int:
        return ERROR if self._failures else 0

    def fail(self, *messages: str) -> None:
        for message in messages:
            if message not in self._failures:  # one wrong setting fails every file below it
                self._failures.add(message)
                say(message)

    def index(self) -> None:
        """Bring the memory of each file's project up to date."""
        by_project: defaultdict[Project, list[Path]] = defaultdict(list)
        for path in self._requests:
            by_project[self.workspace.project(path)].append(path)
        for project, paths in by_project.items():
            with progress("reading the project's comments") as advance:
                project.index(Event(), advance, also=paths)

    def opened(self, trust_lines: bool = False) -> Iterator[Opened]:
        """Yield each file once."""
        with progress("typegloss", len(self._requests)) as advance:
            for path in self._requests:
                opened, failures = self.open(path, trust_lines)
                self.fail(*failures)
                if opened:
                    yield opened
                advance()

    def open(self, path: Path, trust_lines: bool = False) -> tuple[Opened | None, list[str]]:
        """Return a file unless it is passed over, and the messages to give to `fail`.

        With `trust_lines`, a syntax error does not stand in the way of FILE:LINE.
        """
        request = self._requests[path]
        try:
            file = read(path)
            if not request.named and is_generated(path.name, file.source.text):
                return None, []
            document = self.workspace.document(path, file.source)
            if document.is_broken and (request.whole or not trust_lines):
                raise FileError(f"syntax error at line {file.source.error_line}")
            if request.whole:
                file.source.declarations()  # whatever is past a limit is refused here
            found = _declarations_at(request.lines, file.source)
        except SettingsError as error:
            return None, [str(error)]
        except (FileError, Refused) as error:
            return None, [f"{request.shown}: {error}"]
        at_lines = [declaration for declaration in found.values() if declaration]
        failures = [f"{request.shown}:{n}: no declaration there" for n in found if not found[n]]
        return Opened(request.shown, file, document, request.whole, at_lines), failures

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
            name = shown / path.relative_to(folder)
            self.fail(f"{name}: {error.strerror}" if isinstance(error, OSError) else str(error))

        walker = self.workspace.walker(self.workspace.project(folder).root or folder)
        for path in walker.walk(folder, on_error):
            if not self._language or for_path(path) is self._language:
                request = _Request(str(shown / path.relative_to(folder)))
                self._requests.setdefault(path, request).whole = True

    def _is_reached(self, path: Path) -> bool:
        project = self.workspace.project(path)
        try:
            return (project.walker or self.workspace.walker(path.parent)).reaches(path)
        except SettingsError as error:
            self.fail(str(error))
            return False


def _declarations_at(lines: list[int], source: Source) -> dict[int, Declaration | None]:
    """Return the declaration around each line, or else the one that is named on it."""
    if not lines:
        return {}
    starts = dict(enumerate(line_starts(source)[:-1], 1))
    named_on = {found.line: found for found in reversed(source.declarations())}
    return {
        line: source.declaration_at(starts[line]) or named_on.get(line) if line in starts else None
        for line in lines
    }


def line_starts(source: Source) -> list[int]:
    """Return the offset of each line, and then that of the end."""
    return [0, *accumulate(map(len, source.data.splitlines(keepends=True)))]
