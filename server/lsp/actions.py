"""Listing the code actions, and the three ways in which an editor can get an action's edit."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from lsprotocol import types
from lsprotocol.types import CodeActionKind
from pygls.exceptions import JsonRpcInvalidParams

from typegloss.server import convert, generate, update
from typegloss.server.lsp import background, diagnostics, download
from typegloss.server.lsp.buffer import Snapshot
from typegloss.server.lsp.perform import NoEdit, perform
from typegloss.server.lsp.session import EXPLAINED, Session
from typegloss.server.lsp.target import Action, Target

RUN = "typegloss.run"
OPTIONS = types.CodeActionOptions(
    [CodeActionKind.QuickFix, CodeActionKind.RefactorRewrite, CodeActionKind.Source],
    resolve_provider=True,
)
_STYLE_TITLES = {"numpy": "NumPy"}


class _Offer(NamedTuple):
    title: str
    kind: CodeActionKind
    target: Target


async def list_actions(session: Session, params: types.CodeActionParams) -> list[types.CodeAction]:
    snapshot = await session.snapshot(params.text_document.uri)
    if snapshot is None:
        return []
    background.rest(session, snapshot.uri, params.range.start)
    context = params.context
    fixed = [found for found in context.diagnostics if found.source == diagnostics.SOURCE]
    flagged = bool(fixed) and _is_asked_for(CodeActionKind.QuickFix, context)
    actions = []
    for title, kind, target in _offers(session, snapshot, params.range.start, flagged):
        if _is_asked_for(kind, context):
            action = types.CodeAction(title, kind)
            if kind is CodeActionKind.QuickFix:
                action.diagnostics, action.is_preferred = fixed, True
            if await _attach(session, action, target, context):
                actions.append(action)
    return actions


async def resolve(session: Session, action: types.CodeAction) -> types.CodeAction:
    if action.data is not None:
        action.edit = await _chosen(session, _target(session, action.data))
    return action


async def run(session: Session, params: types.ExecuteCommandParams) -> None:
    """Carry out an action and have the editor apply its edit."""
    target = _target(session, next(iter(params.arguments or ()), None))
    await _chosen(session, target, apply=True)


def _offers(
    session: Session, snapshot: Snapshot, position: types.Position, flagged: bool
) -> Iterator[_Offer]:
    """Yield what applies at a position. None of it asks the model or reads the whole file."""
    document, here = snapshot.document, Target(Action.FILE, snapshot.uri, position)
    fix, rewrite = CodeActionKind.QuickFix, CodeActionKind.RefactorRewrite
    if declaration := snapshot.declaration_at(position):
        marked = here.marked(snapshot, declaration)
        if generate.applies(document, declaration):
            target = replace(marked, action=Action.GENERATE)
            yield _Offer("Generate comment", fix if flagged else rewrite, target)
        else:
            if update.applies(document, declaration):
                yield _Offer("Update comment", fix, replace(marked, action=Action.UPDATE))
            for style in convert.targets(document, declaration):
                title = f"Convert comment to {_STYLE_TITLES.get(style, style.title())}"
                yield _Offer(title, rewrite, replace(marked, action=Action.CONVERT, style=style))
    if (buffer := session.buffers.get(snapshot.uri)) and not buffer.known_complete:
        yield _Offer("Document this file", CodeActionKind.Source, here)


def _is_asked_for(kind: CodeActionKind, context: types.CodeActionContext) -> bool:
    return not context.only or any((kind + ".").startswith(only + ".") for only in context.only)


async def _attach(
    session: Session, action: types.CodeAction, target: Target, context: types.CodeActionContext
) -> bool:
    """Give an action the means to its edit, as late as the editor allows; False if it has none."""
    whole_file = target.action is Action.FILE
    automatic = context.trigger_kind == types.CodeActionTriggerKind.Automatic
    data = session.protocol.converter.unstructure(target)
    client = session.client
    too_slow = not client.resolves_edits and (whole_file or automatic)
    if client.applies_edits and (client.prefers_commands or too_slow):
        action.command = types.Command(action.title, RUN, arguments=[data])
    elif client.resolves_edits:
        action.data = data
    elif context.only or not whole_file:
        with suppress(NoEdit):
            action.edit = await perform(session, target)
    return bool(action.data or action.command or action.edit)


async def _chosen(
    session: Session, target: Target, apply: bool = False
) -> types.WorkspaceEdit | None:
    """Carry out an action that the user chose, who is told why if nothing comes of it."""
    try:
        edit = await perform(session, target, apply)
    except NoEdit as reason:
        session.tell(str(reason))
    except EXPLAINED as error:
        session.report(error, again=True)
    else:
        if edit and target.action is not Action.CONVERT:
            download.offer(session)
        return edit
    return None


def _target(session: Session, data: object) -> Target:
    try:
        return session.protocol.converter.structure(data, Target)
    except (ExceptionGroup, TypeError) as error:
        raise JsonRpcInvalidParams("This is not an action of typegloss.") from error
