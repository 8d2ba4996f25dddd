"""Bring a comment up to date by moving, adding and removing whole lines, and changing names."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from typegloss.grammars.comments.completeness import RESULTS, worth_writing
from typegloss.grammars.comments.entries import entry_lines, items_for, texts_for
from typegloss.grammars.comments.layout import Draft, Layout, draft_of
from typegloss.grammars.comments.reading import Doc, doc_of
from typegloss.grammars.comments.review import Review, listed, misplaced_lists, review
from typegloss.grammars.declaration import Declaration, Edit, Part, Slot
from typegloss.grammars.source import Source
from typegloss.grammars.styles import prose
from typegloss.grammars.styles.docstrings import indented
from typegloss.grammars.styles.frames import indent_of
from typegloss.grammars.styles.outline import Entry, Section
from typegloss.grammars.styles.style import Item

# A tag whose author left out the name: what stands in its place is the description's first word.
_PROSE = re.compile(r"(?:[A-Z][a-z]+|the|an|if|whether|true)(?! +(?:the|an?)\b) +[a-z]")
_DEEPEST_INDENT = 8  # anything deeper is alignment


def needed_slots(source: Source, declaration: Declaration) -> list[Slot]:
    """List the slots that an update wants sentences for."""
    doc = doc_of(source, declaration)
    return review(source, doc).absent if doc else []


def can_update(source: Source, declaration: Declaration, *, drop: bool = False) -> bool:
    """Tell whether an update has anything to do, given the sentences that it needs."""
    doc = doc_of(source, declaration)
    found = review(source, doc) if doc else Review()
    return bool(found.absent or found.renamed or found.misplaced or (drop and found.surplus))


def update(
    source: Source,
    declaration: Declaration,
    sentences: Mapping[Slot, str],
    layout: Layout,
    *,
    drop: bool = False,
) -> Edit | None:
    """Update a comment in its own style, leaving no gap; `drop` removes what the code lost."""
    found = _update(source, declaration, sentences, layout, drop=drop, marked=False)
    return found.edit if found else None


def draft_update(
    source: Source,
    declaration: Declaration,
    sentences: Mapping[Slot, str],
    layout: Layout,
    *,
    drop: bool = True,
) -> Draft | None:
    """Update a comment with every new entry, and say where each sentence lies or is wanted."""
    return _update(source, declaration, sentences, layout, drop=drop, marked=True)


def _update(
    source: Source,
    declaration: Declaration,
    sentences: Mapping[Slot, str],
    layout: Layout,
    *,
    drop: bool,
    marked: bool,
) -> Draft | None:
    doc = doc_of(source, declaration)
    if doc is None:
        return None
    before, found = str(doc.comment), review(source, doc)
    slots = found.absent
    if not marked:
        slots = worth_writing(slots, sentences, doc.style, listed(doc), doc.outline.summary)
    surplus = found.surplus if drop else []

    for old, new in found.renamed.items():
        doc = _rename(doc, Slot(Part.PARAM, old), new)
    if slots or surplus or found.misplaced:
        doc = doc.rewritten(doc.comment.unfolded())
    if found.misplaced:
        doc = _reorder(doc)
    for item in items_for(
        texts_for(slots, sentences, doc.style, marked=marked), declaration, doc.style
    ):
        doc = _add(doc, item, layout)
    for slot in surplus:
        doc = _drop(doc, slot)

    after, indentation = str(doc.comment), doc.comment.base.lstrip("\r\n")
    return draft_of(Edit(*doc.span, after), after, indentation, slots) if after != before else None


def _rename(doc: Doc, old: Slot, new: str) -> Doc:
    comment = doc.comment
    for entry in doc.entries:
        if entry.slot == old:
            row, text = entry.rows.start, comment.lines[entry.rows.start].text
            before, rest = text[: entry.column], text[entry.column :]
            nameless = before.endswith(" ") and new[0].islower() and _PROSE.match(rest)
            after = f" {rest}" if nameless else rest.removeprefix(old.name)
            comment = comment.reworded(row, before + new + after)
    return doc.rewritten(comment)


def _reorder(doc: Doc) -> Doc:
    """Put each list in the signature's order. What lies between its entries stays in place."""
    position = {param.name: index for index, param in enumerate(doc.declaration.params)}
    moves: list[tuple[range, range]] = []
    for entries in misplaced_lists(doc, {}):
        ordered = sorted(entries, key=lambda entry: position[entry.slot.name])
        moves += [(_whole(doc, a), _whole(doc, b)) for a, b in zip(entries, ordered, strict=True)]
    comment = doc.comment
    for place, rows in sorted(moves, key=lambda move: -move[0].start):
        comment = comment.spliced(
            place.start, place.stop, doc.comment.lines[rows.start : rows.stop]
        )
    return doc.rewritten(comment)


def _whole(doc: Doc, entry: Entry) -> range:
    """Extend an entry's rows over the neighbours that add to it."""
    start, stop = entry.rows.start, entry.rows.stop
    for other in doc.entries:
        if other.aside and other.slot == entry.slot:
            if other.rows.stop == start:
                start = other.rows.start
            elif other.rows.start >= stop and not any(doc.comment.texts[stop : other.rows.start]):
                stop = other.rows.stop
    return range(start, stop)


