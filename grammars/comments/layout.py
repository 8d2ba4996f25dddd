"""How a comment is laid out, and the laid-out comment as an editor wants it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from typegloss.grammars.declaration import Edit, Slot
from typegloss.grammars.styles import prose


@dataclass(frozen=True, slots=True)
class Layout:
    style: str
    width: int = 88
    newline: str = "\n"  # for a file of one line; otherwise that of the lines around is used
    indent: str = "    "  # one level
    types: bool | None = None  # repeat the signature's types; None: only as the comment does


class Stop(NamedTuple):
    """Where a sentence lies, in characters. It is empty where the writer declined."""

    slot: Slot
    start: int
    end: int


class Draft(NamedTuple):
    """A comment for an editor, with a place for every sentence."""

    edit: Edit
    stops: tuple[Stop, ...]  # in the edit's text
    comment: str  # alone: not indented, and with line feeds
    comment_stops: tuple[Stop, ...]


def draft_of(edit: Edit, comment: str, indentation: str, slots: Sequence[Slot]) -> Draft:
    """Turn the marks around sentences, which are numbered as in `slots`, into stops."""

    def stops(text: str) -> tuple[Stop, ...]:
        return tuple(Stop(slots[n], start, end) for n, start, end in prose.marked_places(text))

    rows = comment.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    alone = "\n".join(row.removeprefix(indentation) for row in rows)
    plain = edit._replace(text=prose.unmarked(edit.text))
    return Draft(plain, stops(edit.text), prose.unmarked(alone), stops(alone))
