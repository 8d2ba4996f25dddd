"""Compares two syntax trees, comments and docstrings aside."""

from itertools import pairwise

from tree_sitter import Node

from typegloss.grammars.language import Language
from typegloss.grammars.parsing import Parsed, text_of
from typegloss.grammars.typed_tree import NodeType


def same_code(language: Language, old: Parsed, new: Parsed) -> bool:
    """Tell whether two trees have the same nodes, errors included, with the same text."""
    old_data, new_data = old.data, new.data
    if old_data.startswith(b"#!") and not new_data.startswith(b"#!"):
        return False
    pending = [(old.root, new.root)]
    while pending:
        before, after = pending.pop()
        if before.kind_id != after.kind_id:
            return False
        same_text = _bytes(before, old_data) == _bytes(after, new_data)
        if same_text and before.descendant_count == after.descendant_count:
            continue
        if language.node_types.get(before.type) is NodeType.STRING:
            return False
        olds, news = _code_in(language, before), _code_in(language, after)
        if len(olds) != len(news) or not language.is_sound(before, after, new_data):
            return False
        if _loose_text(before, old_data) != _loose_text(after, new_data):
            return False
        pending += zip(olds, news, strict=True)
    return True


def _code_in(language: Language, node: Node) -> list[Node]:
    return [child for child in language.code_in(node) if not _is_prose(language, child)]


def _is_prose(language: Language, node: Node) -> bool:
    if not language.is_comment(node) or node.has_error or not language.is_harmless(node):
        return False
    text = text_of(node)
    return not (language.pragma.match(text) or language.directive.match(text))


def _loose_text(node: Node, data: bytes) -> list[bytes]:
    """List the words of a node that none of its children covers."""
    start, end = node.byte_range if node.parent else (0, len(data))
    edges = [(0, start), *(child.byte_range for child in node.children), (end, 0)]
    return b" ".join(data[left[1] : right[0]] for left, right in pairwise(edges)).split()


def _bytes(node: Node, data: bytes) -> bytes:
    return data[node.start_byte : node.end_byte]
