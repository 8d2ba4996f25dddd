"""JSDoc: `@param {number} [rate] - The rate.`"""

import re
from collections.abc import Mapping, Sequence
from typing import ClassVar

from typegloss.grammars.declaration import Declaration, Part
from typegloss.grammars.styles import prose
from typegloss.grammars.styles.style import Form, Item
from typegloss.grammars.styles.tagged import DASH, PARTS, Tagged, nested

_TYPE = rf"(?:\s*(?P<type>{nested('{', '}')}))"
_VARIABLE = re.compile(
    rf"{_TYPE}?\s*(?P<open>\[\s*)?(?:\.\.\.)?(?P<name>[\w$#]+)(?P<member>(?:\[\])?\.[\w$.\[\]]*[\w$])?"
    rf"(?(open)(?:[^\[\]]|{nested('[', ']')})*\]|\S*?(?=:?(?!\S))){DASH}"
)
_RESULT = re.compile(rf"(?:(?!\s*\{{@){_TYPE})?{DASH}")
_PARAMETERS = re.compile(nested("(", ")"))
_PATTERN = re.compile(f"{nested('{', '}')}|{nested('[', ']')}")
_PIECE = re.compile(f"(?:{_PATTERN.pattern}|{_PARAMETERS.pattern}|[^,])+")
_MEMBER = re.compile(r"[\s.]*([\w$]+)")
_LITERALS = {
    "number": r"-?\d[\d._]*",
    "boolean": "true|false",
    "string": r"""(["'`])[^"'`]*\1""",
}


class JSDoc(Tagged):
    name = "jsdoc"
    languages: tuple[str, ...] = ("javascript",)
    parts: tuple[Part, ...] = (Part.FIELD, Part.PARAM, Part.RETURNS, Part.YIELDS, Part.RAISES)
    gap = False
    tags: ClassVar[Mapping[str, Part]] = {**PARTS, "property": Part.FIELD, "prop": Part.FIELD}
    heads: ClassVar = {
        Part.PARAM: _VARIABLE,
        Part.FIELD: _VARIABLE,
        Part.RETURNS: _RESULT,
        Part.YIELDS: _RESULT,
        Part.RAISES: re.compile(
            r"\s*(?P<open>\{(?:@link\s+)?|`)?"
            r"(?P<name>(?(open)[^{}`]+|[\w$.]*(?:Error|Exception)\b))(?(open)[}`])" + DASH
        ),
    }

    def plain(self, text: str) -> str:
        return prose.unbackslashed(prose.plain(text))

    def facts(self, declaration: Declaration, signature: str) -> dict[int, Item]:
        """Describe destructured parameters, since tools match entries to them by position."""
        params = _PARAMETERS.search(signature)
        pieces = _PIECE.findall(params[0][1:-1]) if params else []
        patterns = [found[0] for piece in pieces if (found := _PATTERN.match(piece.strip()))]
        taken = {param.name for param in declaration.params}
        items = {}
        for place, pattern in zip(declaration.unnamed, patterns, strict=False):
            name, what = ("options", "object") if pattern[0] == "{" else ("items", "array")
            name += str(place + 1) if name in taken else ""
            taken.add(name)
            members = (_MEMBER.match(piece) for piece in _PIECE.findall(pattern[1:-1]))
            listing = ", ".join(f"`{member[1]}`" for member in members if member)
            listing = " and ".join(listing.rsplit(", ", 1))
            items[place] = Item(Part.PARAM, name, f"An {what} with {listing or 'anything'}.")
        return items

    def section(self, item: Item) -> Form:
        return Form()

    def head(self, item: Item) -> Sequence[str]:
        if item.part is Part.RAISES:
            return "@throws", f"{{{item.name}}}"
        stated = f"{{{'...' if item.prefix else ''}{_type(item)}}}"
        stated = stated if item.typed or "{" in item.like or not item.like else ""
        if not item.name:
            return f"@{item.part}", stated
        tag = "@param" if item.part is Part.PARAM else "@property"
        optional = stated and item.optional and not item.prefix
        return tag, stated, f"[{item.name}]" if optional else item.name, dash(item)

    def escape(self, text: str) -> str:
        return prose.backslashed(text, "\\@<{}")


def dash(item: Item) -> str:
    """Separate a name from its description, unless the neighbouring entry does not."""
    return "-" if " - " in item.like or "@param" not in item.like else ""


def _type(item: Item) -> str:
    literal = (name for name, form in _LITERALS.items() if re.fullmatch(form, item.default))
    stated = item.type.removesuffix("[]") if item.prefix else item.type
    return stated or next(literal, "*")
