"""`typegloss check`: list the missing and stale comments."""

import gc
import json
from argparse import Namespace
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from typegloss.grammars.declaration import Declaration
from typegloss.model.memory.lineage import Outline
from typegloss.server.check import MISSING, Finding, check_declarations
from typegloss.server.cli.console import counted, printable, progress, say
from typegloss.server.cli.parallel import in_parallel
from typegloss.server.cli.places import Opened, Places, line_starts
from typegloss.server.document import Document
from typegloss.server.inheritance import Inheritance, outline

_FOUND = 1  # the exit status
_OBJECTS_BETWEEN_COLLECTIONS = 50_000
_FILES_PER_PROCESS = 50  # fewer do not pay for starting one


class Row(NamedTuple):
    path: str
    line: int
    column: int  # in characters, from 1
    code: str
    message: str
    name: str


class Coverage(NamedTuple):
    files: int
    documented: int
    total: int
    stale: int

    @property
    def percent(self) -> float:
        """Rounded down, so that 100 means all."""
        return 1000 * self.documented // self.total / 10 if self.total else 100.0


class _Checked(NamedTuple):
    """One file. A row with a declaration beside it stands unless that inherits a comment."""

    path: Path
    rows: list[tuple[Row, Declaration | None]]
    documented: int
    outline: Outline


def run(args: Namespace) -> int:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    places = Places(args)
    files: list[_Checked] = []
    processes = len(places.paths) // _FILES_PER_PROCESS
    with progress("typegloss", len(places.paths)) as advance:
        for checked, failures in in_parallel(partial(_check, places), places.paths, processes):
            places.fail(*failures)
            files += [checked] if checked else []
            advance()
    rows = list(_without_heirs(files, places))
    missing = sum(row.code == MISSING for row in rows)
    documented = sum(file.documented for file in files)
    coverage = Coverage(len(files), documented, documented + missing, len(rows) - missing)
    rows = [row for row in rows if row.code != MISSING or not args.stale_only]
    _print(rows, coverage, args.format)
    return places.status or (_FOUND if rows else 0)


def _check(places: Places, path: Path) -> tuple[_Checked | None, list[str]]:
    opened, failures = places.open(path)
    if not opened:
        return None, failures
    report = check_declarations(opened.document, opened.chosen(Document.audience))
    rows = list(_rows(opened, report.findings))
    return _Checked(path, rows, report.documented, outline(opened.document.source)), failures


def _rows(opened: Opened, findings: Sequence[Finding]) -> Iterator[tuple[Row, Declaration | None]]:
    source = opened.document.source
    starts = line_starts(source) if findings else []
    for finding in sorted(findings, key=lambda finding: finding.span):
        found, offset = finding.declaration, finding.span.start
        line = bisect_right(starts, offset)
        column = len(source.data[starts[line - 1] : offset].decode()) + 1
        row = Row(opened.shown, line, column, finding.code, finding.message, found.name)
        yield row, None if finding.stale or found in opened.at_lines else found


def _without_heirs(files: Sequence[_Checked], places: Places) -> Iterator[Row]:
    inheritance_in = cache(Inheritance)
    inheritances = [inheritance_in(places.workspace.project(file.path)) for file in files]
    for file, inheritance in zip(files, inheritances, strict=True):
        inheritance.learn(file.path, file.outline)
    for file, inheritance in zip(files, inheritances, strict=True):
        for row, heir in file.rows:
            if not (heir and inheritance.inherits_comment(heir)):
                yield row


def _print(rows: Sequence[Row], coverage: Coverage, form: str) -> None:
    if form == "json":
        findings = [row._asdict() for row in rows]
        print(
            json.dumps({"findings": findings, **coverage._asdict(), "coverage": coverage.percent})
        )
        return
    for row in rows:
        print(_annotation(row) if form == "github" else _text(row))
    say(
        f"{coverage.documented:,} of {counted(coverage.total, 'declaration')} documented"
        f" ({coverage.percent:g}%) in {counted(coverage.files, 'file')};"
        f" {counted(coverage.stale, 'stale finding')}."
    )


def _text(row: Row) -> str:
    return printable(f"{row.path}:{row.line}:{row.column}: {row.code} {row.message}")


def _annotation(row: Row) -> str:
    """Return a workflow command of GitHub Actions, with its escapes."""
    path = _escaped(row.path, "%\r\n:,")
    place = f"file={path},line={row.line},col={row.column},title=typegloss {row.code}"
    return f"::error {place}::" + _escaped(row.message, "%\r\n")


def _escaped(text: str, special: str) -> str:
    return text.translate({ord(char): f"%{ord(char):02X}" for char in special})
