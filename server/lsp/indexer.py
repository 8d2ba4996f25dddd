"""Reading the projects' comments in the background, in the gaps between requests."""

import asyncio
import gc
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from typegloss.server.lsp.activity import Activity
from typegloss.server.project import Project

# Processor time in which indexing gives way to nothing, so that the very first comment in a small
# project has its examples.
_HEAD_START_SECONDS = 0.4


class Indexer:
    def __init__(self, activity: Activity) -> None:
        self.projects: set[Project] = set()  # those that it has been given
        self._activity = activity
        self._thread = ThreadPoolExecutor(1, "index")

    async def index(self, project: Project) -> None:
        """Bring a project's memory up to date. If cancelled, it keeps what it has read."""
        stop = Event()
        try:
            with self._activity.doing("indexing"):
                await asyncio.wrap_future(self._thread.submit(project.index, stop, self._pause))
        finally:
            stop.set()
        gc.freeze()  # else each full collection walks the whole index while a request waits

    def _pause(self) -> None:
        if time.thread_time() > _HEAD_START_SECONDS:
            self._activity.wait_for_lull()
