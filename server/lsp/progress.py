"""Long work, shown in the editor with a button to cancel it."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar
from uuid import uuid4

from lsprotocol import types

from typegloss.server.lsp.session import Session

T = TypeVar("T")
Report = Callable[[int, int], None]  # how much is done, of how much


async def with_progress(
    session: Session, title: str, work: Callable[[Report], Coroutine[Any, Any, T]]
) -> T | None:
    """Return the result of the work, or None if the user cancels it."""
    if not session.client.progress:
        return await work(lambda done, total: None)
    bars, token = session.work_done_progress, str(uuid4())

    def report(done: int, total: int) -> None:
        percentage = 100 * done // total
        bars.report(token, types.WorkDoneProgressReport(percentage=percentage))

    await bars.create_async(token)
    bars.begin(token, types.WorkDoneProgressBegin(title, cancellable=True, percentage=0))
    task, button = asyncio.create_task(work(report)), bars.tokens[token]
    button.add_done_callback(lambda _: task.cancel())
    try:
        return await task
    except asyncio.CancelledError:
        if button.cancelled():
            return None
        raise
    finally:
        bars.end(token, types.WorkDoneProgressEnd())
