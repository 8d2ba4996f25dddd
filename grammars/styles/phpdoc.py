"""PHPDoc: `@param int $count description`. Its tags need types."""

import re
from collections.abc import Sequence
from typing import ClassVar

from typegloss.grammars.declaration import Part
from typegloss.grammars.styles import prose
from typegloss.grammars.styles.style import Item
from typegloss.grammars.styles.tagged import DASH, Tagged, nested

_BRACKETS = "|".join(nested(*pair) for pair in ("<>", "{}", "()"))
_TYPE = rf"(?P<type>(?:{_BRACKETS}|(?<=\)): |\s*\|\s*|[^\s<{{(])++)(?!\S)"


class PHPDoc(Tagged):
    name = "phpdoc"
    languages = ("php",)
    parts = (Part.FIELD, Part.PARAM, Part.RETURNS, Part.RAISES)
    expects_result = False  # a tag that would only repeat the signature is commonly left out
    heads: ClassVar = {
        Part.PARAM: re.compile(
            rf"\s+(?:(?![&.]*\$\w+(?!\|)\b(?!\s+\$)){_TYPE}\s+)?[&.]*\s?\$(?P<name>\w+)(?:,?\.\.\.)?{DASH}"
        ),
        Part.RETURNS: re.compile(rf"\s+{_TYPE}{DASH}"),
        Part.RAISES: re.compile(rf"\s+(?P<name>[\w\\|]+){DASH}"),
    }

    def plain(self, text: str) -> str:
        return prose.plain(text).replace("\\@", "@")

    def head(self, item: Item) -> Sequence[str]:
        if item.part is Part.RAISES:
            return "@throws", item.name
        if item.part is Part.PARAM:
            return "@param", item.type or "mixed", f"{'...' if item.prefix else ''}${item.name}"
        return "@return", item.type or ("\\Generator" if item.part is Part.YIELDS else "mixed")

    def escape(self, text: str) -> str:
        return prose.backslashed(text, "@")
