"""rustdoc: Markdown, with Errors, Panics and Safety. A list of arguments is kept up if present."""

import re
from collections.abc import Hashable, Sequence

from typegloss.grammars.declaration import Declaration, Part, Slot
from typegloss.grammars.styles import bullets, prose
from typegloss.grammars.styles.outline import (
    Entry,
    Outline,
    Section,
    between,
    first_paragraph,
    rows_matching,
    trimmed,
)
from typegloss.grammars.styles.style import Form, Item, Style

ERRORS, PANICS, SAFETY = (Slot(Part.RAISES, name) for name in ("Error", "panic", "unsafe"))

_TITLES = {ERRORS: "Errors", PANICS: "Panics", SAFETY: "Safety", Slot(Part.RETURNS): "Returns"}
_LISTS = {
    **dict.fromkeys(["argument", "parameter", "arg", "param"], Part.PARAM),
    "field": Part.FIELD,
}
_HEADING = re.compile(r" {0,3}#+ +(.*?)s?:?\s*$")


class Rustdoc(Style):
    name = "rustdoc"
    languages = ("rust",)
    opener = "///"
    parts = (Part.FIELD, Part.RAISES)

    def outline(self, lines: Sequence[str]) -> Outline:
        titles = {row: found[1].lower() for row, found in rows_matching(_HEADING, lines).items()}
        sections = [
            _section(titles[start], lines, trimmed(lines, start, end))
            for start, end in between(list(titles), len(lines))
        ]
        return Outline(first_paragraph(lines, sections), sections)

    def plain(self, text: str) -> str:
        return prose.unbackslashed(prose.plain(text))

    def slots(self, declaration: Declaration) -> list[Slot]:
        applies = {
            ERRORS: ERRORS.name in declaration.raises,
            PANICS: PANICS.name in declaration.raises,
            SAFETY: declaration.unsafe,
        }
        fields = [slot for slot in declaration.slots if slot.part is Part.FIELD]
        return [*fields, *(slot for slot in applies if applies[slot])]

    def group(self, slot: Slot) -> Hashable:
        return slot if slot.part is Part.RAISES else slot.part

    def rank(self, slot: Slot) -> int:
        return list(_TITLES).index(slot) if slot in (ERRORS, PANICS, SAFETY) else -1

    def section(self, item: Item) -> Form:
        return Form(above=(f"# {_TITLES.get(item.slot, 'Fields')}", ""))

    def form(self, item: Item, indent: str) -> Form:
        return Form() if item.part is Part.RAISES else bullets.bullet(item, "* ")

    def escape(self, text: str) -> str:
        text = prose.backslashed(text, "\\[]<")
        return prose.by_span(text, lambda part: re.sub(r"https?://\S*\w", r"<\g<0>>", part))


def _section(title: str, lines: Sequence[str], rows: range) -> Section:
    if title in _LISTS:
        return bullets.listed(_LISTS[title], lines, rows.start, rows.stop)
    for slot, known in _TITLES.items():
        if known.lower().removesuffix("s") == title:
            body = [first_paragraph(lines[rows.start + 1 : rows.stop])]
            return Section(slot.part, rows, [Entry(slot, rows, body)])
    return Section(None, rows)
