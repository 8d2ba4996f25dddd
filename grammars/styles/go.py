"""Go: prose that begins with the name. Parameters and results have no entries."""

import re
from collections.abc import Sequence

from typegloss.grammars.declaration import Declaration, Part
from typegloss.grammars.styles import bullets, prose
from typegloss.grammars.styles.outline import Outline, first_paragraph
from typegloss.grammars.styles.style import Form, Item, Style

_DIRECTIVE = re.compile(r"[a-z0-9]+:[a-z0-9]|\+\w|nolint\b|export \w+$")
_LINK = re.compile(r"(?<![\w\]])\[\*?([A-Za-z][\w./]*)\](?![\w(])")


class Go(Style):
    name = "go"
    languages = ("go",)
    opener = "//"
    parts = (Part.FIELD,)

    def outline(self, lines: Sequence[str]) -> Outline:
        sections = bullets.field_lists(lines)
        texts = ["" if _DIRECTIVE.match(text) else text for text in lines]
        return Outline(first_paragraph(texts, sections), sections)

    def plain(self, text: str) -> str:
        return prose.by_span(prose.plain(text), lambda part: _LINK.sub(r"\1", part))

    def summary(self, declaration: Declaration, sentence: str) -> str:
        opening = rf"(?:(?:An?|The) )?{re.escape(declaration.name)}\b"
        if re.match(opening, prose.unmarked(sentence)):
            return sentence
        lowered = re.sub(r"^\W?[A-Z](?=[a-z]*\b)", lambda first: first[0].lower(), sentence)
        return f"{declaration.name} {lowered}"

    def section(self, item: Item) -> Form:
        return bullets.FIELDS

    def form(self, item: Item, indent: str) -> Form:
        return Form(f"  - {item.name}: ", " " * 4)

    def escape(self, text: str) -> str:
        return text.replace("''", '""')  # gofmt would make a curly quote of them
