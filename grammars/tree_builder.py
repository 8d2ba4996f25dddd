"""Builds a declaration's typed tree from its syntax tree."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tree_sitter import Node as Syntax

from typegloss.grammars.declaration import Declaration, Kind
from typegloss.grammars.parsing import parts_of, text_of
from typegloss.grammars.scopes import Scope
from typegloss.grammars.typed_tree import Node, NodeType

MAX_LEAVES = 500
MAX_LEVELS = 32  # deeper nodes hand their children to their parent
_LAST_STATEMENT_LEAVES = 60
_MAX_LEAF_BYTES = 400
_WHOLE = (NodeType.STRING, NodeType.CONSTANT, NodeType.COMMENT)
_PUNCTUATION = frozenset([*"()[]{},;:.`$#\\", "::", "->", "=>", "..."])
_BEFORE_TYPES = ("extends", "implements")
_ACCESS = re.compile(rb"(?:[^.]\.|->|::)\Z")
_WORD = re.compile(r"[\w@$]")


class _Open(NamedTuple):
    """An inner node whose children are being read."""

    type: NodeType
    unread: Iterator[Syntax]
    children: list[Node]


def build(scope: Scope, declaration: Declaration, data: bytes) -> Node:
    """Build the tree of a declaration in the text `data`."""
    return _Builder(scope, declaration, data).build()


class _Builder:
    def __init__(self, scope: Scope, declaration: Declaration, data: bytes) -> None:
        self.scope = scope
        self.language = scope.language
        self.declaration = declaration
        self.data = data
        self.is_type = declaration.kind is Kind.TYPE
        self.variables = {each.name for each in declaration.params + declaration.fields}
        self.body = scope.part("body")
        self.ending_at: dict[int, NodeType] = {}  # types that fields give to their last leaf
        self.annotations: set[int] = set()  # nodes that fields mark as types
        self.annotation_end = 0
        self.count = 0
        self.new_line = False

    def build(self) -> Node:
        top = [*self.scope.attributes, *self._children(self.scope.outer)]
        self._mark_fields(self.scope.outer)
        stack = [_Open(NodeType.DECLARATION, iter(top), [])]
        last = self._last_statement_start()
        while True:
            inner = stack[-1]
            syntax = next(inner.unread, None) if self.count < MAX_LEAVES else None
            if syntax is None:
                stack.pop()
                if not stack:
                    return Node(NodeType.DECLARATION, children=_unchained(inner.children))
                if inner.children is not stack[-1].children:
                    _close(inner, stack[-1].children)
            elif self.count >= MAX_LEAVES - _LAST_STATEMENT_LEAVES and syntax.end_byte <= last:
                self.new_line = True
            elif opened := self._read(syntax, inner.children):
                deep = len(stack) >= MAX_LEVELS
                stack.append(opened._replace(children=inner.children) if deep else opened)

    def _read(self, syntax: Syntax, siblings: list[Node]) -> _Open | None:
        """Add a leaf to its siblings, or open an inner node."""
        type_ = self.language.node_types.get(syntax.type) if syntax.is_named else None
        if type_ is NodeType.TYPE or (self.annotations and syntax.id in self.annotations):
            self.annotation_end = max(self.annotation_end, syntax.end_byte)
        if type_ is NodeType.BLOCK:
            return self._open_block(syntax, siblings)
        if type_ in _WHOLE or type_ is NodeType.IDENTIFIER or not syntax.child_count:
            if leaf := self._leaf(syntax, type_):
                siblings.append(leaf)
            return None
        self._mark_fields(syntax)
        inner = type_ if type_ is not None and type_ < NodeType.NAME else NodeType.EXPRESSION
        return _Open(inner, iter(syntax.children), [])

    def _open_block(self, block: Syntax, siblings: list[Node]) -> _Open | None:
        if self.is_type and self.body and block.start_byte > self.body.start_byte:
            return None
        self.new_line |= self.language.indented
        comments: list[Node] = []
        while self.language.indented and siblings and siblings[-1].type is NodeType.COMMENT:
            comments.insert(0, siblings.pop())
        return _Open(NodeType.BLOCK, iter(self._children(block)), comments)

    def _children(self, syntax: Syntax) -> Sequence[Syntax]:
        children = self.language.code_in(syntax)
        code = [child for child in children if not child.is_extra]
        if len(code) == 1 and self.language.is_filler(code[0]):
            return [child for child in children if child.is_extra]
        return children

    def _mark_fields(self, syntax: Syntax) -> None:
        for field, type_ in self.language.field_types.get(syntax.type, ()):
            if child := syntax.child_by_field_name(field):
                if type_ is NodeType.TYPE:
                    self.annotations.add(child.id)
                else:
                    self.ending_at.setdefault(child.end_byte, type_)

    def _leaf(self, syntax: Syntax, type_: NodeType | None) -> Node | None:
        start, end = syntax.byte_range
        if type_ is NodeType.COMMENT and self._is_doc(syntax):
            return None
        text = self._text(start, end)
        if not text:
            return None
        gap = self._gap(start) if self.count else ""
        self.count += 1
        self.new_line = self.new_line and type_ is NodeType.COMMENT
        return Node(self._leaf_type(syntax, type_, text), text, gap=gap)

    def _leaf_type(self, syntax: Syntax, type_: NodeType | None, text: str) -> NodeType:
        start, end = syntax.byte_range
        name = self.declaration.name_span
        if start < name.end and name.start < end and name.start < name.end:
            return NodeType.NAME
        if not syntax.is_named and end <= self.annotation_end and text.isalpha():
            return NodeType.KEYWORD if text in _BEFORE_TYPES else NodeType.TYPE
        if not syntax.is_named or not (type_ or _WORD.match(text)):
            return NodeType.PUNCTUATION if text in _PUNCTUATION else NodeType.KEYWORD
        marked = self.ending_at.get(end)
        type_ = self.language.leaf_type(syntax, type_)
        if type_ is not None and (type_ in _WHOLE or type_ is NodeType.KEYWORD):
            return type_
        if end <= self.annotation_end:
            return NodeType.TYPE
        is_member = NodeType.MEMBER in (marked, type_) or _ACCESS.search(
            self.data, start - 3, start
        )
        if text.lstrip("@$:") in self.variables and (self.is_type or not is_member):
            return NodeType.PARAMETER
        return marked or (type_ if type_ and type_ >= NodeType.NAME else NodeType.IDENTIFIER)

    def _is_doc(self, comment: Syntax) -> bool:
        """Tell whether a comment may be the doc of this declaration, or of one inside it."""
        own, language = self.declaration.comment, self.language
        return bool(
            self.is_type
            or (own and own.start <= comment.start_byte < own.end)
            or (language.docs_are_marked and language.doc_opener.match(text_of(comment)))
        )

    def _text(self, start: int, end: int) -> str:
        data = self.data[start:end]
        if len(data) > _MAX_LEAF_BYTES:
            data = data[: _MAX_LEAF_BYTES - 3] + data[-3:]
        return data.decode(errors="ignore").strip().replace("\r\n", "\n")

    def _gap(self, start: int) -> str:
        at = start
        while at and self.data[at - 1] in b" \t\f":
            at -= 1
        if self.new_line or self.data[at - 1 : at] == b"\n" or self.data[start] in b"\r\n":
            return "\n"
        return " " if at < start else ""

    def _last_statement_start(self) -> int:
        statements = [] if self.is_type else parts_of(self.body)
        if len(statements) == 1 and statements[0].type == "statement_list":
            statements = parts_of(statements[0])
        return statements[-1].start_byte if statements else 0


def _close(inner: _Open, siblings: list[Node]) -> None:
    """Add a finished node to its siblings, unless it is empty or a mere link in a chain."""
    if len(inner.children) == 1 and inner.type is NodeType.EXPRESSION:
        siblings += inner.children
    elif inner.children:
        siblings.append(Node(inner.type, children=tuple(inner.children)))


def _unchained(children: list[Node]) -> tuple[Node, ...]:
    only = children[0] if len(children) == 1 else None
    return only.children if only and only.children else tuple(children)
