"""A doc comment that the user has only begun: its opener, on a line of its own."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from typegloss.grammars.comments import Draft, Stop
from typegloss.grammars.declaration import Declaration, Edit
from typegloss.grammars.source import Source
from typegloss.server.document import Document

# Each opener, with a whole comment that begins with it and what an editor may have closed it with.
_OPENERS = {
    b'"""': (b'"""x"""', rb'"{0,3}'),
    b"/**": (b"/** x */", rb"( ?\*/)?"),
    b"///": (b"/// x", rb""),
}
TRIGGERS = sorted({opener[-1:].decode() for opener in _OPENERS})

_REST_OF_LINE = re.compile(rb"([^\r\n]*)(?:\r\n|\r|\n)?")


class Typed(NamedTuple):
    """What stands on the cursor's line."""

    start: int
    indent: bytes
    opener: bytes
    closer: bytes  # all that follows the cursor
    end: int  # of the line, with its line break


@dataclass(frozen=True, slots=True)
class Opening:
    typed: Typed
    document: Document  # without the opener
    declaration: Declaration

    def complete(self, draft: Draft) -> tuple[Edit, list[Stop]]:
        """Return the edit that turns the line into the comment, with the stops in its text.

        A closer that the comment ends with stays, since some editors replace nothing after the
        cursor.
        """
        start, indent, opener, closer, _ = self.typed
        newline = self.document.layout(self.declaration).newline

        def indented(text: str) -> str:
            lines = text.split("\n")
            kept = [line and indent.decode() + line for line in lines[:-1]]
            return newline.join([*kept, indent.decode() + lines[-1]])

        def moved(offset: int) -> int:
            return len(indented(draft.comment[:offset]))

        text, end = indented(draft.comment), start + len(indent + opener)
        if text.endswith(closer.decode()):
            text = text.removesuffix(closer.decode())
        else:
            end += len(closer)
        stops = [Stop(slot, moved(first), moved(last)) for slot, first, last in draft.comment_stops]
        return Edit(start, end, text), stops


def typed_at(data: bytes, line_start: int, cursor: int) -> Typed | None:
    """Recognise an opener before the cursor. It needs no syntax tree."""
    before, rest = data[line_start:cursor], _REST_OF_LINE.match(data, cursor)
    opener = before.lstrip(b" \t")
    if opener in _OPENERS and rest and re.fullmatch(_OPENERS[opener][1], rest[1].rstrip()):
        return Typed(line_start, before.removesuffix(opener), opener, rest[1], rest.end())
    return None


def opening(document: Document, typed: Typed) -> Opening | None:
    """Find the declaration whose doc comment the opener would begin, if it has none so far."""
    source = document.source
    owner = _owner(source, typed)
    if not owner and source.has_errors:  # an open bracket below can hide the whole function
        source = source.changed(source.data[: typed.end].decode())
        owner = _owner(source, typed)
    if not owner:
        return None
    bare, name = _with_line(source, typed, b""), owner.name_span.start
    if bare.has_errors and not source.has_errors:
        return None  # the opener is the first line of a comment that is closed further down
    moved = len(_closed_line(typed)) if name > typed.start else 0
    declaration = bare.declaration_at(name - moved)
    if not declaration or declaration.comment:
        return None
    return Opening(typed, replace(document, source=bare), declaration)


def _owner(source: Source, typed: Typed) -> Declaration | None:
    """Find the declaration that a whole comment in the opener's place would document."""
    line = _closed_line(typed)
    comment = (typed.start + len(typed.indent), typed.start + len(line.rstrip()))
    found = _with_line(source, typed, line).declaration_at(comment[0])
    return found if found and found.comment == comment else None


def _closed_line(typed: Typed) -> bytes:
    return typed.indent + _OPENERS[typed.opener][0] + b"\n"


def _with_line(source: Source, typed: Typed, line: bytes) -> Source:
    return source.changed((source.data[: typed.start] + line + source.data[typed.end :]).decode())
