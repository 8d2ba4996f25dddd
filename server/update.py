"""Update comment: make a comment follow its signature, and keep what a person wrote."""

from collections.abc import Mapping

from typegloss.grammars import comments
from typegloss.grammars.declaration import Declaration, Slot
from typegloss.server.document import Document


def applies(document: Document, declaration: Declaration) -> bool:
    return comments.can_update(document.source, declaration, drop=True)


def slots(document: Document, declaration: Declaration) -> list[Slot]:
    """Return the slots that `update` wants sentences for; a rename or a new order needs none."""
    return comments.needed_slots(document.source, declaration)


def update(
    document: Document, declaration: Declaration, sentences: Mapping[Slot, str]
) -> comments.Draft | None:
    """Return the mended comment if it keeps the code.

    It drops the text of removed parameters, so it is for where the user can undo it.
    """
    layout = document.layout(declaration)
    draft = comments.draft_update(document.source, declaration, sentences, layout, drop=True)
    return draft if draft and document.source.keeps_code([draft.edit]) else None
