"""How a file is laid out, for when no setting says."""

import re

from typegloss.grammars.source import Source

_FIRST_BLOCK = re.compile(r"^[^\s#/*].*(?:[:{]|\bdo)[ \t]*\r?\n\s*?^(\t| {2,8})(?=\S)", re.M)
_USUAL_WIDTHS = (79, 88, 100, 120)
_FULL_LINE = 64  # a comment's line as long as this may have been wrapped
_ENOUGH_FULL_LINES = 3


def indent_of(source: Source) -> str | None:
    """Return one level of indentation, as the first block at the margin has it."""
    block = _FIRST_BLOCK.search(source.text)
    return block[1] if block else None


def newline_at(source: Source, offset: int) -> str | None:
    """Return what ends the line at an offset, or else the line before."""
    data = source.data
    end = data.find(b"\n", offset)
    end = end if end >= 0 else data.rfind(b"\n")
    if end < 0:
        return "\r" if b"\r" in data else None
    return "\r\n" if data[end - 1 : end] == b"\r" else "\n"


def width_of(source: Source) -> int | None:
    """Return the narrowest usual width that nine in ten of the doc comments' full lines keep to."""
    spans = [found.comment for found in source.declarations() if found.comment]
    lines = (line for start, end in spans for line in source.data[start:end].splitlines())
    full = sorted(width for line in lines if (width := len(line.decode())) >= _FULL_LINE)
    if len(full) < _ENOUGH_FULL_LINES:
        return None
    widest = full[len(full) * 9 // 10]
    return next((width for width in _USUAL_WIDTHS if width >= widest), _USUAL_WIDTHS[-1])
