"""Where a new comment goes, and what has to move to make room for it."""

import re
from typing import NamedTuple

from typegloss.grammars.declaration import Declaration, Kind
from typegloss.grammars.styles.frames import indent_of

_HEADER_TOKEN = re.compile(rb"""[][(){}:]|#[^\r\n]*|("{3}|'{3}|"|')(?:\\.|[^\\])*?\1""", re.DOTALL)
_REST_OF_LINE = re.compile(rb"[ \t\f]*(?:#[^\r\n]*)?(?=[\r\n]|\Z)")
_TYPE_COMMENT = re.compile(rb"(?:\r\n|\r|\n)[ \t]*# *type: *\([^\r\n]*")
_NEXT_LINE_FILLED = re.compile(rb"(?:\r\n|\r|\n)[ \t]*\S")
_GO_DIRECTIVE = re.compile(rb"//(?:[a-z0-9]+:[a-z0-9]|(?:export|extern|line) )")
_GAP = re.compile(rb"(?:[ \t\f]|\\\r?\n)*")
_NEWLINE = re.compile(rb"\r\n|\r|\n")


class Place(NamedTuple):
    """The bytes from `start` up to `end` become `before`, the comment and `after`."""

    start: int
    end: int
    indentation: str
    before: str
    after: str


def place_for(
    data: bytes, declaration: Declaration, opener: str, newline: str, indent: str
) -> Place:
    if opener == '"""':
        return _inside(data, declaration, newline, indent)
    place = _above(data, declaration, newline, indent)
    previous = data[_line_start(data, max(place.start - len(newline), 0)) : place.start]
    if previous.lstrip().startswith(opener.encode()) and opener != "/**":
        return place._replace(before=newline + place.before)  # or the two would be one comment
    if opener == "//" and _GO_DIRECTIVE.match(data, declaration.span.start):
        return place._replace(after=f"{newline}{place.indentation}//{newline}")  # as gofmt has it
    return place


def _above(data: bytes, declaration: Declaration, newline: str, indent: str) -> Place:
    """Place a comment on lines of its own before a declaration."""
    start = declaration.span.start
    line_start = _line_start(data, start)
    own, preceding = indentation_at(data, start), data[line_start:start]
    if not preceding.strip():
        return Place(line_start, line_start, own, own, newline)
    # The declaration shares its line, so it moves down.
    if preceding.count(b"{") > preceding.count(b"}"):
        own += indent
    return Place(line_start + len(preceding.rstrip()), start, own, newline + own, newline + own)


def _inside(data: bytes, declaration: Declaration, newline: str, indent: str) -> Place:
    """Place a docstring at the start of a body, which may be on the header's line or missing."""
    colon, body = _header_end(data, declaration), declaration.body
    own = indentation_at(data, declaration.span.start)
    deeper = own + ("\t" if "\t" in own else indent)
    spacer = newline if declaration.kind is Kind.TYPE else ""  # as formatters want it
    rest = _REST_OF_LINE.match(data, colon)
    if rest is None:
        gap = _GAP.match(data, colon)
        end = gap.end() if gap else colon
        return Place(colon, end, deeper, newline + deeper, spacer + newline + deeper)
    at = (_TYPE_COMMENT.match(data, rest.end()) or rest).end()
    first = indentation_at(data, body.start) if body and at < body.start < body.end else ""
    if len(first) <= len(own):
        return Place(at, at, deeper, newline + deeper, "")
    return Place(
        at, at, first, newline + first, spacer if _NEXT_LINE_FILLED.match(data, at) else ""
    )


def _header_end(data: bytes, declaration: Declaration) -> int:
    """Find the end of the colon before a body. The tree cannot say while the body is missing."""
    depth = 0
    for token in _HEADER_TOKEN.finditer(data, declaration.name_span.end):
        depth += (token[0] in b"([{") - (token[0] in b")]}")
        if depth <= 0 and token[0] == b":":
            return token.end()
        if token.start() > declaration.span.end and depth <= 0:
            break
    return declaration.span.end


def indentation_at(data: bytes, offset: int) -> str:
    return indent_of(data[_line_start(data, offset) : offset].decode("latin-1"))


def newline_at(data: bytes, offset: int) -> str | None:
    """Find the line break that ends a line, or in a last line, the one before it."""
    found = _NEWLINE.search(data, offset) or _NEWLINE.search(data, _line_start(data, offset) - 2)
    return found[0].decode() if found else None


def _line_start(data: bytes, offset: int) -> int:
    feed = data.rfind(b"\n", 0, offset) + 1
    return max(feed, data.rfind(b"\r", feed, offset) + 1)
