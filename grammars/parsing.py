"""Text to a syntax tree, within limits on size, depth and time."""

import re
import time
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from tree_sitter import Language as Grammar
from tree_sitter import Node, Parser, Point, Tree

if TYPE_CHECKING:
    from typegloss.grammars.language import Language

MAX_BYTES = 8_000_000
MAX_DEPTH = 10_000
_SECONDS = 2.0  # of processor time for any file, and beyond that:
_SECONDS_PER_BYTE = 2e-6
_CHUNK = 512
_LONE_CR = re.compile(rb"\r(?!\n)")


class Refused(Exception):
    """The text is past a limit, which the message names."""


class Parsed:
    """A text with its tree. The grammars end lines at LF alone, so a lone CR is read as one."""

    def __init__(self, data: bytes, language: "Language", old: "Parsed | None" = None) -> None:
        if len(data) > MAX_BYTES:
            raise Refused(f"the file is larger than the limit of {MAX_BYTES // 10**6} MB")
        self.data = _LONE_CR.sub(b"\n", data)
        self._prepared: bytes = language.prepare(self.data)
        self._tree: Tree = self._parse(language.grammar, old)
        self.root = self._tree.root_node
        if _is_too_deep(self.root):
            raise Refused(f"the code is nested deeper than the limit of {MAX_DEPTH:,} levels")

    def _parse(self, grammar: Grammar, old: "Parsed | None") -> Tree:
        seconds = _SECONDS + _SECONDS_PER_BYTE * len(self.data)
        reader = _Reader(self._prepared, time.thread_time() + seconds)
        parser = Parser(grammar)
        tree = parser.parse(reader, old._edited(self._prepared)) if old else parser.parse(reader)
        if reader.late:
            raise Refused(f"parsing the file takes longer than the limit of {seconds:.0f} seconds")
        reader.data, reader.deadline = self.data, None  # the nodes get their text from it
        return tree

    def _edited(self, new: bytes) -> Tree:
        """Copy the tree, marking the one stretch in which the new text differs."""
        old = self._prepared
        start, old_end, new_end = difference(old, new)
        # An edit that touches only white space can make tree-sitter read all that follows again.
        start = max(len(old[:start].rstrip()) - 1, 0)
        rest = len(old[old_end:].lstrip()[1:])
        old_end, new_end = len(old) - rest, len(new) - rest
        tree = self._tree.copy()
        points = _point(new, start), _point(old, old_end), _point(new, new_end)
        tree.edit(start, old_end, new_end, *points)
        return tree


def difference(old: bytes, new: bytes) -> tuple[int, int, int]:
    """Return where two texts start to differ, and where they stop in the old and in the new."""
    start = _common_prefix(old, new)
    kept = _common_prefix(old[start:][::-1], new[start:][::-1])
    return start, len(old) - kept, len(new) - kept


def first_error(node: Node, start: int = 0) -> Node | None:
    """Return the first node that the grammar could not place, or that it found missing."""
    while node.has_error and not node.is_error:
        faulty = [child for child in node.children if child.has_error]
        if not faulty:
            break
        if faulty[-1].end_byte < start:
            return None
        node = next(child for child in faulty if child.end_byte >= start)
    return node if node.has_error else None


def blanked(data: bytes, spans: Iterable[tuple[int, int]]) -> bytes:
    """Fill the spans with spaces, keeping their line ends."""
    result = bytearray(data)
    for start, end in spans:
        result[start:end] = re.sub(rb"[^\n]", b" ", data[start:end])
    return bytes(result)


def ancestors_of(node: Node) -> Iterator[Node]:
    """Yield the nodes around a node, innermost first."""
    while parent := node.parent:
        yield parent
        node = parent


def text_of(node: Node | None) -> str:
    """Return a node's source text, or "" for no node."""
    return (node.text or b"").decode(errors="replace") if node else ""


def line_of(node: Node | None) -> str:
    """Return a node's source text on one line."""
    return " ".join(text_of(node).split()) if node else ""


def parts_of(node: Node | None) -> list[Node]:
    """Return a node's named children, without comments."""
    return [child for child in node.named_children if not child.is_extra] if node else []


def field_of(node: Node, *names: str) -> Node | None:
    """Return the child in the first of these fields that a node has."""
    for name in names:
        if child := node.child_by_field_name(name):
            return child
    return None


class _Reader:
    """Feeds the parser, and ends the text early once the deadline has passed."""

    def __init__(self, data: bytes, deadline: float) -> None:
        self.data = data
        self.deadline: float | None = deadline
        self.late = False

    def __call__(self, offset: int, _point: Point) -> bytes:
        if self.deadline and time.thread_time() > self.deadline:
            self.late = True
            return b""
        return self.data[offset : offset + _CHUNK]


def _is_too_deep(root: Node) -> bool:
    """Look only into nodes that are large enough; brackets left open lie flat in an error."""
    level = [root]
    for room in range(MAX_DEPTH, 0, -1):
        large = [node for node in level if node.descendant_count > room]
        if any(n.is_error and n.child_count - n.named_child_count > MAX_DEPTH for n in large):
            return True
        if not large:
            return False
        level = [child for node in large for child in node.children]
    return True


def _common_prefix(one: bytes, other: bytes) -> int:
    low, high = 0, min(len(one), len(other))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if one[low:middle] == other[low:middle] else (low, middle - 1)
    return low


def _point(data: bytes, offset: int) -> tuple[int, int]:
    return data.count(b"\n", 0, offset), offset - data.rfind(b"\n", 0, offset) - 1
