"""Where the edits of `write` and `convert` go: into the file, or to the screen as a diff."""

import os
import re
import signal
import sys
from collections.abc import Sequence
from difflib import diff_bytes, unified_diff
from pathlib import Path
from typing import NamedTuple

from typegloss.grammars.declaration import Edit
from typegloss.server.cli.console import printable
from typegloss.server.cli.places import Opened, Places
from typegloss.server.files import FileError, replace

_LINE = re.compile(rb"[^\n]*\n|[^\n]+")  # as `patch` counts them


class Revision(NamedTuple):
    """A file's bytes as they were read and as they are to be, or why they cannot be."""

    shown: str
    path: Path
    old: bytes
    new: bytes | FileError


def revised(opened: Opened, edits: Sequence[Edit]) -> Revision:
    file = opened.file
    try:
        new = file.edited(edits) if edits else file.data
    except FileError as error:
        return Revision(opened.shown, file.path, file.data, error)
    return Revision(opened.shown, file.path, file.data, new)


def save(revision: Revision, places: Places, diff: bool) -> bool:
    """Make or show the revision, and tell whether it changes anything and that worked."""
    shown, path, old, new = revision
    if new == old:
        return False
    try:
        if isinstance(new, FileError):
            raise new
        if diff:
            _print_diff(shown, old, new)
        else:
            replace(path, old, new)
    except FileError as error:
        places.fail(f"{shown}: {error}")
        return False
    return True


def tidy_up_on_termination() -> None:
    """Let a polite kill unwind the stack, which removes a temporary file."""
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))


def _print_diff(shown: str, old: bytes, new: bytes) -> None:
    name = os.fsencode(printable(shown)) + b"\t" * (" " in shown)
    for line in diff_bytes(unified_diff, _LINE.findall(old), _LINE.findall(new), name, name):
        ending = b"" if line.endswith(b"\n") else b"\n\\ No newline at end of file\n"
        sys.stdout.buffer.write(line + ending)
    sys.stdout.buffer.flush()
