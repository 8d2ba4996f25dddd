"""Runs a language's query, and sorts what it captures into nested scopes."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile
from typing import TYPE_CHECKING

from tree_sitter import Node, QueryCursor

from typegloss.grammars.declaration import Kind
from typegloss.grammars.parsing import ancestors_of, first_error, text_of

if TYPE_CHECKING:
    from typegloss.grammars.language import Language

Captures = dict[str, list[Node]]

# Each pattern has one of these captures. An `owner` holds members but takes no comment,
# and a `closure` is a function with no name.
DECLARED = frozenset(kind.value for kind in Kind)
_SCOPES = DECLARED | {"owner", "closure"}
_FACTS = frozenset({"field", "return", "yield", "raise", "catch"})
_ROLES = _SCOPES | _FACTS
_FIELD_DEPTH = 5
_COMMENT = re.compile(r"/\*[\s\S]*?\*/|(//|#).*")
_NOT_A_TYPE = re.compile(
    r"\w+ ?= ?\S+|'\w+|\b(extends|implements|throws|virtual|public|protected|private)\b"
)
_LITERAL_OR_COMMENT = re.compile(r"""(["'])(?:\\.|[^\\\n])*?\1|/\*[\s\S]*?\*/|//.*""")


class Scope:
    """A declaration, owner or closure, with the facts found directly inside it."""

    def __init__(
        self, language: "Language", role: str, captures: Captures, parent: "Scope | None"
    ) -> None:
        self.language = language
        self.role = role
        self.captures = captures
        self.parent = parent
        self.node = captures[role][0]
        self.value = captures.get("value", captures[role])[0]  # the function bound to a name
        self.root: Node = parent.root if parent else [self.node, *ancestors_of(self.node)][-1]
        self.local: bool = parent is not None and (parent.local or not parent.holds_members)
        self.facts: dict[str, list[Captures]] = {}

    def part(self, name: str) -> Node | None:
        """Return the node captured under this name, or else the one in the field of that name."""
        if name in self.captures:
            return self.captures[name][0]
        return self.value.child_by_field_name(name)

    @property
    def holds_members(self) -> bool:
        return self.role in ("type", "owner")

    @cached_property
    def name_node(self) -> Node | None:
        return self.language.name_node(self)

    @cached_property
    def name(self) -> str:
        return self.language.spell_name(self)

    @cached_property
    def bases(self) -> tuple[str, ...]:
        return self.language.bases(self)

    @cached_property
    def owner(self) -> "Scope | None":
        return self.parent if self.parent and self.parent.holds_members else None

    @cached_property
    def outer(self) -> Node:
        """The node with all that wraps it, such as `export` or `template <...>`."""
        node = self.node
        while (parent := node.parent) and self.language.unwrap(parent) == node:
            node = parent
        return node

    @cached_property
    def attributes(self) -> list[Node]:
        """The attributes that stand before the declaration as its siblings."""
        found: list[Node] = []
        node = self.outer.prev_named_sibling if self.language.attributes else None
        while node and (node.is_extra or self.language.is_attribute(node)):
            if not node.is_extra:
                found.append(node)
            node = node.prev_named_sibling
        return found[::-1]

    @cached_property
    def head(self) -> str:
        """The attributes and modifiers before the name, without strings and comments."""
        end = (self.name_node or self.node).start_byte
        words = [text_of(attribute) for attribute in self.attributes]
        words += _texts_before(self.outer, end)
        return _LITERAL_OR_COMMENT.sub("", " ".join(words))

    @cached_property
    def is_private(self) -> bool:
        return self.language.is_private(self)

    @cached_property
    def is_test(self) -> bool:
        return self.language.is_test(self)

    def surroundings(self) -> Iterator[Node]:
        """Yield the nodes between this scope and the one around it, innermost first."""
        limit = self.parent.node if self.parent else None
        return takewhile(lambda node: node != limit, ancestors_of(self.node))

    def has_sound_signature(self) -> bool:
        """Tell whether all up to the body parses, and the declaration is no part of an error."""
        if self.node.is_error:
            return not any(part.has_error for part in self.captures["parameters"])
        parent = self.outer.parent
        start = (self.name_node or self.node).start_byte if self.language.has_macros else 0
        error = first_error(self.outer, start)
        last = self.part("body") if self.holds_members else self.part("parameters")
        last = last or self.part("body") or self.node
        end = last.start_byte if last == self.part("body") else last.end_byte
        in_signature = error is not None and error.start_byte < end
        return not in_signature and not (parent and parent.is_error and self.node.has_error)

    def chain(self) -> Iterator["Scope"]:
        """Yield this scope and those around it, innermost first."""
        scope: Scope | None = self
        while scope:
            yield scope
            scope = scope.parent


def scopes_in(language: "Language", node: Node, parent: Scope | None = None) -> list[Scope]:
    """List the scopes in a node, itself included, in source order and with their facts."""
    return _nest(language, QueryCursor(language.query), node, parent)


def with_facts(scope: Scope) -> Scope:
    """Find the facts of a scope from `scopes_around`; of a type, without reading its methods."""
    cursor = QueryCursor(scope.language.query)
    if scope.holds_members:
        cursor.set_max_start_depth(_FIELD_DEPTH)
    return _nest(scope.language, cursor, scope.node, scope.parent)[0]


def scope_around(language: "Language", root: Node, inner: Node) -> Scope | None:
    """Find the innermost scope around a node, with its parents but not its facts."""
    cursor = QueryCursor(language.query)
    cursor.set_max_start_depth(0)
    scope: Scope | None = None
    for node in _path(language, root, inner):
        for role, captures in _matches(cursor, node):
            if role in _SCOPES and not _repeats(scope, captures[role][0]):
                scope = Scope(language, role, captures, scope)
    return scope


def _nest(
    language: "Language", cursor: QueryCursor, top: Node, parent: Scope | None
) -> list[Scope]:
    scopes: list[Scope] = []
    opened: list[Scope] = []
    for role, captures in _matches(cursor, top):
        node = captures[role][0]
        while opened and opened[-1].node.end_byte <= node.start_byte:
            opened.pop()
        around = opened[-1] if opened else None
        if role in _FACTS:
            if around:
                around.facts.setdefault(role, []).append(captures)
        elif not _repeats(around, node):
            scopes.append(Scope(language, role, captures, around or parent))
            opened.append(scopes[-1])
    return scopes


def _matches(cursor: QueryCursor, node: Node) -> list[tuple[str, Captures]]:
    """Sort the matches outside in; on one node, facts come first, then the earlier pattern."""
    found = []
    for pattern, captures in cursor.matches(node):
        for role in _ROLES.intersection(captures):
            main = captures[role][0]
            place = (main.start_byte, -main.end_byte, role in _SCOPES, -main.descendant_count)
            found.append(((*place, pattern), role, captures))
    found.sort(key=lambda match: match[0])
    return [(role, captures) for _, role, captures in found]


def _repeats(scope: Scope | None, node: Node) -> bool:
    return scope is not None and node in (scope.node, scope.value)


def _path(language: "Language", root: Node, inner: Node) -> Iterator[Node]:
    """Yield the nodes down to `inner`; from a decorator or `export`, down to what it wraps."""
    node: Node | None = root
    while node:
        yield node
        child = None if node == inner else node.child_with_descendant(inner)
        wrapped = language.unwrap(node)
        if wrapped and wrapped != child:
            inner = child = wrapped
        node = child


def _texts_before(node: Node, end: int) -> Iterator[str]:
    around: Node | None = node
    while around:
        children, around = around.children, None
        for child in children:
            if child.end_byte > end:
                around = child
                break
            if not child.is_extra:
                yield text_of(child)


def type_names(node: Node | None) -> tuple[str, ...]:
    """List the types in a clause such as `extends A<T>, B`, without their arguments."""
    text = _COMMENT.sub("", text_of(node)).strip().removeprefix("(").removeprefix("< ")
    while (shorter := re.sub(r"<[^<>]*>|\[[^][]*\]|\([^()]*\)", "", text)) != text:
        text = shorter
    text = _NOT_A_TYPE.sub("", text)
    return tuple(re.findall(r"[\w\\$]+(?:(?:\.|::)\w+)*", text))
