"""Findings about a comment that no longer fits its code."""

from collections.abc import Iterator
from typing import NamedTuple

from typegloss.grammars.comments.completeness import required
from typegloss.grammars.comments.reading import Doc, doc_of
from typegloss.grammars.comments.review import Review, listed, misplaced_lists, review
from typegloss.grammars.declaration import RETURNS, Declaration, Part, Slot, Span
from typegloss.grammars.source import Source

_MISSING = {
    Part.PARAM: "parameter `{}` is not documented",
    Part.FIELD: "field `{}` is not documented",
    Part.RETURNS: "the result is not documented",
    Part.YIELDS: "what is yielded is not documented",
    Part.RAISES: "`{}` is not among the documented exceptions",
}
STALE_CODES = (
    *(f"missing-{part}" for part in _MISSING),
    *("unknown-param", "renamed-param", "param-order", "unknown-returns"),
)


class Finding(NamedTuple):
    code: str
    message: str
    span: Span  # of the name in the entry, or else of the declaration's name
    slot: Slot


def stale(source: Source, declaration: Declaration) -> list[Finding]:
    """List what is wrong with a declaration's comment. A summary alone is never stale."""
    doc = doc_of(source, declaration)
    return list(_findings(doc, review(source, doc))) if doc else []


def _findings(doc: Doc, found: Review) -> Iterator[Finding]:
    for slot in required(found.absent, listed(doc), doc.style, doc.outline.summary):
        message = _MISSING[slot.part].format(slot.name)
        yield Finding(f"missing-{slot.part}", message, doc.declaration.name_span, slot)
    for old, new in found.renamed.items():
        message = f"`{old}` is documented, but the parameter there is `{new}`"
        yield _at_entry(doc, "renamed-param", message, Slot(Part.PARAM, old))
    for slot in found.surplus:
        message = f"`{slot.name}` is documented, but is not a parameter"
        if slot == RETURNS:
            message = "a result is documented, but the signature says there is none"
        yield _at_entry(doc, f"unknown-{slot.part}", message, slot)
    if found.misplaced:
        first = misplaced_lists(doc, found.renamed)[0][0].slot
        yield _at_entry(doc, "param-order", "parameters are not in the signature's order", first)


def _at_entry(doc: Doc, code: str, message: str, slot: Slot) -> Finding:
    entry = min((entry for entry in doc.entries if entry.slot == slot), key=lambda e: e.aside)
    before = str(doc.comment)[: doc.comment.offset(entry.rows.start) + entry.column]
    start = doc.span.start + len(before.encode())
    shown = slot.name or doc.comment.texts[entry.rows.start]
    return Finding(code, message, Span(start, start + len(shown.encode())), slot)
