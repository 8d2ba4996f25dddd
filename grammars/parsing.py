"""Text to a syntax tree, within limits on size, depth and time."""

import time

from tree_sitter import Language as Grammar
from tree_sitter import Node, Parser, Point, Tree

MAX_BYTES = 8_000_000
MAX_DEPTH = 10_000
_SECONDS = 2.0  # of processor time for any file, and beyond that:
_SECONDS_PER_BYTE = 2e-6
_CHUNK = 512


class Refused(Exception):
    """The text is past a limit, which the message names."""


def parse(data: bytes, grammar: Grammar, old: Tree | None = None) -> Tree:
    """Parse `data`, reusing what an edited `old` tree still has right."""
    if len(data) > MAX_BYTES:
        raise Refused(f"the file is larger than the limit of {MAX_BYTES // 10**6} MB")
    seconds = _SECONDS + _SECONDS_PER_BYTE * len(data)
    reader = _Reader(data, time.thread_time() + seconds)
    parser = Parser(grammar)
    tree = parser.parse(reader, old) if old else parser.parse(reader)
    reader.deadline = None
    if reader.late:
        raise Refused(f"parsing the file takes longer than the limit of {seconds:.0f} seconds")
    if _is_too_deep(tree.root_node):
        raise Refused(f"the code is nested deeper than the limit of {MAX_DEPTH:,} levels")
    return tree


def reparse(data: bytes, old_data: bytes, old: Tree) -> Tree:
    """Parse `data`, given the tree of an earlier version."""
    start = _common_prefix(old_data, data)
    kept = _common_prefix(old_data[start:][::-1], data[start:][::-1])
    old_end, new_end = len(old_data) - kept, len(data) - kept
    edited = old.copy()
    points = _point(data, start), _point(old_data, old_end), _point(data, new_end)
    edited.edit(start, old_end, new_end, *points)
    return parse(data, old.language, edited)


def first_error(node: Node) -> Node | None:
    """Return the first node that the grammar could not place, or that it found missing."""
    if not node.has_error:
        return None
    while not node.is_error and (inner := next((c for c in node.children if c.has_error), None)):
        node = inner
    return node


def text_of(node: Node | None) -> str:
    """Return a node's source text, or "" for no node."""
    return (node.text or b"").decode(errors="replace") if node else ""


def line_of(node: Node | None) -> str:
    """Return a node's source text on one line."""
    return " ".join(text_of(node).split())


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
    level = [root]
    for room in range(MAX_DEPTH, 0, -1):
        level = [kid for node in level if node.descendant_count > room for kid in node.children]
        if not level:
            return False
    return True


def _common_prefix(one: bytes, other: bytes) -> int:
    low, high = 0, min(len(one), len(other))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if one[low:middle] == other[low:middle] else (low, middle - 1)
    return low


def _point(data: bytes, offset: int) -> tuple[int, int]:
    return data.count(b"\n", 0, offset), offset - data.rfind(b"\n", 0, offset) - 1
