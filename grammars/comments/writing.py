"""A new comment for a declaration that has none."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from typegloss.grammars.comments import placement
from typegloss.grammars.comments.completeness import worth_writing
from typegloss.grammars.comments.entries import entry_lines, filled, items_for, texts_for
from typegloss.grammars.comments.layout import Draft, Layout, draft_of
from typegloss.grammars.comments.reading import signature_of
from typegloss.grammars.declaration import SUMMARY, Declaration, Edit, Part, Slot
from typegloss.grammars.source import Source
from typegloss.grammars.styles import prose
from typegloss.grammars.styles.catalogue import STYLES
from typegloss.grammars.styles.docstrings import DocstringStyle
from typegloss.grammars.styles.frames import margin_width, put_together
from typegloss.grammars.styles.style import Item, Style


def written_slots(declaration: Declaration, style: str) -> list[Slot]:
    """List the slots that a style has a place for, in its order."""
    return list(dict.fromkeys([SUMMARY, *STYLES[style].slots(declaration)]))


def insert(
    source: Source, declaration: Declaration, sentences: Mapping[Slot, str], layout: Layout
) -> Edit | None:
    """Write the fullest comment that has no gap and is not stale; None without a summary."""
    summary = prose.tidy(sentences.get(SUMMARY, ""))
    if not summary:
        return None
    style, others = STYLES[layout.style], written_slots(declaration, layout.style)[1:]
    slots = [SUMMARY, *worth_writing(others, sentences, style, [], summary)]
    return _write(source, declaration, slots, sentences, layout, marked=False).edit


def draft(
    source: Source, declaration: Declaration, sentences: Mapping[Slot, str], layout: Layout
) -> Draft:
    """Write a comment with every entry, and say where each sentence lies or is wanted."""
    slots = written_slots(declaration, layout.style)
    return _write(source, declaration, slots, sentences, layout, marked=True)


def _write(
    source: Source,
    declaration: Declaration,
    slots: Sequence[Slot],
    sentences: Mapping[Slot, str],
    layout: Layout,
    *,
    marked: bool,
) -> Draft:
    style = STYLES[layout.style]
    newline = placement.newline_at(source.data, declaration.span.start) or layout.newline
    place = placement.place_for(source.data, declaration, style.opener, newline, layout.indent)
    width = layout.width - prose.length(place.indentation)

    texts = texts_for(slots, sentences, style, marked=marked)
    summary = style.summary(declaration, texts.pop(SUMMARY))
    items = items_for(texts, declaration, style)
    if all(slot in texts for slot in style.slots(declaration) if slot.part is not Part.RAISES):
        items = _with_facts(items, source, declaration, style)
    items = [replace(item, typed=bool(layout.types)) for item in items]
    lines = _lines(summary, items, style, layout.indent, width)

    room = width - prose.length(style.opener + lines[0])
    comment = str(put_together(style.opener, lines, newline + place.indentation, room))
    edit = Edit(place.start, place.end, place.before + comment + place.after)
    return draft_of(edit, comment, place.indentation, slots)


def _with_facts(
    items: list[Item], source: Source, declaration: Declaration, style: Style
) -> list[Item]:
    params = [item for item in items if item.part is Part.PARAM]
    signature = signature_of(source, declaration).decode(errors="replace")
    for place, fact in style.facts(declaration, signature).items():
        params.insert(place, replace(fact, text=style.escape(fact.text)))
    others = [item for item in items if item.part is not Part.PARAM]
    return sorted([*params, *others], key=lambda item: style.rank(item.slot))


def _lines(summary: str, items: list[Item], style: Style, indent: str, width: int) -> list[str]:
    width -= margin_width(style.opener)
    lines = _summary_lines(summary, style, width)
    apart = style.gap
    for _, group in groupby(items, key=lambda item: style.group(item.slot)):
        members = list(group)
        around = style.section(members[0])
        entries = [line for item in members for line in entry_lines(item, style, indent, width)]
        lines += [*[""] * apart, *around.above, *entries, *around.below]
        apart = style.spaced or (style.gap and bool(around.above))
    return lines


def _summary_lines(summary: str, style: Style, width: int) -> list[str]:
    if not isinstance(style, DocstringStyle):
        return filled(style.summary_form, summary, width)
    first, *rest = filled(style.summary_form._replace(head=style.opener), summary, width)
    return [first.removeprefix(style.opener), *rest]
