"""A preview of the comment, on the name of a declaration that has none."""

import re

from lsprotocol import types

from typegloss.grammars.language import Language
from typegloss.server import generate
from typegloss.server.lsp import drafting
from typegloss.server.lsp.capabilities import Capabilities
from typegloss.server.lsp.session import Session

_HEADING = "Suggestion from typegloss; insert it with “Generate comment”:"


async def hover(session: Session, params: types.HoverParams) -> types.Hover | None:
    snapshot = await session.snapshot(params.text_document.uri)
    declaration = snapshot and snapshot.declaration_at(params.position)
    if not (snapshot and declaration and generate.applies(snapshot.document, declaration)):
        return None
    start, end = declaration.name_span
    if not start <= snapshot.text.offset(params.position) < end:
        return None
    written = await drafting.write(session, snapshot.document, declaration)
    if not (written and any(written.sentences.values())):
        return None
    content = preview(session.client, snapshot.document.source.language, written.draft.comment)
    content.value = f"{_HEADING}\n\n{content.value}"
    return types.Hover(content, snapshot.text.range(start, end))


def preview(client: Capabilities, language: Language, comment: str) -> types.MarkupContent:
    """Show a comment as code, in a block that nothing in its text can close."""
    if not client.markdown:
        return types.MarkupContent(types.MarkupKind.PlainText, comment)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", comment))])
    block = f"{fence}{language.editor_ids[0]}\n{comment}\n{fence}"
    return types.MarkupContent(types.MarkupKind.Markdown, block)
