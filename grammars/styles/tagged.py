"""What the styles with `@param` tags share."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from typegloss.grammars.declaration import Part
from typegloss.grammars.styles import bullets
from typegloss.grammars.styles.frames import Block, Comment, cut_before
from typegloss.grammars.styles.outline import (
    Entry,
    Outline,
    Section,
    between,
    body_of,
    first_paragraph,
    hanging,
    named_entry,
    rows_matching,
    trimmed,
)
from typegloss.grammars.styles.style import Form, Item, Style

PARTS = {
    **dict.fromkeys(["param", "arg", "argument"], Part.PARAM),
    **dict.fromkeys(["return", "returns", "result", "retval"], Part.RETURNS),
    **dict.fromkeys(["yield", "yields"], Part.YIELDS),
    **dict.fromkeys(["throws", "throw", "exception", "raise", "raises"], Part.RAISES),
}
NAME = r"(?P<name>[\w$]+)"
EXCEPTION = r"(?P<name>[\w$.:\\]*[\w$])"
DASH = r"(?:\s*[-:–—](?!\S))?"
NOTHING = re.compile(DASH)

_SUMMARY_TAGS = {"brief", "short", "summary", "description", "desc", "classdesc"}
_LATER_TAG = re.compile(r"\s+(?=[@\\](?:param|returns?|throws)\b)")


class Tagged(Style):
    spaced = False
    tag = re.compile(r"\s*@(?P<tag>[A-Za-z][\w-]*)")
    tags: ClassVar[Mapping[str, Part]] = PARTS
    heads: ClassVar[Mapping[Part, re.Pattern[str]]]  # what follows a tag, before its description
    runs_on = True  # a description goes on after a blank line, up to the next tag

    def outline(self, lines: Sequence[str]) -> Outline:
        found = rows_matching(self.tag, lines)
        extent = trimmed if self.runs_on else hanging
        sections = [
            self._section(found[start], lines, extent(lines, start, end))
            for start, end in between(list(found), len(lines))
        ]
        sections = sorted([*sections, *bullets.field_lists(lines)], key=lambda s: s.rows.start)
        tagged = (first_paragraph(s.body) for s in sections if s.title in _SUMMARY_TAGS)
        return Outline(next(tagged, "") or first_paragraph(lines, sections), sections)

    def _section(self, tag: re.Match[str], lines: Sequence[str], rows: range) -> Section:
        part = self.tags.get(tag["tag"])
        if part is None:
            return Section(
                None, rows, (), tag["tag"], body_of(tag.string[tag.end() :], lines, rows)
            )
        entries = self.entries(part, tag, lines, rows)
        return Section(part, rows, entries or (), understood=entries is not None)

    def entries(
        self, part: Part, tag: re.Match[str], lines: Sequence[str], rows: range
    ) -> list[Entry] | None:
        """Read one tag, or return None if it cannot be made out."""
        head = self.heads.get(part, NOTHING).match(tag.string, tag.end())
        if not head:
            return None
        entry = named_entry(part, head, lines, rows)
        return [replace(entry, aside=True) if tag["tag"] == "retval" else entry]

    def separated(self, comment: Comment) -> Comment:
        lone = isinstance(comment, Block) and len(comment.lines) == 1
        return cut_before(_LATER_TAG, comment) if lone else comment

    def section(self, item: Item) -> Form:
        return bullets.FIELDS if item.part is Part.FIELD else Form()

    def form(self, item: Item, indent: str) -> Form:
        if item.part is Part.FIELD and Part.FIELD not in self.tags.values():
            return bullets.bullet(item)
        return Form(" ".join(filter(None, self.head(item))) + " ", "  ")

    def head(self, item: Item) -> Sequence[str]:
        """List the words before an entry's description, the tag first."""
        raise NotImplementedError


def nested(opener: str, closer: str) -> str:
    """Make a pattern for a bracketed text with up to four levels of the same brackets in it."""
    opener, closer = re.escape(opener), re.escape(closer)
    inside = f"[^{opener}{closer}]*+"
    for _ in range(4):
        inside = f"(?:[^{opener}{closer}]|{opener}{inside}{closer})*+"
    return f"{opener}{inside}{closer}"
