"""Work that nobody waits for. Each piece is started by a message, so an idle server sleeps."""

import asyncio
from contextlib import suppress

from lsprotocol import types

from typegloss.grammars.source import Refused
from typegloss.server import generate
from typegloss.server.lsp import diagnostics
from typegloss.server.lsp.session import EXPLAINED, Session
from typegloss.server.project import Project
from typegloss.server.whole_file import Task

TYPING_SECONDS = 0.3  # without a keystroke, after which the text has come to rest
MOVING_SECONDS = 0.03  # the same for a listing of actions, which editors already delay


def check(session: Session, uri: str, delay: float = 0) -> None:
    """Publish a text's diagnostics."""

    async def work() -> None:
        await asyncio.sleep(delay)
        await diagnostics.publish(session, uri)

    session.start(("check", uri), work())


def check_all(session: Session) -> None:
    for uri in session.buffers:
        check(session, uri)


def rest(session: Session, uri: str, position: types.Position, delay: float) -> None:
    """Start on the comment at the cursor, unless the cursor moves on within `delay`."""

    async def work() -> None:
        await asyncio.sleep(delay)
        with suppress(*EXPLAINED):
            snapshot = await session.snapshot(uri)
            declaration = snapshot and snapshot.declaration_at(position)
            if snapshot and declaration and generate.applies(snapshot.document, declaration):
                slots = await asyncio.to_thread(generate.slots, snapshot.document, declaration)
                session.scribe.prefetch(Task(snapshot.document, declaration, slots))

    session.cursor = (uri, position)
    session.start("rest", work())


def learn(session: Session, uri: str) -> None:
    """Take a file's comments as examples, and those of its project if it is the first."""

    async def work() -> None:
        with suppress(Refused):
            if snapshot := await session.snapshot(uri):
                if snapshot.document.project not in session.indexer.projects:
                    index(session, snapshot.document.project)
                if uri.startswith("file:"):  # a cell is not the whole of its file
                    await asyncio.to_thread(snapshot.document.remember)

    session.start(("learn", uri), work())


def index(session: Session, project: Project, delay: float = 0) -> None:
    """Bring a project's memory up to date, and then what was worked out from it."""

    async def work() -> None:
        await asyncio.sleep(delay)
        await session.indexer.index(project)
        check_all(session)
        if session.cursor and not session.is_running("rest"):
            session.scribe.stop_prefetch()
            rest(session, *session.cursor, 0)

    session.indexer.projects.add(project)
    if project.walker:
        session.start(project, work())
