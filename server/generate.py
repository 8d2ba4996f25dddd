"""Generate comment: a whole comment for a declaration that has none."""

from collections.abc import Mapping

from typegloss.grammars import comments
from typegloss.grammars.declaration import Declaration, Slot
from typegloss.server.document import Document


def applies(document: Document, declaration: Declaration) -> bool:
    return declaration.comment is None


def slots(document: Document, declaration: Declaration) -> list[Slot]:
    """Return the slots that `generate` wants sentences for."""
    return comments.written_slots(declaration, document.layout(declaration).style)


def generate(
    document: Document, declaration: Declaration, sentences: Mapping[Slot, str]
) -> comments.Draft | None:
    """Return the comment, with an empty stop for each declined slot, if it keeps the code."""
    draft = comments.draft(document.source, declaration, sentences, document.layout(declaration))
    return draft if draft and document.source.keeps_code([draft.edit]) else None
