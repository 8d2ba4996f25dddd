"""What the commands tell a person. It goes to standard error, and results to standard output."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

ERROR = 2  # the exit status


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


@contextmanager
def progress(label: str, total: int | None = None) -> Iterator[Callable[[], object]]:
    """Yield what to call after each file. A terminal shows a bar once a second has passed."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from tqdm import tqdm

    with tqdm(desc=label, total=total, unit=" files", leave=False, delay=1) as bar:
        yield bar.update
