"""Decides which comment is a declaration's doc, and where the declaration starts."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from typegloss.grammars.declaration import Span
from typegloss.grammars.language import NEVER, Language
from typegloss.grammars.parsing import text_of
from typegloss.grammars.scopes import Scope

_SPACE = b" \t\r\n\f\v"
_LICENCE = re.compile(
    r"^\W*(copyright\s+(\(c\)|©|\d|the\b|by\b)|\(c\) \d|©|spdx-|(?<=@)license\b"
    r"|licen[sc]ed (under|to)\b)",
    re.IGNORECASE | re.MULTILINE,
)
_ABOUT_ANOTHER = re.compile(
    r"(?m)^[\s/*!#-]*[@\\](file|fileoverview|module|packageDocumentation|typedef|callback"
    r"|mainpage|page|defgroup|addtogroup|import)\b|\A[\s/*!]*[@\\]([{}]|name\b[\s\S]*@\{)"
)
_DESCRIBES_CODE = re.compile(r"[@\\](param|returns?)\b")


def locate(scope: Scope, data: bytes) -> tuple[Span, Span | None]:
    """Return a declaration's span, with its attributes and pragmas, and its doc comment."""
    language = scope.language
    start = (scope.attributes or [scope.outer])[0].start_byte
    end = _trimmed(data, scope.outer.end_byte)
    if language.doc_opener is NEVER:
        return Span(start, end), language.inner_doc(scope)
    above = list(_comments_above(language, scope.root, data, start))
    while above and _is_pragma(language, above[0]) and _touches(data, above[0], start):
        start = above.pop(0).start_byte
    doc = _doc_among(language, above, data, start) or _doc_in_head(scope, data, start)
    return Span(start, end), doc or language.inner_doc(scope)


def _comments_above(language: Language, root: Node, data: bytes, offset: int) -> Iterator[Node]:
    """Yield the comments before an offset, nearest first, up to the previous line of code."""
    while (end := _trimmed(data, offset)) and (node := comment_at(language, root, end - 1)):
        before = _trimmed(data, node.start_byte)
        starts_line = not before or b"\n" in data[before : node.start_byte]
        if not starts_line and b"\n" in data[end:offset] and not data.endswith(b"<?php", 0, before):
            return
        yield node
        offset = node.start_byte


def comment_at(language: Language, root: Node, offset: int) -> Node | None:
    """Return the comment that holds the byte at an offset."""
    node = root.named_descendant_for_byte_range(offset, offset + 1)
    if node and not language.is_comment(node) and "comment" in node.type:
        node = node.parent
    return node if node and language.is_comment(node) else None


def _doc_among(language: Language, above: list[Node], data: bytes, start: int) -> Span | None:
    """Pick the doc from the comments above a declaration, which come nearest first."""
    run: list[Node] = []
    for comment in above:
        text = text_of(comment)
        is_doc = language.doc_opener.match(text) and not language.directive.match(text)
        touches = _touches(data, comment, run[-1].start_byte if run else start)
        if run and not (is_doc and touches and _are_lines(comment, run[-1])):
            break
        if not run and not language.docs_are_marked and not (is_doc and touches):
            return None
        if is_doc:
            run.append(comment)
    if not run:
        return None
    span = Span(run[-1].start_byte, _trimmed(data, run[0].end_byte))
    text = data[span.start : span.end].decode(errors="replace")
    return None if _is_header(text, _touches(data, run[0], start)) else span


def _doc_in_head(scope: Scope, data: bytes, start: int) -> Span | None:
    """Find a doc that stands among the attributes and modifiers."""
    language = scope.language
    end = (scope.name_node or scope.node).start_byte
    if not language.docs_are_marked or data.find(b"/", start, end) < 0:
        return None
    root = scope.root
    for opener in reversed(list(re.finditer(rb"/[*/]", data[start:end]))):
        comment = comment_at(language, root, start + opener.start())
        if comment and language.doc_opener.match(text_of(comment)) and _in_head(scope, comment):
            above = [comment, *_comments_above(language, root, data, comment.start_byte)]
            return _doc_among(language, above, data, comment.end_byte)
    return None


def _in_head(scope: Scope, comment: Node) -> bool:
    parent = comment.parent
    return parent is not None and (
        parent.end_byte >= scope.node.end_byte or parent.type == "modifiers"
    )


def _is_header(text: str, touches: bool) -> bool:
    """Tell a licence, or a comment on the file or on something else, from a doc."""
    if _DESCRIBES_CODE.search(text) and touches and not re.search("@callback|@typedef", text):
        return False
    licence = _LICENCE.search(text)
    opens_with_licence = licence is not None and licence.start() == 0
    return bool(_ABOUT_ANOTHER.search(text) or opens_with_licence or (licence and not touches))


def _is_pragma(language: Language, comment: Node) -> bool:
    return bool(language.pragma.match(text_of(comment)))


def _are_lines(one: Node, other: Node) -> bool:
    """Tell whether two comments can be lines of one; a block comment stands alone."""
    return not any(text_of(comment).startswith(("/*", "=begin")) for comment in (one, other))


def _touches(data: bytes, comment: Node, offset: int) -> bool:
    return data.count(b"\n", _trimmed(data, comment.end_byte), offset) <= 1


def _trimmed(data: bytes, end: int) -> int:
    while end and data[end - 1] in _SPACE:
        end -= 1
    return end
