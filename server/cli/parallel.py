"""Spreading work on many files over the processor's cores."""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

Result = TypeVar("Result")

_FILES_PER_PROCESS = 50  # fewer do not pay for starting one
_FILES_PER_MESSAGE = 8

_work: Callable[[Path], Any]  # in a worker


def in_parallel(work: Callable[[Path], Result], paths: Sequence[Path]) -> Iterator[Result]:
    """Yield the results in order. The workers are forked, so only those have to be pickled."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    processes = min(cores or 1, len(paths) // _FILES_PER_PROCESS)
    if processes < 2 or not hasattr(os, "fork"):
        yield from map(work, paths)
        return
    from multiprocessing import get_context

    with get_context("fork").Pool(processes, _start, (work,)) as pool:
        yield from pool.imap(_do, paths, _FILES_PER_MESSAGE)


def _start(work: Callable[[Path], Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends them


def _do(path: Path) -> Any:
    return _work(path)
