"""An editor's text, addressed as the protocol does it."""

from bisect import bisect_right
from itertools import accumulate

from lsprotocol import types

# The codec of each position encoding, and the bytes in one of its units.
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Text:
    """Immutable UTF-8 text whose lines end at LF, CRLF or CR and nowhere else.

    pygls's own documents also end lines at a form feed, U+0085 and U+2028, and so fall out of
    step with the editor.
    """

    def __init__(self, data: bytes, encoding: str) -> None:
        self.data = data
        self._encoding = encoding
        self._codec, self._unit = _UNITS[encoding]
        self._starts = [0, *accumulate(map(len, data.splitlines(keepends=True)))]
        if data and not data.endswith((b"\n", b"\r")):
            self._starts.pop()

    def changed(self, change: types.TextDocumentContentChangeEvent) -> "Text":
        data = encode(change.text)
        if isinstance(change, types.TextDocumentContentChangePartial):
            start, end = sorted(map(self.offset, (change.range.start, change.range.end)))
            data = self.data[:start] + data + self.data[end:]
        return Text(data, self._encoding)

    def offset(self, position: types.Position) -> int:
        """Return the byte at a position; one past the end of its line or the text is clamped."""
        start, line = self._line(position.line)
        units = line.decode().encode(self._codec)[: position.character * self._unit]
        return start + len(units.decode(self._codec, "ignore").encode())

    def line_start(self, offset: int) -> int:
        return self._starts[self.position(offset).line]

    def position(self, offset: int) -> types.Position:
        row = bisect_right(self._starts, offset) - 1
        before = self.data[self._starts[row] : offset].decode()
        return types.Position(row, len(before.encode(self._codec)) // self._unit)

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(self.position(start), self.position(end))

    def _line(self, row: int) -> tuple[int, bytes]:
        start, end, *_ = *self._starts[row : row + 2], len(self.data), len(self.data)
        return start, self.data[start:end].rstrip(b"\r\n")


def encode(text: str) -> bytes:
    """Encode text from an editor, in which JSON allows half of a surrogate pair."""
    return text.encode(errors="replace")
