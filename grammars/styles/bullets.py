"""Lists of names under a heading, for the styles and parts that have no tag."""

import re
from collections.abc import Sequence

from typegloss.grammars.declaration import Part
from typegloss.grammars.styles.outline import (
    Section,
    between,
    depth,
    hanging,
    named_entry,
    rows_matching,
    run_from,
)
from typegloss.grammars.styles.style import Form, Item

FIELDS = Form(above=("Fields:",))

_BULLET = re.compile(r"\s*(?:[-*+] |<li>)")
_ITEM = re.compile(
    r"\s*(?:[-*+] +|<li>)(?:\*\*|\{@code |<tt>|[`+])*(?P<name>(?<=`)[^`:]+(?=`)|[\w$#]+)"
    r"(?:(?:\*\*|</tt>|[`+}])+(?:\s*(?:[-:–—]+)(?!\S))?|\s*[-:–—]+(?!\S))\s*"
)


def bullet(item: Item, marker: str = "- ") -> Form:
    """Write a list item, with the marker and separator of its neighbour if it has one."""
    head = f"{marker}`{item.name}`: "
    if like := _ITEM.match(item.like):
        head = (
            item.like[: like.start("name")] + item.name + item.like[like.end("name") : like.end()]
        )
    return Form(head, " " * len(marker))


def field_lists(lines: Sequence[str]) -> list[Section]:
    starts = [
        row for row, text in enumerate(lines) if text.strip().removeprefix("<p>") in FIELDS.above
    ]
    sections = [listed(Part.FIELD, lines, *rows) for rows in between(starts, len(lines))]
    return [section for section in sections if section.entries]


def listed(part: Part, lines: Sequence[str], start: int, end: int) -> Section:
    """Read the list under the heading in row `start`."""

    def belongs(row: int) -> bool:
        text = lines[row]
        continues = bool(lines[row - 1].strip()) and not text.lstrip().startswith(("@", "\\"))
        return continues or depth(text) > depth(lines[start]) or bool(_BULLET.match(text))

    rows = run_from(lines, start, end, belongs)
    bullets = [start + row for row in rows_matching(_BULLET, lines[start : rows.stop])]
    outer = min((depth(lines[row]) for row in bullets), default=0)
    starts = [row for row in bullets if depth(lines[row]) == outer]
    last = rows.stop - (lines[rows.stop - 1].strip() == "</ul>")
    entries = [
        named_entry(part, head, lines, hanging(lines, first, stop))
        for first, stop in between(starts, last)
        if (head := _ITEM.match(lines[first]))
    ]
    return Section(part, rows, entries, understood=0 < len(entries) == len(starts))
