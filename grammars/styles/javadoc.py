"""Javadoc: HTML with `@param name description`, and no types."""

import html
import re
from collections.abc import Sequence
from typing import ClassVar

from typegloss.grammars.declaration import Declaration, Part
from typegloss.grammars.styles import prose
from typegloss.grammars.styles.outline import Outline
from typegloss.grammars.styles.style import Form, Item
from typegloss.grammars.styles.tagged import DASH, EXCEPTION, Tagged

_TAGS = {Part.PARAM: "@param", Part.RETURNS: "@return", Part.RAISES: "@throws"}
_BLOCK = re.compile(r"(?<=.)<(?:p|pre|[uod]l|table|h\d|blockquote)\b", re.IGNORECASE)
# The compiler reads `\u` before it looks for the end of the comment.
_SPECIAL = re.compile(r"[\\@]|(?<=\*)/|(?<=/)\*")


class Javadoc(Tagged):
    name = "javadoc"
    languages = ("java",)
    parts = (Part.FIELD, Part.PARAM, Part.RETURNS, Part.RAISES)
    heads: ClassVar = {
        Part.PARAM: re.compile(rf"\s+(?P<name>[\w$]+|(?P<member><\w+>)){DASH}"),
        Part.RAISES: re.compile(rf"\s+{EXCEPTION}{DASH}"),
    }

    def outline(self, lines: Sequence[str]) -> Outline:
        found = super().outline(lines)
        return Outline(_BLOCK.split(found.summary)[0], found.sections)

    def plain(self, text: str) -> str:
        return html.unescape(prose.plain(text))

    def facts(self, declaration: Declaration, signature: str) -> dict[int, Item]:
        return {
            place: Item(Part.PARAM, f"<{name}>", _role(name, declaration))
            for place, name in enumerate(declaration.type_params)
        }

    def section(self, item: Item) -> Form:
        if item.part is Part.FIELD:
            return Form(above=("<p>Fields:", "<ul>"), below=("</ul>",))
        return Form()

    def form(self, item: Item, indent: str) -> Form:
        if item.part is Part.FIELD:
            return Form(f"  <li>{{@code {item.name}}}: ", " " * 6)
        return super().form(item, indent)._replace(hang=" " * 4)

    def head(self, item: Item) -> Sequence[str]:
        return _TAGS[item.part], item.name

    def escape(self, text: str) -> str:
        return prose.by_span(text, _entities, _code)


def _role(type_param: str, declaration: Declaration) -> str:
    """Say where the signature uses a type parameter."""
    uses = [(f"`{v.name}`", v.type) for v in (*declaration.params, *declaration.fields)]
    uses.append(("the result", declaration.result_type))
    exact = (f"The type of {what}." for what, type_ in uses if type_ == type_param)
    mention = re.compile(rf"\b{re.escape(type_param)}\b")
    partial = (f"A type within that of {what}." for what, type_ in uses if mention.search(type_))
    return next(exact, "") or next(partial, f"A type argument of `{declaration.name}`.")


def _entities(text: str) -> str:
    return _SPECIAL.sub(lambda found: f"&#{ord(found[0])};", html.escape(text, quote=False))


def _code(text: str) -> str:
    if _SPECIAL.search(text) or "{" in text or "}" in text:
        return f"<code>{_entities(text)}</code>"
    return f"{{@code {text}}}"
