"""Sphinx's field lists, `:param name: description`, and Epydoc's, which begin with `@`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import dropwhile

from typegloss.grammars.declaration import Part
from typegloss.grammars.styles import prose
from typegloss.grammars.styles.docstrings import (
    EXCEPTION,
    KEYWORDS,
    TITLES,
    VARIABLE,
    DocstringStyle,
)
from typegloss.grammars.styles.outline import (
    Outline,
    Section,
    between,
    dedented,
    first_paragraph,
    hanging,
    named_entry,
    rows_matching,
    trimmed,
)
from typegloss.grammars.styles.style import Form, Item

_KEYWORD_TAGS = ("keyword", "key", "kwarg", "kwparam")
_TYPE_TAGS = {
    Part.PARAM: "type",
    Part.FIELD: "vartype",
    Part.RETURNS: "rtype",
    Part.YIELDS: "ytype",
}
_PARTS = {
    **dict.fromkeys(["param", "parameter", "arg", "argument", *_KEYWORD_TAGS], Part.PARAM),
    **dict.fromkeys(["ivar", "var", "cvar"], Part.FIELD),
    **dict.fromkeys(["return", "returns"], Part.RETURNS),
    **dict.fromkeys(["yield", "yields"], Part.YIELDS),
    **dict.fromkeys(["raise", "raises", "except", "exception", "throws"], Part.RAISES),
    **{tag: part for part, tag in _TYPE_TAGS.items()},
}
_FIELD = re.compile(r"\s*(?:[:@](?P<tag>[a-zA-Z]+)(?=\s|:(?![\w:]*`))|\.\. rubric:: (?P<title>.+))")
_END = r"\s*:(?![\w:]*:`)"
_VARIABLE = re.compile(rf"\s+(?:(?P<type>(?::[\w:]+:`|[^:])+?)\s+)??{VARIABLE}{_END}")
_RESULT = re.compile(rf"(?:\s+(?P<type>[^:]+?))?{_END}")
_EXCEPTION = re.compile(
    rf"(?:\s+|:\s*(?=[:`]|[\w.]*(?:Error|Exception)\b)){EXCEPTION}(?:\s*:|(?=\s)(?!.*:)|$|(?<=`)(?=\s))"
)
_EPYTEXT = re.compile(r"\b[CL]\{([^{}<]*?)\s*(?:<[^{}]*>)?\}|\b[IBU]\{([^{}]*)\}")


class Sphinx(DocstringStyle):
    name = "sphinx"
    spaced = False

    def outline(self, lines: Sequence[str]) -> Outline:
        fields = rows_matching(_FIELD, lines)
        sections = [_section(fields[r], lines, r, end) for r, end in between([*fields], len(lines))]
        return Outline(first_paragraph(lines, sections), sections)

    def plain(self, text: str) -> str:
        return prose.plain(_EPYTEXT.sub(lambda found: found[2] or f"`{found[1]}`", text))

    def form(self, item: Item, indent: str) -> Form:
        sign = "@" if item.like.startswith("@") else ":"
        name = f" {item.prefix}{item.name}".replace("*", "\\*").rstrip()
        tag = {Part.FIELD: "ivar", Part.RETURNS: "return"}.get(item.part, item.part)
        tag = "keyword" if item.title == KEYWORDS else tag
        stated = [f"{sign}{_TYPE_TAGS[item.part]}{name}: {item.type}"] if item.shown_type else []
        return Form(f"{sign}{tag}{name}: ", indent, below=stated)

    def titled(self, title: str, body: list[str], indent: str) -> list[str]:
        return [f".. rubric:: {title}", "", *body]

    def escape(self, text: str) -> str:
        return prose.by_span(text, str, "``{}``".format)


def _section(field: re.Match[str], lines: Sequence[str], start: int, end: int) -> Section:
    if field["title"]:
        rows = trimmed(lines, start, end)
        body = dedented(
            list(dropwhile(lambda text: not text.strip(), lines[start + 1 : rows.stop]))
        )
        return Section(None, rows, (), field["title"].strip(), body)
    rows, tag = hanging(lines, start, end), field["tag"].lower()
    part = _PARTS.get(tag)
    if part is None:
        return Section(None, rows)
    patterns = {Part.RETURNS: _RESULT, Part.YIELDS: _RESULT, Part.RAISES: _EXCEPTION}
    head = patterns.get(part, _VARIABLE).match(field.string, field.end())
    if not head:
        return Section(part, rows, understood=False)
    entry = named_entry(part, head, lines, rows)
    if tag in _TYPE_TAGS.values():
        entry = replace(entry, body=(), type=" ".join(entry.body), aside=True)
    return Section(part, rows, [entry], KEYWORDS if tag in _KEYWORD_TAGS else TITLES[part])
