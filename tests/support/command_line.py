"""Run the `typegloss` command with fixed sentences in the model's place.

As a script, it is the command itself. A slot is declined if its name, or for a summary its
declaration's, holds "vague".
"""

import io
import os
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple
from unittest.mock import patch

from typegloss.grammars.declaration import SUMMARY
from typegloss.server.cli.main import main

SCRIPT = [sys.executable, __file__]


class Result(NamedTuple):
    status: int
    out: str
    err: str


def sentence(declaration, slot):
    if "vague" in (declaration.name if slot == SUMMARY else slot.name).lower():
        return ""
    return "Do the work." if slot == SUMMARY else f"The {slot.name or 'result'}."


def describe(author, subjects, memory, stop):
    return [{slot: sentence(s.declaration, slot) for slot in s.slots} for s in subjects]


def typegloss(folder, *arguments, describe=describe):
    """Run the command in this process, with `folder` as the working directory."""
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", newline="") for _ in range(2))
    with (
        patch("typegloss.model.author.Author.describe", describe),
        patch("signal.signal"),
        chdir(folder),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            status = main([os.fspath(argument) for argument in arguments])
        except SystemExit as leaving:
            status = leaving.code
    out.flush()
    err.flush()
    return Result(status, *(s.buffer.getvalue().decode(errors="replace") for s in (out, err)))


def lay_out(folder: Path, files) -> Path:
    """Write files, given as bytes or as text to dedent, and return their folder."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        data = content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode()
        path.write_bytes(data)
    return folder


if __name__ == "__main__":
    with patch("typegloss.model.author.Author.describe", describe):
        sys.exit(main())
