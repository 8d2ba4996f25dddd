"""Compares two versions of a text, comments and docstrings aside."""

from collections.abc import Iterator
from itertools import pairwise

from tree_sitter import Node

from typegloss.grammars.language import Language
from typegloss.grammars.parsing import Parsed, blanked, difference, text_of
from typegloss.grammars.typed_tree import NodeType


def same_code(language: Language, old: Parsed, new: Parsed) -> bool:
    """Tell whether two versions have the same code.

    Where the code is broken, a mere comment can change how the parser recovers, so it is enough
    that the lines of code are the same.
    """
    if old.data.startswith(b"#!") and not new.data.startswith(b"#!"):
        return False
    if _same_trees(language, old, new):
        return True
    if not (old.root.has_error and new.root.has_error):
        return False
    start, old_end, new_end = difference(old.data, new.data)
    return _code_lines(language, old, start, old_end) == _code_lines(language, new, start, new_end)


def _same_trees(language: Language, old: Parsed, new: Parsed) -> bool:
    pending = [(old.root, new.root)]
    old_directives: list[str] = []  # a comment may move between a node and its child
    new_directives: list[str] = []
    while pending:
        before, after = pending.pop()
        if before.type != after.type:
            return False
        same_text = _bytes(before, old) == _bytes(after, new)
        if same_text and before.descendant_count == after.descendant_count:
            continue
        if language.node_types.get(before.type) is NodeType.STRING and before.is_named:
            return False
        olds = _code_in(language, before, old_directives)
        news = _code_in(language, after, new_directives)
        if len(olds) != len(news) or _loose_text(before, old) != _loose_text(after, new):
            return False
        faults = language.faults(after, new.data)
        if faults and faults - language.faults(before, old.data):
            return False
        pending += zip(olds, news, strict=True)
    return sorted(old_directives) == sorted(new_directives)


def _code_in(language: Language, node: Node, directives: list[str]) -> list[Node]:
    """List the children that are code, and add the comments that are no prose to `directives`."""
    code = []
    for child in language.code_in(node):
        if not language.is_comment(child):
            code.append(child)
        elif not _is_prose(language, child):
            directives.append(text_of(child).rstrip())
    return code


def _is_prose(language: Language, node: Node) -> bool:
    if not language.is_comment(node) or node.has_error or not language.is_harmless(node):
        return False
    text = text_of(node)
    return not (language.pragma.match(text) or language.directive.match(text))


def _loose_text(node: Node, parsed: Parsed) -> list[bytes]:
    """List the words of a node that none of its children covers."""
    start, end = _range(node, parsed)
    edges = [(0, start), *(child.byte_range for child in node.children), (end, 0)]
    return b" ".join(parsed.data[left[1] : right[0]] for left, right in pairwise(edges)).split()


def _bytes(node: Node, parsed: Parsed) -> bytes:
    start, end = _range(node, parsed)
    return parsed.data[start:end]


def _range(node: Node, parsed: Parsed) -> tuple[int, int]:
    return (0, len(parsed.data)) if node == parsed.root else node.byte_range


def _code_lines(language: Language, parsed: Parsed, start: int, end: int) -> list[bytes]:
    """List the lines that are left without the prose that touches a stretch."""
    lines = blanked(parsed.data, _prose_between(language, parsed, start, end)).split(b"\n")
    return [line.rstrip() for line in lines if line.strip()]


def _prose_between(
    language: Language, parsed: Parsed, start: int, end: int
) -> Iterator[tuple[int, int]]:
    pending = [parsed.root]
    while pending:
        node = pending.pop()
        is_string = language.node_types.get(node.type) is NodeType.STRING
        if _is_prose(language, node) or (is_string and language.is_docstring(node, parsed.data)):
            yield node.byte_range
        elif not is_string:
            pending += (c for c in node.children if c.start_byte <= end and start <= c.end_byte)
