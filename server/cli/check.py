"""`typegloss check`: list the missing and stale comments."""

import gc
import json
from argparse import Namespace
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from typegloss.grammars.declaration import Declaration
from typegloss.server.check import MISSING, Finding, check_declarations
from typegloss.server.cli.console import counted, printable, say
from typegloss.server.cli.places import Opened, Places
from typegloss.server.document import Document
from typegloss.server.inheritance import Inheritance
from typegloss.server.project import Project

_FOUND = 1  # the exit status
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


class Row(NamedTuple):
    path: str
    line: int
    column: int  # in characters, from 1
    code: str
    message: str
    name: str


class _Candidate(NamedTuple):
    """A finding that stands unless its declaration turns out to inherit a comment."""

    row: Row
    project: Project
    heir: Declaration | None


def run(args: Namespace) -> int:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    places, inheritance = Places(args), Inheritance()
    candidates: list[_Candidate] = []
    documented = files = 0
    for opened in places.opened():
        report = check_declarations(opened.document, opened.chosen(Document.audience))
        candidates += _candidates(opened, report.findings)
        inheritance.learn(opened.document)
        documented, files = documented + report.documented, files + 1
    rows = [
        row
        for row, project, heir in candidates
        if not (heir and inheritance.inherits_comment(project, heir))
    ]
    missing = sum(row.code == MISSING for row in rows)
    coverage = Coverage(files, documented, documented + missing, len(rows) - missing)
    rows = [row for row in rows if row.code != MISSING or not args.stale_only]
    _print(rows, coverage, args.format)
    return places.status or (_FOUND if rows else 0)


class Coverage(NamedTuple):
    files: int
    documented: int
    total: int
    stale: int

    @property
    def percent(self) -> float:
        """Rounded down, so that 100 means all."""
        return 1000 * self.documented // self.total / 10 if self.total else 100.0


def _candidates(opened: Opened, findings: Sequence[Finding]) -> Iterator[_Candidate]:
    data = opened.document.source.data
    starts = [0, *accumulate(map(len, data.splitlines(keepends=True)))] if findings else []
    for finding in sorted(findings, key=lambda finding: finding.span):
        found, offset = finding.declaration, finding.span.start
        line = bisect_right(starts, offset)
        column = len(data[starts[line - 1] : offset].decode()) + 1
        row = Row(opened.shown, line, column, finding.code, finding.message, found.name)
        may_inherit = not finding.stale and found.owner and found not in opened.at_lines
        yield _Candidate(row, opened.document.project, found if may_inherit else None)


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
