"""The one thread that runs the model, and the sentences that it wrote lately."""

import asyncio
import gc
import time
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import NamedTuple, TypeVar

from typegloss.model.author import Author
from typegloss.server import whole_file
from typegloss.server.lsp.activity import Activity, State
from typegloss.server.whole_file import Sentences, Task

T = TypeVar("T")

_KEPT = 64


class _Prefetch(NamedTuple):
    key: Hashable
    result: asyncio.Task[list[Sentences]]


class _Stop(Event):
    """A writer looks at its stop flag between steps, which is also where it can make way."""

    def __init__(self, activity: Activity) -> None:
        super().__init__()
        self._activity, self._begun = activity, time.monotonic()

    def is_set(self) -> bool:
        self._activity.make_way(self._begun)
        return super().is_set()


class Scribe:
    def __init__(self, activity: Activity, choice: str) -> None:
        self.choice = choice
        self.writer: str | None = None  # its name, once it is loaded
        self._activity = activity
        self._thread = ThreadPoolExecutor(1, "model")
        self._authors: dict[str, Author] = {}  # at most one, and only the thread uses it
        self._given: dict[Hashable, Sentences] = {}
        self._prefetch: _Prefetch | None = None

    async def load(self) -> None:
        """Load the chosen writer afresh. Raises `ModelError`."""

        def load(stop: Event) -> None:
            if self._authors:
                self._authors, self.writer = {}, None
                gc.unfreeze()
                gc.collect()
            self._author()
            gc.freeze()  # else each full collection walks all of torch while a request waits

        self.forget()
        with self._activity.doing("loading"):
            await self._run(load)

    async def describe(self, task: Task) -> Sentences:
        """Return a declaration's sentences: the same ones for as long as its text is the same."""
        key = key_of(task)
        if not task.slots or key in self._given:
            return self._given.get(key, {})
        if self._prefetch and self._prefetch.key == key:
            result, self._prefetch = self._prefetch.result, None
            with self._activity.doing("writing"):
                [sentences] = await result
        else:
            [sentences] = await self.describe_all([task])
        if len(self._given) >= _KEPT:
            del self._given[next(iter(self._given))]
        return self._given.setdefault(key, sentences)

    async def describe_all(self, tasks: Sequence[Task]) -> list[Sentences]:
        self.stop_prefetch()
        return await self._write(tasks, "writing")

    async def prefetch(self, task: Task) -> Sentences | None:
        """Write sentences that nobody waits for yet; None if another request stops the work."""
        key = key_of(task)
        begun = key in self._given or (self._prefetch and self._prefetch.key == key)
        if not begun and not self._activity.is_doing("writing"):
            self.stop_prefetch()
            result = asyncio.create_task(self._write([task], "prefetching"))
            # A failure is for the request that takes the result over, if one does.
            result.add_done_callback(lambda done: done.cancelled() or done.exception())
            self._prefetch = _Prefetch(key, result)
        if not (self._prefetch and self._prefetch.key == key):
            return self._given.get(key)
        [done], _ = await asyncio.wait([self._prefetch.result])
        return None if done.cancelled() or done.exception() else done.result()[0]

    def stop_prefetch(self) -> None:
        if self._prefetch:
            self._prefetch.result.cancel()
        self._prefetch = None

    def forget(self) -> None:
        self.stop_prefetch()
        self._given.clear()

    async def _write(self, tasks: Sequence[Task], state: State) -> list[Sentences]:
        with self._activity.doing(state):
            return await self._run(lambda stop: whole_file.describe(tasks, self._author(), stop))

    async def _run(self, job: Callable[[Event], T]) -> T:
        stop = _Stop(self._activity)
        try:
            return await asyncio.wrap_future(self._thread.submit(job, stop))
        finally:
            stop.set()

    def _author(self) -> Author:
        choice = self.choice
        if choice not in self._authors:
            author = Author(choice)
            author.load()
            self._authors, self.writer = {choice: author}, author.name
        return self._authors[choice]


def key_of(task: Task) -> Hashable:
    """Return what a task's sentences depend on, which is not where the declaration lies."""
    document, declaration, slots = task
    code = document.source.data[slice(*declaration.span)]
    return document.path, document.source.language.name, declaration.owner, code, tuple(slots)
