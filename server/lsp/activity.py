"""What the server is busy with, for the status bar and for work that must give way."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal

State = Literal["loading", "writing", "indexing", "prefetching"]

_SHOWN: tuple[State, ...] = ("loading", "writing", "indexing")  # the first that holds
_FOREGROUND: tuple[State, ...] = ("loading", "writing", "prefetching")
_LULL_SECONDS = 0.05
_ANSWER_SECONDS = 0.008  # in which most messages are dealt with, if nothing else runs


class Activity:
    """Only the event loop changes it."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._running: Counter[State] = Counter()
        self._last_message = 0.0

    @property
    def state(self) -> str:
        return next((state for state in _SHOWN if self.is_doing(state)), "ready")

    def is_doing(self, *states: State) -> bool:
        return any(self._running[state] for state in states)

    @contextmanager
    def doing(self, state: State) -> Iterator[None]:
        self._running[state] += 1
        self._on_change()
        try:
            yield
        finally:
            self._running[state] -= 1
            self._on_change()

    def note_message(self) -> None:
        self._last_message = time.monotonic()

    def wait_for_lull(self) -> None:
        """Hold a background thread, which shares the interpreter's lock, while others need it."""
        while self.is_doing(*_FOREGROUND) or time.monotonic() < self._last_message + _LULL_SECONDS:
            time.sleep(_LULL_SECONDS)

    def make_way(self, since: float) -> None:
        """Hold the model's thread for a moment, if a message has just come and after `since`."""
        if self._last_message > since:
            time.sleep(max(0, self._last_message + _ANSWER_SECONDS - time.monotonic()))
