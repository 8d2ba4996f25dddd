"""`typegloss write`: add the missing comments in place."""

import ctypes
import os
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from typegloss.model.author import Author
from typegloss.server import whole_file
from typegloss.server.cli.batches import described
from typegloss.server.cli.console import counted, progress, say
from typegloss.server.cli.parallel import in_parallel
from typegloss.server.cli.places import Opened, Places
from typegloss.server.cli.saving import Revision, revised, save, tidy_up_on_termination

_GROUP_BYTES = 100_000  # of files that are described together
_GROUPS_PER_PROCESS = 4  # fewer do not pay for loading the model again
_MOST_PROCESSES = 8
_MALLOC_THRESHOLDS = {-1: 256 << 20, -3: 32 << 20}  # glibc's for trimming, and for mapping


class _Written(NamedTuple):
    """One file's outcome, as plain data."""

    revision: Revision
    changes: list[whole_file.Change]
    declined: int
    partial: int
    unsafe_lines: list[int]


def run(args: Namespace) -> int:
    tidy_up_on_termination()
    places, author = Places(args), Author(args.model or "auto")
    update, drop = args.update or args.drop_removed, args.drop_removed
    places.index()
    groups = list(_grouped(places.paths))
    work = partial(_write, places, author, update, drop)
    results = in_parallel(work, groups, _processes(len(groups), author), _prepare_worker)
    counts: Counter[str] = Counter()
    with progress("typegloss", len(places.paths)) as advance:
        for group, (files, failures) in zip(groups, results, strict=True):
            places.fail(*failures)
            for written in files:
                counts += _keep(written, places, args.diff)
            for _ in group:
                advance()
    say(_summary(counts, update, args.diff))
    return places.status


def _grouped(paths: Sequence[Path]) -> Iterator[list[Path]]:
    group: list[Path] = []
    size = 0
    for path in paths:
        group.append(path)
        with suppress(OSError):  # opening it will name the cause
            size += path.stat().st_size
        if size >= _GROUP_BYTES or path is paths[-1]:
            yield group
            group, size = [], 0


def _processes(groups: int, author: Author) -> int:
    """`tuned` uses all cores itself, and only on Linux can a forked process safely load torch."""
    worth = min(groups // _GROUPS_PER_PROCESS, _MOST_PROCESSES)
    return worth if worth > 1 and sys.platform == "linux" and author.name == "tree" else 1


def _prepare_worker() -> None:
    """Use one core, and keep freed tensors' pages, which are slow to get from the system again."""
    os.environ.update(OMP_NUM_THREADS="1", MKL_NUM_THREADS="1", CUDA_VISIBLE_DEVICES="")
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):  # musl has none
        for option, size in _MALLOC_THRESHOLDS.items():
            mallopt(option, size)


def _write(
    places: Places, author: Author, update: bool, drop: bool, paths: list[Path]
) -> tuple[list[_Written], list[str]]:
    """Work out the new texts and the failures; nothing is changed or said."""

    def plan(opened: Opened) -> list[whole_file.Task]:
        return whole_file.plan(opened.document, opened.chosen(whole_file.wanted), update, drop)

    files, failures = zip(*map(places.open, paths), strict=True)
    written = []
    for opened, tasks in described(filter(None, files), plan, author):
        outcome = whole_file.carry_out(opened.document, tasks, drop)
        revision, lines = revised(opened, outcome.edits), [found.line for found in outcome.unsafe]
        written.append(
            _Written(revision, outcome.changes, outcome.declined, outcome.partial, lines)
        )
    return written, [message for messages in failures for message in messages]


def _keep(written: _Written, places: Places, diff: bool) -> Counter[str]:
    """Save a file, and count what that did."""
    revision, changes = written.revision, written.changes
    for line in written.unsafe_lines:
        say(f"{revision.shown}:{line}: no safe place for a comment; passed over")
    if not diff:
        project = places.workspace.project(revision.path)
        for change in changes:
            project.note_written(revision.path, change.declaration, change.sentences)
    counts = Counter(declined=written.declined)
    if save(revision, places, diff):
        mended = sum(change.declaration.comment is not None for change in changes)
        counts.update(files=1, mended=mended, new=len(changes) - mended, partial=written.partial)
    return counts


def _summary(counts: Counter[str], update: bool, diff: bool) -> str:
    wrote, updated = ("Would write", "update") if diff else ("Wrote", "updated")
    mended = f" and {updated} {counts['mended']:,}" if update else ""
    text = f"{wrote} {counted(counts['new'], 'comment')}{mended}"
    text += f" in {counted(counts['files'], 'file')}."
    if counts["declined"] or counts["partial"]:
        text += f" Declined {counts['declined']:,} whole and {counts['partial']:,} in part"
        text += ", where the writer was unsure."
    return text
