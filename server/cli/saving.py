"""Where the edits of `write` and `convert` go: into the file, or to the screen as a diff."""

import os
import re
import signal
import sys
from collections.abc import Sequence
from difflib import diff_bytes, unified_diff

from typegloss.grammars.declaration import Edit
from typegloss.server.cli.console import printable
from typegloss.server.cli.places import Opened, Places
from typegloss.server.files import FileError, replace

_LINE = re.compile(rb"[^\n]*\n|[^\n]+")  # as `patch` counts them


def save(opened: Opened, edits: Sequence[Edit], places: Places, diff: bool) -> bool:
    """Make or show the edits, and tell whether there were any and that worked."""
    if not edits:
        return False
    try:
        data = opened.file.edited(edits)
        if diff:
            _print_diff(opened.shown, opened.file.data, data)
        else:
            replace(opened.file, data)
    except FileError as error:
        places.fail(f"{opened.shown}: {error}")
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
