"""NumPy style: underlined headings, and `name : type` with the description indented below it."""

import re
from collections.abc import Iterator, Sequence

from typegloss.grammars.declaration import Part, Slot
from typegloss.grammars.styles.docstrings import (
    EXCEPTION,
    HEADINGS,
    KEYWORDS,
    OTHERS,
    VARIABLE,
    DocstringStyle,
    title_of,
)
from typegloss.grammars.styles.outline import (
    Entry,
    Outline,
    Section,
    between,
    dedented,
    depth,
    first_paragraph,
    rows_matching,
    trimmed,
)
from typegloss.grammars.styles.style import Form, Item

_TITLES = {
    "Args": "Parameters",
    KEYWORDS: OTHERS,
    "Example": "Examples",
    "Note": "Notes",
    "Warning": "Warnings",
}
_UNDERLINE = re.compile(r"\s*(?:-{3,}|={3,})\s*$")
_NAME = re.compile(VARIABLE)
_NAMES = r"[\\*`]*[^\W\d]\w*`*(?:\s*,\s*(?:[\\*]*\w+|\.\.\.))*"
_VARIABLES = re.compile(rf"\s*(?P<names>{_NAMES})\s*(?::(?P<type>.*)|\((?P<bracketed>.*)\):?\s*)?")
_RESULT = re.compile(r"\s*(?:(?P<names>\w+(?:, \w+)*) ?:(?!\S))?(?P<type>.*)")
_PROSE = re.compile(r"^[^:]*(?:\b[a-z]+ ){3}")
_EXCEPTION = re.compile(rf"\s*{EXCEPTION}\s*(?::\s*)?")


class NumPy(DocstringStyle):
    name = "numpy"

    def outline(self, lines: Sequence[str]) -> Outline:
        starts = [
            row - 1
            for row in rows_matching(_UNDERLINE, lines)
            if row and lines[row - 1].strip()[:1].isalpha()
        ]
        sections = [_section(lines, trimmed(lines, *rows)) for rows in between(starts, len(lines))]
        return Outline(first_paragraph(lines, sections), sections)

    def section(self, item: Item) -> Form:
        return Form(above=self.titled(title_of(item), [], ""))

    def form(self, item: Item, indent: str) -> Form:
        if item.part in (Part.RETURNS, Part.YIELDS):
            above = item.type or "object"  # the style has no result without a type
        else:
            above = " : ".join(filter(None, [item.prefix + item.name, item.shown_type]))
        return Form(indent, indent, above=(above,))

    def titled(self, title: str, body: list[str], indent: str) -> list[str]:
        title = _TITLES.get(title, title)
        return [title, "-" * max(len(title), 3), *body]


def _section(lines: Sequence[str], rows: range) -> Section:
    heading = lines[rows.start].strip().removesuffix(":")
    part, title = HEADINGS.get(heading.lower(), (None, heading))
    body = dedented(lines[rows.start + 2 : rows.stop])
    if part is None:
        return Section(None, rows, (), title, body)
    filled = [row for row in rows[2:] if lines[row].strip()]
    starts = [row for row in filled if depth(lines[row]) <= depth(lines[filled[0]])]
    items = {
        start: list(_entries(part, lines, trimmed(lines, start, end)))
        for start, end in between(starts, rows.stop)
    }
    for start in reversed(starts[1:]):  # prose and directives may follow the last item
        if any(entry.label or entry.type for entry in items[start]):
            break
        if not lines[start - 1].strip():
            rows = trimmed(lines, rows.start, start)
    found = [shared for start, shared in items.items() if start in rows]
    entries = [entry for shared in found for entry in shared]
    return Section(part, rows, entries, title, body, understood=bool(found) and all(found))


def _entries(part: Part, lines: Sequence[str], rows: range) -> Iterator[Entry]:
    """Read one item, which several parameters may share."""
    first, body = lines[rows.start], dedented(lines[rows.start + 1 : rows.stop])
    if first.lstrip().startswith(".. "):
        return
    if part is Part.RAISES:
        if head := _EXCEPTION.fullmatch(first):
            yield Entry(Slot(part, head["name"]), rows, body, head["name"], head.start("name"))
    elif part in (Part.RETURNS, Part.YIELDS):
        if not body and _PROSE.search(first):
            yield Entry(Slot(part), rows, [first.strip()])
        elif head := _RESULT.match(first):
            yield Entry(Slot(part), rows, body, head["names"] or "", type=head["type"].strip())
    elif (head := _VARIABLES.fullmatch(first)) and head["names"] != "None":
        stated = (head["type"] or head["bracketed"] or "").strip()
        for name in _NAME.finditer(first, *head.span("names")):
            label = name[0].replace("\\", "")
            yield Entry(Slot(part, name["name"]), rows, body, label, name.start("name"), stated)
