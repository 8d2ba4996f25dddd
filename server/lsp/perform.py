"""Carrying out an action.

The user may type while the model writes, and editors apply an edit that was made for an older
text. So an edit is given out only for the text as it is by then, and else is made again. So is an
edit that the editor turns down because a keystroke was still on its way here.
"""

import asyncio
from collections.abc import Hashable
from functools import partial

from lsprotocol import types

from typegloss.grammars.declaration import Declaration
from typegloss.server import convert, generate, update, whole_file
from typegloss.server.lsp import drafting
from typegloss.server.lsp.buffer import Snapshot
from typegloss.server.lsp.edits import workspace_edit
from typegloss.server.lsp.progress import Report, with_progress
from typegloss.server.lsp.scribe import key_of
from typegloss.server.lsp.session import Session
from typegloss.server.lsp.target import Action, Target

_BATCH = 16  # declarations between two steps of progress, and two chances for other requests
_IN_TRANSIT_SECONDS = 0.1


class NoEdit(Exception):
    """The action has nothing to do; the message tells the user why."""


async def perform(
    session: Session, target: Target, apply: bool = False
) -> types.WorkspaceEdit | None:
    """Return the action's edit, or None if it is cancelled or its text is closed.

    With `apply`, the editor has been asked to make the edit, and has.
    """
    if target.uri not in session.buffers:
        raise NoEdit("This text is not in a language that it knows.")
    if target.action is Action.FILE:
        work = partial(_document_file, session, target.uri, apply)
        return await with_progress(session, "Documenting this file", work)
    while snapshot := await session.snapshot(target.uri):
        declaration = await asyncio.to_thread(target.find, snapshot)
        if declaration is None:
            gone = "The declaration changed meanwhile, so nothing was written."
            raise NoEdit(gone if target.mark else "Put the cursor in a function or a type.")
        target = target.marked(snapshot, declaration) if target.mark is None else target
        edit = await _edit(session, target, snapshot, declaration)
        if await _fits(session, snapshot, edit, apply):
            return edit
    return None


async def _fits(
    session: Session, snapshot: Snapshot, edit: types.WorkspaceEdit, apply: bool
) -> bool:
    if apply and session.is_current(snapshot):
        answer = await session.workspace_apply_edit_async(types.ApplyWorkspaceEditParams(edit))
        if answer is None or answer.applied:
            return True
        await asyncio.sleep(_IN_TRANSIT_SECONDS)
        if session.is_current(snapshot):
            raise NoEdit("The editor did not take the edit. Is the file read-only?")
    return session.is_current(snapshot)


async def _edit(
    session: Session, target: Target, snapshot: Snapshot, declaration: Declaration
) -> types.WorkspaceEdit:
    document = snapshot.document
    if generate.applies(document, declaration):
        if target.action is not Action.GENERATE:
            raise NoEdit("There is no comment here yet.")
    elif target.action is Action.CONVERT:
        if target.style in convert.targets(document, declaration) and (
            edit := await asyncio.to_thread(convert.convert, document, declaration, target.style)
        ):
            return workspace_edit(session.client, snapshot, [edit])
        raise NoEdit("This comment cannot be converted without losing text.")
    elif not update.applies(document, declaration):
        raise NoEdit("The comment here is up to date.")
    written = await drafting.write(session, document, declaration)
    if written is None:
        raise NoEdit("A comment here would change the code. Is there a syntax error nearby?")
    drafting.note(session, document, declaration, written)
    # Tab stops move the cursor, and would catch the keystrokes of a user who has gone on typing.
    undisturbed = target.mark and target.mark.revision == snapshot.revision
    stops = written.draft.stops if undisturbed else ()
    return workspace_edit(session.client, snapshot, [written.draft.edit], stops)


async def _document_file(
    session: Session, uri: str, apply: bool, report: Report
) -> types.WorkspaceEdit | None:
    known: dict[Hashable, whole_file.Sentences] = {}
    while snapshot := await session.snapshot(uri):
        tasks = await asyncio.to_thread(_plan, snapshot)
        new = [task for task in tasks if key_of(task) not in known]
        for start in range(0, len(new), _BATCH):
            batch = new[start : start + _BATCH]
            written = await session.scribe.describe_all(batch)
            known.update(zip(map(key_of, batch), written, strict=True))
            report(start + len(batch), len(new))
        described = [(task, known[key_of(task)]) for task in tasks]
        outcome = await asyncio.to_thread(
            whole_file.carry_out, snapshot.document, described, drop=False
        )
        if not outcome.changes:
            raise NoEdit(_shortfall(outcome) or "No public declaration here lacks a comment.")
        await asyncio.to_thread(outcome.note_written)
        edit = workspace_edit(session.client, snapshot, outcome.edits)
        if await _fits(session, snapshot, edit, apply):
            if shortfall := _shortfall(outcome):
                session.tell(shortfall)
            return edit
    return None


def _plan(snapshot: Snapshot) -> list[whole_file.Task]:
    document = snapshot.document
    return whole_file.plan(document, whole_file.wanted(document), update=False, drop=False)


def _shortfall(outcome: whole_file.Outcome) -> str:
    added, left = len(outcome.changes), outcome.declined + len(outcome.unsafe)
    if not left:
        return ""
    return (
        f"Wrote {added} of {added + left} missing comments, and was not sure of the rest. "
        "“Generate comment” gives a draft for those."
    )
