"""The whole comment as a completion, once its opener is typed."""

import asyncio

from lsprotocol import types

from typegloss.grammars.declaration import SUMMARY
from typegloss.server import opener
from typegloss.server.lsp import drafting
from typegloss.server.lsp.edits import snippet
from typegloss.server.lsp.hover import preview
from typegloss.server.lsp.session import Session

OPTIONS = types.CompletionOptions(trigger_characters=opener.TRIGGERS)


async def complete(session: Session, params: types.CompletionParams) -> list[types.CompletionItem]:
    buffer = session.buffers.get(params.text_document.uri)
    if buffer is None:
        return []
    text, cursor = buffer.text, buffer.text.offset(params.position)
    typed = opener.typed_at(text.data, text.line_start(cursor), cursor)
    if typed is None:  # as for nearly every word that is typed, so nothing is parsed up to here
        return []
    snapshot = await buffer.snapshot(session.projects)
    opening = await asyncio.to_thread(opener.opening, snapshot.document, typed)
    written = opening and await drafting.write(session, opening.document, opening.declaration)
    if not (opening and written and session.is_current(snapshot)):
        return []
    drafting.note(session, opening.document, opening.declaration, written)
    edit, stops = opening.complete(written.draft)
    as_snippet, formats = session.client.snippet_completions, types.InsertTextFormat
    item = types.CompletionItem(
        label=f"{typed.opener.decode()} {written.sentences.get(SUMMARY) or '…'}",
        kind=types.CompletionItemKind.Snippet,
        detail="Generate comment (typegloss)",
        documentation=preview(
            session.client, snapshot.document.source.language, written.draft.comment
        ),
        preselect=True,
        sort_text=" ",
        # From the margin, so that no editor indents the comment a second time.
        filter_text=(typed.indent + typed.opener).decode(),
        text_edit=types.TextEdit(
            text.range(edit.start, edit.end), snippet(edit.text, stops) if as_snippet else edit.text
        ),
        insert_text_format=formats.Snippet if as_snippet else formats.PlainText,
        insert_text_mode=types.InsertTextMode.AsIs,
    )
    return [item]
