"""Works out which exceptions escape a function."""

import re
from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from tree_sitter import Node, QueryCursor

from typegloss.grammars.declaration import Span, Variable
from typegloss.grammars.language import NEVER
from typegloss.grammars.parsing import field_of, line_of, parts_of, text_of
from typegloss.grammars.scopes import Captures, Scope, type_names
from typegloss.grammars.typed_tree import NodeType

BasesOf = Callable[[str], Sequence[str]]  # of a class that the same file declares

_EXPRESSION = re.compile(
    r"(?P<new>new\s+)?(?P<path>(?:::)?[\w\\$@]+(?:(?:\.|::|->)\w+)*)\s*(?P<call>[({<])?"
)
_SEPARATOR = re.compile(r"\.|::|->|\\")
_EXCEPTION_NAME = re.compile(r"_*[A-Z]\w*(?<=Error)|_*[A-Z]\w*(?<=Exception)")
_CAPITALISED = re.compile(r"[A-Z]")
_RECEIVER = re.compile(r"^(self|cls|this)\.")


@dataclass
class _Handler:
    guarded: Span
    clause: Span
    types: tuple[str, ...]  # none where it catches everything
    alias: str
    conditional: bool
    caught: list[str] = field(default_factory=list)

    @property
    def extent(self) -> Span:
        return Span(min(self.guarded + self.clause), max(self.guarded + self.clause))


def escaping(scope: Scope, params: Sequence[Variable], bases_of: BasesOf) -> tuple[str, ...]:
    """List the exceptions that a function declares, then those that it raises and lets go."""
    names = scope.language.declared_raises(scope)
    if "raise" in scope.facts:
        names += tuple(_Flow(scope, params, bases_of).escaping())
    return tuple(dict.fromkeys(names))


