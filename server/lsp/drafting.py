"""From a declaration to its verified comment, with nothing slow on the event loop."""

import asyncio
from typing import NamedTuple

from typegloss.grammars.comments import Draft
from typegloss.grammars.declaration import Declaration
from typegloss.server import generate, update
from typegloss.server.document import Document
from typegloss.server.lsp.session import Session
from typegloss.server.whole_file import Sentences, Task


class Written(NamedTuple):
    draft: Draft
    sentences: Sentences


async def write(session: Session, document: Document, declaration: Declaration) -> Written | None:
    """Draft a new comment, or the update of the one there; None if it would change the code."""
    new = generate.applies(document, declaration)
    slots, render = (generate.slots, generate.generate) if new else (update.slots, update.update)
    task = Task(document, declaration, await asyncio.to_thread(slots, document, declaration))
    sentences = await session.scribe.describe(task)
    draft = await asyncio.to_thread(render, document, declaration, sentences)
    return Written(draft, sentences) if draft else None


def note(session: Session, document: Document, declaration: Declaration, written: Written) -> None:
    """Keep sentences that are handed to the editor from coming back as examples."""
    work = asyncio.to_thread(document.note_written, declaration, written.sentences)
    session.start(object(), work)
