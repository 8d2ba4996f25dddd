"""YARD: `@param name [Type] description`. RDoc's summaries and lists of parameters are read too."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from typegloss.grammars.declaration import Part
from typegloss.grammars.styles import bullets, prose
from typegloss.grammars.styles.outline import (
    Outline,
    Section,
    between,
    hanging,
    named_entry,
)
from typegloss.grammars.styles.style import Item
from typegloss.grammars.styles.tagged import DASH, Tagged, nested

_TYPES = rf"\s*(?:{nested('[', ']')})"
_RESULT = re.compile(rf"(?P<type>{_TYPES})?{DASH}")
_DIRECTIVE = re.compile(r"\s*(?::[\w-]+:|rubocop:|--$|\+\+$)")
_CALL_SEQ = re.compile(r"\s*:?call-seq:")
_HEADING = re.compile(r"\s*=+ *(?:(Param(?:eter)?s|Arg(?:ument)?s|Attributes)\b)?")
_LABEL = re.compile(r"\s*(?:\+|<tt>)?(?P<name>[a-z_]\w*)(?:\+|</tt>)?::(?!\S)")
_CODE = re.compile(r"(?<![\w+])\+([\w:#.?!@=\[\]]+)\+(?![\w+])|(?<![\\#!])\{#?([\w:#.?!]+)\}")
_LINK = re.compile(r"(?=\{\S.*?\})")
# The interpreter obeys these in a comment at the top of a file.
_MAGIC = re.compile(r"(?i)(coding|frozen.string.literal|warn.indent|constant.value)(?=\s*[:=])")


class Yard(Tagged):
    name = "yard"
    languages = ("ruby",)
    opener = "#"
    parts = (Part.FIELD, Part.PARAM, Part.YIELDS, Part.RETURNS, Part.RAISES)
    expects_result = False  # every method has one, meant or not
    runs_on = False
    tag = re.compile(r" ?@(?P<tag>!?[A-Za-z]\w*)")
    heads: ClassVar = {
        Part.PARAM: re.compile(
            rf"(?P<type>{_TYPES})?\s*(?P<stars>[*&]*):?(?P<name>\w+):?(?:{_TYPES})?{DASH}"
        ),
        Part.RETURNS: _RESULT,
        Part.YIELDS: _RESULT,
        Part.RAISES: re.compile(rf"\s*\[(?P<name>[^\]]+)\]{DASH}"),
    }

    def outline(self, lines: Sequence[str]) -> Outline:
        rdoc = _rdoc_sections(lines)
        hidden = {row for section in rdoc for row in section.rows}
        found = super().outline(
            ["" if r in hidden or _DIRECTIVE.match(text) else text for r, text in enumerate(lines)]
        )
        return Outline(found.summary, [*rdoc, *found.sections])

    def plain(self, text: str) -> str:
        text = prose.by_span(text, lambda part: _CODE.sub(lambda m: f"`{m[1] or m[2]}`", part))
        return prose.plain(text).replace("!{", "{")

    def head(self, item: Item) -> Sequence[str]:
        if item.part is Part.RAISES:
            return "@raise", f"[{item.name}]"
        tag = {Part.PARAM: "@param", Part.YIELDS: "@yield"}.get(item.part, "@return")
        return tag, item.name

    def escape(self, text: str) -> str:
        text = _MAGIC.sub(r"\1\\", text)
        return re.sub(r"^\(", r"\\(", _LINK.sub("!", text))


def _rdoc_sections(lines: Sequence[str]) -> list[Section]:
    """Find RDoc's blocks. They are never edited, since new entries would be YARD's."""
    starts = [
        row
        for row, text in enumerate(lines)
        if _CALL_SEQ.match(text) or _HEADING.match(text) or _LABEL.match(text)
    ]
    sections = []
    for start, end in between(starts, len(lines)):
        rows = hanging(lines, start, end)
        if label := _LABEL.match(lines[start]):
            section = Section(Part.PARAM, rows, [named_entry(Part.PARAM, label, lines, rows)])
        elif (heading := _HEADING.match(lines[start])) and heading[1]:
            section = bullets.listed(Part.PARAM, lines, start, end)
        else:
            section = Section(None, range(start, start + 1) if heading else rows)
        sections.append(replace(section, foreign=True))
    return sections
