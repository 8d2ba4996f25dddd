"""Google style: `Args:`, and `name (type): description` indented below it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from typegloss.grammars.declaration import Part, Slot
from typegloss.grammars.styles.docstrings import (
    EXCEPTION,
    HEADINGS,
    VARIABLE,
    DocstringStyle,
    indented,
    title_of,
)
from typegloss.grammars.styles.outline import (
    Entry,
    Outline,
    Section,
    between,
    body_of,
    dedented,
    depth,
    first_paragraph,
    named_entry,
    rows_matching,
    run_from,
    trimmed,
)
from typegloss.grammars.styles.style import Form, Item
from typegloss.grammars.styles.tagged import nested

_FREE_TEXT = {
    *("attention", "caution", "danger", "error", "example", "examples", "hint", "important"),
    *("methods", "note", "notes", "receives", "references", "see also", "tip", "todo"),
    *("warning", "warnings", "warns"),
}
_HEADING = re.compile(r"\s*(?P<title>[A-Z][a-z]+(?: [A-Za-z]+)?) ?:(?!\S)(?P<rest>.*)")
_VARIABLE = re.compile(
    rf"\s*(?:[-*] )?`*{VARIABLE}`*(?:\s*(?P<type>{nested('(', ')')}))?\s*(?::(?![:\w]*`)|--?(?!\S))"
)
_EXCEPTION = re.compile(rf"\s*{EXCEPTION}\s*(?::|$)")
_ONE_TYPE = rf"(?::[\w:]+:(?=`)|`[^`]*`|{nested('[', ']')}|{nested('(', ')')}|[\w.~'\"])++"
_RESULT = re.compile(rf"\s*(?P<type>{_ONE_TYPE}(?:(?: or | of |, | ?\| ?){_ONE_TYPE})*):(?!\S)")


class Google(DocstringStyle):
    name = "google"

    def outline(self, lines: Sequence[str]) -> Outline:
        sections: list[Section] = []
        for row, heading in rows_matching(_HEADING, lines).items():
            if sections and row in sections[-1].rows:
                continue
            if section := _section(heading, lines, row):
                sections.append(section)
        return Outline(first_paragraph(lines, sections), sections)

    def section(self, item: Item) -> Form:
        return Form(above=(f"{title_of(item)}:",))

    def form(self, item: Item, indent: str) -> Form:
        if item.part in (Part.RETURNS, Part.YIELDS):
            # Readers take what precedes a colon for the type.
            stated = (item.type or "object") if ":" in item.text else item.shown_type
            return Form(f"{indent}{stated}: " if stated else indent, indent)
        stated = f" ({item.type})" if item.shown_type else ""
        return Form(f"{indent}{item.prefix}{item.name}{stated}: ", indent * 2)

    def titled(self, title: str, body: list[str], indent: str) -> list[str]:
        return [f"{title}:", *indented(body, indent)]


def _section(heading: re.Match[str], lines: Sequence[str], start: int) -> Section | None:
    key, rest = heading["title"].lower(), heading["rest"].strip()
    if key not in HEADINGS and (key not in _FREE_TEXT or rest):
        return None
    if rest and not any(text.strip() for text in lines[:start]):
        return None  # a summary that happens to begin with such a word
    part, title = HEADINGS.get(key, (None, heading["title"]))
    rows = _extent(lines, start)
    body = body_of(rest, lines, rows)
    if part is None:
        return Section(None, rows, (), title, body) if body else None
    if rest and part in (Part.RETURNS, Part.YIELDS):
        return Section(part, rows, [Entry(Slot(part), rows, body)], title, body)
    filled = [row for row in rows[1:] if lines[row].strip()]
    if rest or not filled:
        return Section(part, rows, (), title, body, understood=False)
    if part in (Part.RETURNS, Part.YIELDS):
        return Section(part, rows, [_result(part, lines, range(filled[0], rows.stop))], title, body)
    entries, understood = _entries(part, lines, filled)
    return Section(part, rows, entries, title, body, understood)


def _extent(lines: Sequence[str], start: int) -> range:
    """Take what is indented below a heading, or else its paragraph if that is flush with it."""
    own = depth(lines[start])

    def other_heading(row: int) -> bool:
        found = _HEADING.match(lines[row])
        return bool(found and found["title"].lower() in HEADINGS)

    rows = run_from(lines, start, len(lines), lambda row: depth(lines[row]) > own)
    if len(rows) > 1:
        return rows
    return run_from(
        lines, start, len(lines), lambda r: bool(lines[r - 1].strip()) and not other_heading(r)
    )


def _result(part: Part, lines: Sequence[str], rows: range) -> Entry:
    if head := _RESULT.match(lines[rows.start]):
        return named_entry(part, head, lines, rows)
    return Entry(Slot(part), rows, dedented(lines[rows.start : rows.stop]))


def _entries(part: Part, lines: Sequence[str], filled: list[int]) -> tuple[list[Entry], bool]:
    pattern = _EXCEPTION if part is Part.RAISES else _VARIABLE
    outer = depth(lines[filled[0]]) + 1  # entries are sometimes a space out of line
    heads = {row: pattern.match(lines[row]) for row in filled if depth(lines[row]) <= outer}
    entries = [
        named_entry(part, head, lines, trimmed(lines, start, end))
        for start, end in between(list(heads), filled[-1] + 1)
        if (head := heads[start])
    ]
    return [replace(entry, type=entry.type[1:-1]) for entry in entries], all(heads.values())
