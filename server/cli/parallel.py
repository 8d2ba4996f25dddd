"""Spreading work on many files over the processor's cores."""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_MESSAGES_PER_PROCESS = 8
_ITEMS_PER_MESSAGE = 8  # at most

_work: Callable[[Any], Any]  # in a worker


def in_parallel(
    work: Callable[[Item], Result],
    items: Sequence[Item],
    most: int,
    prepare: Callable[[], None] = lambda: None,
) -> Iterator[Result]:
    """Yield the results in order, from up to `most` processes, in each of which `prepare` runs.

    The workers are forked, so only items and results have to be pickled.
    """
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    processes = min(cores or 1, most)
    if processes < 2 or not hasattr(os, "fork"):
        yield from map(work, items)
        return
    from multiprocessing import get_context

    size = min(len(items) // (processes * _MESSAGES_PER_PROCESS), _ITEMS_PER_MESSAGE)
    with get_context("fork").Pool(processes, _start, (work, prepare)) as pool:
        yield from pool.imap(_do, items, size or 1)


def _start(work: Callable[[Any], Any], prepare: Callable[[], None]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends them
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    prepare()


def _do(item: Any) -> Any:
    return _work(item)
