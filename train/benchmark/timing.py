"""Clocks, and the rows that are made of their readings."""

import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple


class Row(NamedTuple):
    what: str
    measured: str
    beside: str = ""


def seconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def command_seconds(command: Sequence[str | Path], repeats: int = 3) -> float:
    """The best of a few runs. A linter's exit status only says that it found something."""
    quiet = subprocess.DEVNULL
    return min(
        seconds(lambda: subprocess.run(command, stdout=quiet, stderr=quiet, check=False))
        for _ in range(repeats)
    )


def ms(duration: float) -> str:
    return f"{1000 * duration:,.{int(duration < 0.01)}f} ms"
