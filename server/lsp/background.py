"""Work that nobody waits for. Each piece is started by a message, so an idle server sleeps."""

import asyncio
import time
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


def rest(session: Session, uri: str, position: types.Position) -> None:
    """Write and verify the comment at the cursor, once it and the text have come to rest."""
    changed_at = session.buffers[uri].changed_at if uri in session.buffers else 0

    async def work() -> None:
        await asyncio.sleep(max(MOVING_SECONDS, changed_at + TYPING_SECONDS - time.monotonic()))
        with suppress(*EXPLAINED):
            snapshot = await session.snapshot(uri)
            declaration = snapshot and snapshot.declaration_at(position)
            if snapshot and declaration and generate.applies(snapshot.document, declaration):
                document = snapshot.document
                slots = await asyncio.to_thread(generate.slots, document, declaration)
                if sentences := await session.scribe.prefetch(Task(document, declaration, slots)):
                    await asyncio.to_thread(generate.generate, document, declaration, sentences)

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
        if session.cursor:
            session.scribe.stop_prefetch()
            rest(session, *session.cursor)

    session.indexer.projects.add(project)
    if project.walker:
        session.start(project, work())
