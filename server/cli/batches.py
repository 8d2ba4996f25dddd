"""Gathering the work of many files into batches for the writer."""

from collections.abc import Callable, Iterable, Iterator
from threading import Event

from typegloss.model.author import Author
from typegloss.server.cli.places import Opened
from typegloss.server.whole_file import BATCH, Described, Task, describe


def described(
    files: Iterable[Opened], plan: Callable[[Opened], list[Task]], author: Author
) -> Iterator[tuple[Opened, Described]]:
    """Yield each file that has tasks, with their sentences. Only one batch is held at a time."""
    batch: list[tuple[Opened, list[Task]]] = []
    for opened in files:
        if tasks := plan(opened):
            batch.append((opened, tasks))
        if sum(len(tasks) for _, tasks in batch) >= BATCH:
            yield from _describe(batch, author)
            batch = []
    yield from _describe(batch, author)


def _describe(
    batch: list[tuple[Opened, list[Task]]], author: Author
) -> Iterator[tuple[Opened, Described]]:
    sentences = iter(describe([task for _, tasks in batch for task in tasks], author, Event()))
    for opened, tasks in batch:
        yield opened, [(task, next(sentences)) for task in tasks]
