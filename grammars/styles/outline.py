"""What a style finds in a comment's lines, and the ways of finding it that styles share."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import dropwhile, takewhile
from textwrap import dedent

from typegloss.grammars.declaration import Part, Slot
from typegloss.grammars.styles.frames import indent_of

_FENCE = re.compile(r"\s*(?:```[^`]*$|~~~(?!~)|[@\\](?:end)?(?:code|verbatim)\b(?!.*endcode))")
_CODE_BLOCK = re.compile(r"\s*\.\. (?:code|sourcecode|doctest|testcode)")
_ORNAMENT = re.compile(r"\s*(?:([-=*~_/#+^])\1{2,}|\|\w+\|)\s*")  # a rule, or a reST badge


@dataclass(frozen=True, slots=True)
class Entry:
    """The lines that describe one slot."""

    slot: Slot
    rows: range
    body: Sequence[str]  # the description, dedented
    label: str = ""  # the name as written, with its stars
    column: int = 0  # where the name starts in the first row
    type: str = ""
    aside: bool = False  # it adds to another entry, as `:type x:` and `@param x.y` do


@dataclass(frozen=True, slots=True)
class Section:
    """Entries and their heading. A tag is a section by itself."""

    part: Part | None  # None for examples, notes and the like
    rows: range
    entries: Sequence[Entry] = ()
    title: str = ""  # as Google style spells it
    body: Sequence[str] = ()  # what is under the heading
    understood: bool = True  # its entries are all that it holds
    foreign: bool = False  # in a dialect that is read and never written


@dataclass(frozen=True, slots=True)
class Outline:
    summary: str
    sections: Sequence[Section] = field(default_factory=tuple)

    @property
    def entries(self) -> list[Entry]:
        return [entry for section in self.sections for entry in section.entries]


def first_paragraph(lines: Sequence[str], sections: Sequence[Section] = ()) -> str:
    """Join the first run of prose lines that comes before any section."""
    end = min((section.rows.start for section in sections), default=len(lines))
    texts = ("" if _ORNAMENT.fullmatch(text) else text.strip() for text in lines[:end])
    filled = dropwhile(lambda text: not text, texts)
    return " ".join(takewhile(lambda text: text and not _FENCE.match(text), filled))


def rows_matching(pattern: re.Pattern[str], lines: Sequence[str]) -> dict[int, re.Match[str]]:
    """Match a pattern at the start of each row, except in fenced and literal blocks."""
    found = {row: match for row, match in enumerate(map(pattern.match, lines)) if match}
    for row in _example_rows(lines[: max(found, default=-1) + 1]):
        found.pop(row, None)
    return found


def _example_rows(lines: Sequence[str]) -> Iterator[int]:
    fenced, literal = False, None
    for row, text in enumerate(lines):
        if literal is not None and (depth(text) > literal or not text.strip()):
            yield row
            continue
        fenced ^= bool(_FENCE.match(text))
        if fenced:
            yield row
        literal = depth(text) if text.rstrip().endswith("::") or _CODE_BLOCK.match(text) else None


def depth(text: str) -> int:
    return len(indent_of(text).expandtabs(4))


def trimmed(lines: Sequence[str], start: int, end: int) -> range:
    """Leave the blank lines at the end out of some rows."""
    while end > start + 1 and not lines[end - 1].strip():
        end -= 1
    return range(start, end)


def run_from(lines: Sequence[str], start: int, end: int, belongs: Callable[[int], bool]) -> range:
    """Take the rows from `start` up to the first one, not blank, that does not belong."""
    stop = next((r for r in range(start + 1, end) if lines[r].strip() and not belongs(r)), end)
    return trimmed(lines, start, stop)


def hanging(lines: Sequence[str], start: int, end: int) -> range:
    """Take a row with what continues it: rows directly below, and deeper ones after a gap."""
    own = depth(lines[start])
    return run_from(
        lines, start, end, lambda r: bool(lines[r - 1].strip()) or depth(lines[r]) > own
    )


def between(starts: Sequence[int], end: int) -> Iterator[tuple[int, int]]:
    """Pair each start with the next one."""
    return zip(starts, [*starts[1:], end], strict=False)


def dedented(lines: Sequence[str]) -> list[str]:
    return dedent("\n".join(lines)).split("\n") if lines else []


def body_of(first: str, lines: Sequence[str], rows: range) -> list[str]:
    """Gather a description from the end of its first row and the rows below."""
    below = dedented(lines[rows.start + 1 : rows.stop])
    return [first.strip(), *below] if first.strip() else below


def named_entry(part: Part, head: re.Match[str], lines: Sequence[str], rows: range) -> Entry:
    """Make an entry from a match of its first row: groups `name`, `stars`, `type`, `member`."""
    found = {key: value or "" for key, value in head.groupdict().items()}
    name = found.get("name", "")
    return Entry(
        Slot(part, name),
        rows,
        body_of(head.string[head.end() :], lines, rows),
        label=found.get("stars", "").replace("\\", "") + name,
        column=head.start("name") if name else 0,
        type=found.get("type", "").strip(),
        aside=bool(found.get("member")),
    )