def _add(doc: Doc, item: Item, layout: Layout) -> Doc:
    group = doc.style.group(item.slot)
    siblings = [e for e in doc.outline.entries if doc.style.group(e.slot) == group and not e.aside]
    typed = _states_types(doc, item.part) if layout.types is None else layout.types
    item = replace(item, typed=typed)
    row, lines = (
        _beside(doc, item, siblings, layout) if siblings else _new_section(doc, item, layout)
    )
    comment = doc.comment.ready_for(lines)
    return doc.rewritten(
        comment.spliced(row, row, [comment.line(comment.escape(t)) for t in lines])
    )


def _beside(doc: Doc, item: Item, siblings: list[Entry], layout: Layout) -> tuple[int, list[str]]:
    """Place an entry after the last one that precedes it in the code."""
    order = doc.declaration.slots
    earlier = set(order[: order.index(item.slot)])
    preceding = [entry for entry in siblings if entry.slot in earlier or item.part is Part.RAISES]
    neighbour = preceding[-1] if preceding else siblings[0]
    like = doc.comment.texts[neighbour.rows.start]
    lines = _lines(doc, replace(item, like=like), indent_of(like), layout)
    lines = [indent_of(like) + text.removeprefix(indent_of(lines[0])) for text in lines]
    gap, rows = [""] * _are_spaced(doc, siblings), _whole(doc, neighbour)
    return (rows.stop, [*gap, *lines]) if preceding else (rows.start, [*lines, *gap])


def _new_section(doc: Doc, item: Item, layout: Layout) -> tuple[int, list[str]]:
    """Place a section after the last one that precedes it in the style."""
    style, texts = doc.style, doc.comment.texts
    known = [
        (s, s.entries[0].slot if s.entries else Slot(s.part))
        for s in doc.outline.sections
        if s.part
    ]
    preceding = [section for section, slot in known if style.rank(slot) <= style.rank(item.slot)]
    rows = (preceding[-1] if preceding else known[0][0]).rows
    like = texts[rows.start]
    around, margin = style.section(item), indent_of(like)
    entry = _lines(doc, replace(item, like=like), margin, layout)
    lines, gap = indented([*around.above, *entry, *around.below], margin), [""] * style.spaced
    if not preceding:
        return rows.start, [*lines, *gap]
    followed = any(text.strip() for text in texts[rows.stop : rows.stop + 1])
    return rows.stop, [*gap, *lines, *gap * followed]


def _lines(doc: Doc, item: Item, margin: str, layout: Layout) -> list[str]:
    width = layout.width - prose.length(doc.comment.margin.lstrip("\r\n") + margin)
    indent = _own_indent(doc) or layout.indent
    return entry_lines(item, doc.style, indent, width)


def _own_indent(doc: Doc) -> str:
    """Find the step by which the comment's own sections are indented."""
    texts = doc.comment.texts
    for section in doc.outline.sections:
        margin = indent_of(texts[section.rows.start])
        steps = (indent_of(texts[r]).removeprefix(margin) for r in section.rows if texts[r].strip())
        step = next(filter(None, steps), "")
        if section.entries and 1 < prose.length(step) <= _DEEPEST_INDENT:
            return step
    return ""


def _states_types(doc: Doc, part: Part) -> bool:
    """Tell whether the comment gives types in entries such as the one that is to be added."""
    entries = [entry for entry in doc.entries if entry.slot.part is not Part.RAISES]
    if part not in RESULTS:
        entries = [entry for entry in entries if entry.slot.part not in RESULTS] or entries
    return any(entry.type for entry in entries)


def _are_spaced(doc: Doc, siblings: Sequence[Entry]) -> bool:
    rows = [_whole(doc, entry) for entry in siblings[:2]]
    return any(
        a.stop < b.start and not doc.comment.texts[a.stop].strip() for a, b in pairwise(rows)
    )


def _drop(doc: Doc, slot: Slot) -> Doc:
    for _ in range(sum(entry.slot == slot for entry in doc.outline.entries)):
        found = [(s, e) for s in doc.outline.sections for e in s.entries if e.slot == slot]
        doc = _drop_entry(doc, *found[-1]) if found else doc
    return doc


def _drop_entry(doc: Doc, section: Section, entry: Entry) -> Doc:
    texts, rows = doc.comment.texts, entry.rows
    if sum(other.rows == rows for other in section.entries) > 1:
        first = texts[rows.start]
        before, after = (
            first[: entry.column].rstrip("\\*"),
            first[entry.column + len(entry.slot.name) :],
        )
        kept = before + after[1:].lstrip() if after[:1] == "," else before.rstrip(", ") + after
        return doc.rewritten(doc.comment.reworded(rows.start, kept))
    if (
        len(section.entries) == 1
        and rows.stop == section.rows.stop
        and rows.start - section.rows.start <= 2
    ):
        rows = section.rows

    def blank(row: int) -> bool:
        return not "".join(texts[row : row + 1]).strip()

    start = rows.start - (rows.start > 1 and blank(rows.start - 1) and blank(rows.stop))
    return doc.rewritten(doc.comment.spliced(start, rows.stop, []))
