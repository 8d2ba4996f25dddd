"""Convert comment: the same text in another of the language's styles."""

from collections.abc import Iterable
from dataclasses import replace

from typegloss.grammars import comments
from typegloss.grammars.declaration import Declaration, Edit
from typegloss.server.document import Document
from typegloss.server.verify import harmless


def targets(document: Document, declaration: Declaration) -> list[str]:
    """Return the styles that a comment could move to. One without entries is in all of them."""
    styles = comments.styles_of(document.source.language)
    current = comments.style_of(document.source, declaration) if len(styles) > 1 else None
    return [style for style in styles if style != current] if current else []


def convert(document: Document, declaration: Declaration, style: str) -> Edit | None:
    """Return the edit, unless it would lose text or change code."""
    return next(iter(convert_all(document, [declaration], style)), None)


def convert_all(document: Document, declarations: Iterable[Declaration], style: str) -> list[Edit]:
    """Return the edits for those comments that lose no text; together they change no code."""
    edits = (
        comments.convert(document.source, found, replace(document.layout(found), style=style))
        for found in declarations
    )
    return harmless(document.source, [edit for edit in edits if edit])
