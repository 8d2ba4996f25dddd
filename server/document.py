"""One version of a text, with its settings and its project."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from typegloss.grammars.comments import Layout, detect_style, read, styles_of
from typegloss.grammars.declaration import Declaration, Kind, Part, Slot
from typegloss.grammars.source import Source
from typegloss.server import habits
from typegloss.server.project import Project
from typegloss.server.settings import LINE_ENDINGS, Settings

_DEFAULT_WIDTH = 80
_LANGUAGE_WIDTHS = {"python": 88, "java": 100, "rust": 100, "csharp": 100}
# Their tools take more than these grammars do: macros, and each database's dialect.
_PARTLY_UNDERSTOOD = ("c", "cpp", "sql")


@dataclass(frozen=True)
class Document:
    path: Path
    source: Source
    settings: Settings
    project: Project

    def layout(self, declaration: Declaration) -> Layout:
        """Return how to lay out a comment: as set, else as around it, else as is usual."""
        newline = LINE_ENDINGS.get(self.settings.line_ending or "")
        newline = newline or habits.newline_at(self.source, declaration.name_span.start) or "\n"
        return replace(self._layout, newline=newline)

    @property
    def is_broken(self) -> bool:
        """Whether a syntax error puts all its declarations in doubt."""
        return self.source.has_errors and self.source.language.name not in _PARTLY_UNDERSTOOD

    def audience(self) -> list[Declaration]:
        """Return the declarations that should have a comment, unless they inherit one."""
        return [
            found
            for found in self.source.declarations()
            if not (found.local or found.overload or (found.override and not found.comment))
            and (self.settings.private or not found.private)
            and (self.settings.tests or not found.test)
            and self.source.understands(found)
            and not self._is_described_by_its_class(found)
        ]

    def remember(self) -> None:
        """Let this text's comments serve as examples."""
        if self.project.root:
            self.project.memory.learn(self.path, self.source)

    def note_written(self, declaration: Declaration, sentences: Mapping[Slot, str]) -> None:
        self.project.note_written(self.path, declaration, sentences)

    def _is_described_by_its_class(self, found: Declaration) -> bool:
        """Tell whether a constructor's parameters stand in the comment of its class."""
        if found.comment or found.kind is not Kind.CONSTRUCTOR or not found.params:
            return False
        owner = self._types.get(found.owner)
        described = read(self.source, owner) if owner else {}
        return any(Slot(Part.PARAM, param.name) in described for param in found.params)

    @cached_property
    def _types(self) -> dict[str, Declaration]:
        return {d.name: d for d in self.source.declarations() if d.kind is Kind.TYPE}

    @cached_property
    def _layout(self) -> Layout:
        settings, source = self.settings, self.source
        indent = " " * settings.indent if isinstance(settings.indent, int) else settings.indent
        return Layout(
            style=self._style(),
            width=settings.line_width
            or habits.width_of(source)
            or _LANGUAGE_WIDTHS.get(source.language.name, _DEFAULT_WIDTH),
            indent="\t" if indent == "tab" else indent or habits.indent_of(source) or "    ",
            types=settings.types,
        )

    def _style(self) -> str:
        styles = styles_of(self.source.language)
        if self.settings.style in styles:
            return self.settings.style
        if len(styles) == 1:
            return styles[0]
        return (
            detect_style(self.source)
            or self.project.style_near(self.path.parent, self.source.language.suffixes[0])
            or styles[0]
        )
