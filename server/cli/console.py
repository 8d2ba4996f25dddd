"""What the commands tell a person. It goes to standard error, and results to standard output."""

import sys
from collections.abc import Iterable, Sequence
from typing import TypeVar

ERROR = 2  # the exit status

Item = TypeVar("Item")


def say(message: str) -> None:
    erase_progress = "\r\x1b[K" if sys.stderr.isatty() else ""
    print(erase_progress + printable(message), file=sys.stderr)


def printable(text: str) -> str:
    """Escape what would break a line or command a terminal, as a file's name might."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def with_progress(files: Sequence[Item]) -> Iterable[Item]:
    """Show a bar on a terminal, once the work has taken a second."""
    if not sys.stderr.isatty():
        return files
    from tqdm import tqdm

    return tqdm(files, unit="file", leave=False, delay=1)
