"""Doxygen: `@brief`, and `@param[in] name description` with `@` or a backslash."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from typegloss.grammars.declaration import Part, Slot
from typegloss.grammars.styles import prose
from typegloss.grammars.styles.outline import Entry
from typegloss.grammars.styles.style import Form, Item
from typegloss.grammars.styles.tagged import DASH, EXCEPTION, Tagged

_TAGS = {Part.PARAM: "param", Part.RETURNS: "return", Part.RAISES: "throws"}
_DIRECTION = r"(?:\s*\[[a-zA-Z, /]*\])?"
_WORD_COMMAND = re.compile(r"(?<![\w\\])[@\\](?:(?P<code>[pca]|ref)|[be]|em) +([\w:#]+(?:\(\))?)")


class Doxygen(Tagged):
    name = "doxygen"
    languages = ("c", "cpp")
    parts = (Part.FIELD, Part.PARAM, Part.RETURNS, Part.RAISES)
    summary_form = Form("@brief ")
    runs_on = False
    tag = re.compile(r"\s*[@\\](?!(?:[pcabe]|em|ref|link)\b)(?P<tag>[A-Za-z]+\b|[{}])")
    heads: ClassVar = {
        Part.PARAM: re.compile(
            rf"{_DIRECTION}\s+[*&]*(?P<name>\w+|(?P<member>\.\.\.))(?:,\s?\w+(?=,|\s\s|\s[A-Z])|,\w+)*"
            rf"{_DIRECTION}{DASH}"
        ),
        Part.RAISES: re.compile(rf"\s+{EXCEPTION}{DASH}"),
    }

    def entries(
        self, part: Part, tag: re.Match[str], lines: Sequence[str], rows: range
    ) -> list[Entry] | None:
        found = super().entries(part, tag, lines, rows)
        head = self.heads[Part.PARAM].match(tag.string, tag.end())
        if not found or not head or part is not Part.PARAM:
            return found
        others = re.compile(r"(?<=,)\s?(\w+)").finditer(tag.string, head.end("name"), head.end())
        shared = [
            replace(found[0], slot=Slot(part, name[1]), label=name[1], column=name.start(1))
            for name in others
            if name[1] != "out"
        ]
        return [*found, *shared]

    def plain(self, text: str) -> str:
        text = _WORD_COMMAND.sub(lambda found: f"`{found[2]}`" if found[1] else found[2], text)
        return prose.unbackslashed(prose.plain(text))

    def head(self, item: Item) -> Sequence[str]:
        sign = "\\" if item.like.startswith("\\") else "@"
        return sign + _TAGS.get(item.part, "return"), item.name

    def escape(self, text: str) -> str:
        return re.sub(r"(?<![\w>`])::", r"\\::", prose.backslashed(text, "\\@<>&#%"))
