"""Comment syntax: a comment's text as delimiters and lines, which join to the same bytes again."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

_BREAK = re.compile(r"(\r\n|\n|\r)")
_DOCSTRING = re.compile(
    r"""([rRuU]?("{3}|'{3}|"|'))((?:[^\\"']+|\\.|(?!\2)["'])*+)(\2)""", re.DOTALL
)
_BLOCK = re.compile(r"(/\*[*!]*<?|=begin\b.*)((?s:.*?))(\*+/\s*|=end\s*)")
_MARKER = re.compile(r"//[/!]*<?|#+(?!\[)|--+")
_STAR = re.compile(r"[ \t]*(?:\*+(?![^\s@]) ?)?")


class Line(NamedTuple):
    margin: str  # all that precedes the text: the line break, indentation, `*` or `///`
    text: str

    @property
    def starts_row(self) -> bool:
        return self.margin.startswith(("\n", "\r"))


@dataclass(frozen=True, slots=True)
class Comment:
    """A run of line comments. Blocks and docstrings are its subclasses."""

    opener: str
    lines: tuple[Line, ...]
    closer: str
    margin: str  # for a line that is added
    base: str  # a line break and the indentation of the opener

    def __str__(self) -> str:
        return self.opener + "".join(margin + text for margin, text in self.lines) + self.closer

    @property
    def texts(self) -> list[str]:
        return [line.text for line in self.lines]

    def offset(self, row: int) -> int:
        """Count the characters before the text of a line."""
        before = sum(len(margin) + len(text) for margin, text in self.lines[:row])
        return len(self.opener) + before + len(self.lines[row].margin)

    def escape(self, text: str) -> str:
        """Keep a line's text from ending the comment, or from joining the next line to it."""
        return re.sub(r"(\\|\?\?/)(?=[\ud800-\udfff]?$)", r"\1.", text)

    def unescape(self, text: str) -> str:
        return text

    def line(self, text: str) -> Line:
        """Make a line of this comment from text that is already escaped."""
        return Line(self.margin if text else self.margin.rstrip(" \t"), text)

    def spliced(self, start: int, end: int, lines: Sequence[Line]) -> Self:
        """Replace some lines, and put each line but the first on a row of its own."""
        first, *rest = (*self.lines[:start], *lines, *self.lines[end:]) or (Line("", ""),)
        rest = [line if line.starts_row else self.line(line.text) for line in rest]
        if first.starts_row:
            first = Line(self.lines[0].margin, first.text)
        closer = self.closer
        if closer.strip() and not _BREAK.search(closer):
            closer = self.lone_closer()
        return replace(self, lines=(first, *rest), closer=closer)

    def reworded(self, row: int, text: str) -> Self:
        changed = Line(self.lines[row].margin, text)
        return replace(self, lines=(*self.lines[:row], changed, *self.lines[row + 1 :]))

    def lone_closer(self) -> str:
        return self.base + self.closer.lstrip()

    def ready_for(self, texts: Sequence[str]) -> Self:
        """Change the delimiters to those that suit some new lines best."""
        return self

    def unfolded(self) -> Self:
        """Make room for more lines."""
        return self


class Block(Comment):
    """`/** ... */`, and Ruby's `=begin`."""

    def escape(self, text: str) -> str:
        return re.sub(r"(?<=\*)(?=/)|(?<=/)(?=\*)", r"\\", text)  # Rust's blocks nest

    def unescape(self, text: str) -> str:
        return re.sub(r"(?<=\*)\\(?=/)|(?<=/)\\(?=\*)", "", text)

    def lone_closer(self) -> str:
        return f"{self.base} {self.closer.lstrip()}"

    def unfolded(self) -> Self:
        if any(line.starts_row for line in self.lines):
            return self
        lines = (Line("", ""), *(self.line(line.text) for line in self.lines))
        return replace(self, lines=lines, closer=self.lone_closer())


class Docstring(Comment):
    def escape(self, text: str) -> str:
        quotes = self.opener[-1] * 3
        if self.opener[0] in "rR":  # a raw string cannot hold its own quotes
            return text.replace(quotes, "'''" if quotes == '"""' else '"""')
        return text.replace("\\", "\\\\").replace(quotes, f"\\{quotes[0]}" * 3)

    def unescape(self, text: str) -> str:
        return text if self.opener[0] in "rR" else re.sub(r"""\\([\\'"]|$)""", r"\1", text)

    def ready_for(self, texts: Sequence[str]) -> Self:
        new = "\n".join(texts)
        harmless = self.opener[0] in "\"'" and "\\" not in str(self) and self.opener not in new
        return replace(self, opener=f"r{self.opener}") if harmless and "\\" in new else self

    def unfolded(self) -> Self:
        quote = self.opener[-1]
        if self.opener.endswith(quote * 3):
            return self
        return replace(self, opener=self.opener + quote * 2, closer=self.closer + quote * 2)


def take_apart(text: str, indentation: str, newline: str) -> Comment | None:
    """Split a comment, or return None for a form with no lines to edit, such as `#[doc]`."""
    found = _BREAK.search(text)
    base = (found[0] if found else newline) + indentation
    if match := _DOCSTRING.fullmatch(text):
        return _docstring(match[1], match[3], match[4], base)
    if match := _BLOCK.fullmatch(text):
        lines, space = _lines(match[2], _STAR)
        return Block(match[1], lines, space + match[3], _usual(lines, f"{base} * "), base)
    if match := _MARKER.match(text):
        margin = re.compile(rf"[ \t]*(?:(?:{_MARKER.pattern}) ?)?")
        lines, space = _lines(text[match.end() :], margin)
        return Comment(match[0], lines, space, _usual(lines, f"{base}{match[0]} "), base)
    return None


def put_together(opener: str, texts: Sequence[str], base: str, room: int) -> Comment:
    """Make a comment of unescaped lines; `room` is the width left beside a lone first line."""
    empty: Comment
    if opener == '"""':
        fits = len(texts) == 1 and room >= 3 and not re.search(r'["\\]\ud800?$', texts[0])
        closer = opener if fits else base + opener
        empty = Docstring(opener, (), closer, base, base).ready_for(texts)
    elif opener == "/**":
        empty = Block(opener, (), f"{base} */", f"{base} * ", base)
    else:
        empty = Comment(opener, (), "", f"{base}{opener} ", base)
    first, *rest = (empty.line(empty.escape(text)) for text in texts)
    if not isinstance(empty, Block):
        first = Line(first.margin.removeprefix(base).removeprefix(opener), first.text)
    return replace(empty, lines=(first, *rest))


def margin_width(opener: str) -> int:
    """Count the columns that a new comment's syntax takes from each line."""
    return {'"""': 0, "/**": len(" * ")}.get(opener, len(opener) + 1)


def cut_before(gap: re.Pattern[str], comment: Comment) -> Comment:
    """Start a new line, in the same row, at each gap that has text before it."""
    lines = []
    for margin, text in comment.lines:
        start = 0
        for found in gap.finditer(text):
            if text[start : found.start()].strip():
                lines.append(Line(margin, text[start : found.start()]))
                margin, start = found[0], found.end()
        lines.append(Line(margin, text[start:]))
    return replace(comment, lines=tuple(lines))


def indent_of(text: str) -> str:
    return text[: len(text) - len(text.lstrip(" \t"))]


def _docstring(opener: str, inside: str, closer: str, base: str) -> Docstring:
    later = [text for text in _BREAK.split(inside)[2::2] if text.strip()]
    own = base.lstrip("\r\n")
    common = min([own, *map(indent_of, later)], key=len)
    lines, space = _lines(inside, re.compile(rf"[ \t]{{0,{len(common)}}}"))
    return Docstring(opener, lines, space + closer, base.removesuffix(own) + common, base)


def _lines(inside: str, margin: re.Pattern[str]) -> tuple[tuple[Line, ...], str]:
    """Split what is between the delimiters; return its trailing white space apart."""
    kept = inside.rstrip()
    first, *pieces = _BREAK.split(kept)
    lines = [Line(indent_of(first), first.lstrip(" \t"))]
    for newline, row in zip(pieces[::2], pieces[1::2], strict=True):
        cut = found.end() if (found := margin.match(row)) else 0
        lines.append(Line(newline + row[:cut], row[cut:]))
    return tuple(lines), inside[len(kept) :]


def _usual(lines: Sequence[Line], default: str) -> str:
    """Find the margin of the comment's own lines."""
    margins = [line.margin for line in lines[1:] if line.text.strip()]
    return min(margins, key=len, default=default)