class _Flow:
    """Follows each raise, in source order, out through the handlers around it."""

    def __init__(self, scope: Scope, params: Sequence[Variable], bases_of: BasesOf) -> None:
        self.scope = scope
        self.language = scope.language
        self.params = params
        self.bases_of = bases_of
        self.nests = _nests(_handlers(scope.facts.get("catch", [])))

    def escaping(self) -> Iterator[str]:
        for captures in self.scope.facts["raise"]:
            at = captures["raise"][0].start_byte
            for name in self._raised(captures, at):
                if not self._is_caught(name, at):
                    yield name

    def _raised(self, captures: Captures, at: int) -> list[str]:
        if name := self.language.raised_by(captures):
            return [name]
        if "exception" in captures:
            return self._named_by(captures["exception"][0], at, follow=True)
        return self._raised_again(self._handling(at))

    def _named_by(self, expression: Node, at: int, follow: bool) -> list[str]:
        names: list[str] = []
        for choice in self._choices(expression):
            if not (match := _EXPRESSION.match(line_of(choice))):
                continue
            path = _RECEIVER.sub("", match["path"])
            if name := self._class_in(path, bool(match["new"]), bool(match["call"])):
                names.append(name)
            elif follow and not match["new"]:
                names += self._held_by(path, bool(match["call"]), at)
        return names

    def _choices(self, expression: Node) -> Iterator[Node]:
        """Yield what an expression may come to, through parentheses and conditionals."""
        pending = [expression]
        while pending:
            node = pending.pop()
            parts = parts_of(node)
            if node.type.startswith("parenthesized"):
                pending += parts
            elif self.language.node_types.get(node.type) is NodeType.BRANCH and len(parts) == 3:
                pending += [parts[2], field_of(node, "consequence") or parts[0]]
            else:
                yield node

    def _class_in(self, path: str, new: bool, call: bool) -> str | None:
        """Name the class that a path constructs, or whose factory method it calls."""
        words = _SEPARATOR.split(path)
        if new:
            return {"self": self._owner, "static": self._owner}.get(path, path.partition("$")[0])
        if path in self.language.exception_parents:
            return path
        if len(words) > 1 and _EXCEPTION_NAME.fullmatch(words[-2]) and not _is_error(words[-1]):
            return _without_last(path)
        if self.language.class_name.fullmatch(words[-1]):
            return path
        by_call = call and self.language.class_name is not NEVER
        if by_call and (_CAPITALISED.match(words[-1]) or self.bases_of(words[-1])):
            return path
        if len(words) == 1:
            return path if call and _is_error(path) and path[0].isupper() else None
        is_static = f"{words[-2]}::" in path and _CAPITALISED.match(words[-2])
        is_factory = is_static or self.language.class_name.fullmatch(words[-2])
        return _without_last(path) if is_factory else None

    def _held_by(self, path: str, call: bool, at: int) -> list[str]:
        """Name what a variable holds: a caught exception, one made earlier, or a parameter."""
        variable, _, method = path.partition(".")
        if call != bool(method):
            return []
        if handlers := self._binding(variable, at):
            return self._raised_again(handlers)
        made: list[str] = []
        for value in self._assignments.get(variable, ()):
            if (start := value.start_byte) < at:
                made += self._named_by(value, start, follow=False)
                made += self._raised_again(self._binding(text_of(value), start))
        typed = (param.type for param in self.params if param.name == variable.lstrip("$"))
        return made or [name for name in typed if _is_error(name)]

    def _raised_again(self, handlers: list[_Handler]) -> list[str]:
        """Name what the innermost of some handlers holds."""
        if not handlers:
            return []
        types, caught = handlers[0].types, handlers[0].caught
        if caught and all(self._is_a("", name) for name in types):
            return list(caught)
        by_call = self.language.class_name is not NEVER
        return [name for name in types if not by_call or self._class_in(name, False, False) == name]

    def _binding(self, variable: str, at: int) -> list[_Handler]:
        return [handler for handler in self._handling(at) if handler.alias == variable]

    def _handling(self, at: int) -> list[_Handler]:
        around = (handler for handler in self._near(at) if _holds(handler.clause, at))
        return sorted(around, key=lambda handler: -handler.clause.start)

    def _is_caught(self, name: str, at: int) -> bool:
        guarding = (h for h in self._near(at) if _holds(h.guarded, at) and not h.conditional)
        for handler in sorted(guarding, key=lambda h: (h.guarded.end, h.clause.start)):
            if not handler.types or any(self._is_a(name, base) for base in handler.types):
                handler.caught.append(name)
                return True
        return False

    def _near(self, at: int) -> list[_Handler]:
        """List the handlers of the outermost `try` at an offset, nested ones included."""
        index = bisect(self.nests, at, key=lambda nest: nest[0].extent.start)
        return self.nests[index - 1] if index else []

    def _is_a(self, name: str, base: str) -> bool:
        parents = self.language.exception_parents
        seen: set[str] = set()
        pending = [name]
        while pending:
            name = pending.pop()
            if (last := _last(name)) == _last(base):
                return True
            if name in seen:
                continue
            seen.add(name)
            if parent := parents.get(name) or parents.get(last):
                pending.append(parent)
            elif last not in self.language.exceptions:
                pending += self.bases_of(last) or [self.language.base_exception]
        return False

    @property
    def _owner(self) -> str:
        return self.language.owner(self.scope)

    @cached_property
    def _assignments(self) -> dict[str, list[Node]]:
        captures = QueryCursor(self.language.calls_and_assignments).captures(self.scope.node)
        values: dict[str, list[Node]] = {}
        for node in sorted(captures.get("assignment", []), key=lambda node: node.start_byte):
            if target := field_of(node, "left", "name", "declarator"):
                values.setdefault(text_of(target), []).append(parts_of(node)[-1])
        return values


def _handlers(matches: list[Captures]) -> list[_Handler]:
    """Read the catch clauses."""
    first_clause: dict[int, int] = {}
    handlers: dict[Span, _Handler] = {}
    for captures in matches:
        clause = Span(*captures["catch"][0].byte_range)
        if "guarded" in captures:
            guarded = Span(*captures["guarded"][0].byte_range)
        else:
            statement = captures["try"][0]
            end = first_clause.setdefault(statement.id, clause.start)
            guarded = Span(statement.start_byte, end)
        types = tuple(name for node in captures.get("caught", []) for name in type_names(node))
        alias = text_of(captures["alias"][0]) if "alias" in captures else ""
        handler = _Handler(guarded, clause, types, alias.strip("&* "), "filter" in captures)
        handlers.setdefault(clause, handler)
    return list(handlers.values())


def _nests(handlers: list[_Handler]) -> list[list[_Handler]]:
    """Group the handlers whose statements overlap, in source order."""
    nests: list[list[_Handler]] = []
    end = -1
    for handler in sorted(handlers, key=lambda handler: handler.extent):
        if handler.extent.start >= end:
            nests.append([])
        nests[-1].append(handler)
        end = max(end, handler.extent.end)
    return nests


def _holds(span: Span, at: int) -> bool:
    return span.start <= at < span.end


def _is_error(word: str) -> bool:
    return bool(_EXCEPTION_NAME.fullmatch(word))


def _last(name: str) -> str:
    return _SEPARATOR.split(name)[-1]


def _without_last(path: str) -> str:
    return re.sub(r"(\.|::|->)\w+$", "", path)
