"""One parsed text, and the questions that can be asked of it."""

import re
from collections.abc import Sequence

import tree_sitter

from typegloss.grammars.attachment import comment_at
from typegloss.grammars.calls import Call, calls_in
from typegloss.grammars.declaration import Declaration, Edit, apply
from typegloss.grammars.facts import describe
from typegloss.grammars.language import Language
from typegloss.grammars.parsing import MAX_BYTES, Parsed, Refused, first_error
from typegloss.grammars.same_code import same_code
from typegloss.grammars.scopes import DECLARED, Scope, scope_around, scopes_in, with_facts
from typegloss.grammars.tree_builder import build
from typegloss.grammars.typed_tree import Node

__all__ = ["MAX_BYTES", "Call", "Refused", "Source"]

_SPACE = re.compile(rb"\s*")


class Source:
    """A text with its syntax tree. It never changes, so threads may share it."""

    def __init__(self, text: str, language: Language, *, _old: "Source | None" = None) -> None:
        self.text = text
        self.language = language
        self.data = text.encode(errors="surrogatepass")
        self._parsed: Parsed = Parsed(self.data, language, _old._parsed if _old else None)
        self._declarations: list[Declaration] | None = None
        self._scopes: dict[Declaration, Scope] = {}
        self._class_bases: dict[str, tuple[str, ...]] = {}
        self._harmless: tuple[Edit, ...] | None = None  # the last edits that kept the code

    @property
    def has_errors(self) -> bool:
        return self._parsed.root.has_error

    @property
    def error_line(self) -> int | None:
        """The line of the first syntax error, from 1."""
        error = first_error(self._parsed.root)
        return error.start_point[0] + 1 if error else None

    def understands(self, declaration: Declaration) -> bool:
        """Tell whether a declaration's facts can be trusted; its body may still have errors."""
        return not self.has_errors or self._scope_of(declaration).has_sound_signature()

    def changed(self, text: str) -> "Source":
        """Parse a new version of the text, reusing the parts that are the same."""
        return self if text == self.text else Source(text, self.language, _old=self)

    def declarations(self) -> list[Declaration]:
        """List every declaration, in source order."""
        if self._declarations is None:
            scopes = filter(self._is_declared, scopes_in(self.language, self._parsed.root))
            self._declarations = [self._describe(scope) for scope in scopes]
        return list(self._declarations)

    def declaration_at(self, offset: int) -> Declaration | None:
        """Find the innermost declaration at an offset, or the one whose doc comment is there."""
        offset = self._nearest_token(offset)
        following = self._past_preamble(offset)
        if following != offset and (below := self._innermost(following)):
            doc = below.comment
            if below.span.start <= offset or (doc and doc.start <= offset):
                return below
        return self._innermost(offset)

    def typed_tree(self, declaration: Declaration) -> Node:
        """Build the tree that the writers read; it is the same with or without a doc comment."""
        return build(self._scope_of(declaration), declaration, self._parsed.data)

    def calls(self, declaration: Declaration) -> list[Call]:
        """List the calls in a declaration, in source order."""
        return calls_in(self.language, self._scope_of(declaration).node, self._parsed.data)

    def keeps_code(self, edits: Sequence[Edit]) -> bool:
        """Tell whether the edits change nothing but comments and docstrings."""
        if tuple(edits) == self._harmless:
            return True
        try:
            new = self.changed(apply(self.data, edits).decode(errors="surrogatepass"))
        except (Refused, ValueError):
            return False
        if kept := same_code(self.language, self._parsed, new._parsed):
            self._harmless = tuple(edits)
        return kept

    def _describe(self, scope: Scope) -> Declaration:
        declaration = describe(scope, self._parsed.data, self._bases_of)
        self._scopes[declaration] = scope
        return declaration

    def _is_declared(self, scope: Scope) -> bool:
        return scope.role in DECLARED and self.language.declares(scope)

    def _innermost(self, offset: int) -> Declaration | None:
        scope = self._scope_at(offset)
        return self._describe(with_facts(scope)) if scope else None

    def _scope_at(self, offset: int) -> Scope | None:
        root = self._parsed.root
        node = root.descendant_for_byte_range(offset, offset + 1)
        scope = scope_around(self.language, root, node) if node else None
        return next(filter(self._is_declared, scope.chain()), None) if scope else None

    def _scope_of(self, declaration: Declaration) -> Scope:
        scope = self._scopes.get(declaration) or self._scope_at(declaration.name_span.start)
        if scope is None:
            raise ValueError(f"{declaration.name} is not declared in this text")
        return scope

    def _bases_of(self, name: str) -> tuple[str, ...]:
        if name not in self._class_bases:
            pattern = rb"(?:class|struct) +(%s)\b" % re.escape(name.encode())
            match = re.search(pattern, self._parsed.data) if name else None
            scope = self._scope_at(match.start(1)) if match else None
            self._class_bases[name] = scope.bases if scope and scope.name == name else ()
        return self._class_bases[name]

    def _nearest_token(self, offset: int) -> int:
        """Move an offset from the margins of its line onto the text; from a blank line that is
        indented as a body would be, onto the line above."""
        data = self._parsed.data
        offset = max(0, min(offset, len(data)))
        start = data.rfind(b"\n", 0, offset) + 1
        end = data.find(b"\n", offset)
        line = data[start : end if end >= 0 else len(data)]
        if line.strip():
            first, last = len(line) - len(line.lstrip()), len(line.rstrip()) - 1
            return start + min(max(offset - start, first), last)
        above = data[data.rfind(b"\n", 0, max(start - 1, 0)) + 1 : start]
        deeper = offset - start > len(above) - len(above.lstrip()) or above.rstrip().endswith(b":")
        if self.language.indented and above.strip() and deeper:
            return start - len(above) + len(above.rstrip()) - 1
        return offset

    def _past_preamble(self, offset: int) -> int:
        """Move an offset past the comments and attributes that it is in."""
        while node := self._preamble_at(offset):
            space = _SPACE.match(self._parsed.data, max(node.end_byte, offset + 1))
            offset = space.end() if space else len(self._parsed.data)
        return offset

    def _preamble_at(self, offset: int) -> tree_sitter.Node | None:
        root = self._parsed.root
        if offset >= len(self._parsed.data):
            return None
        node = root.descendant_for_byte_range(offset, offset + 1)
        while node and self.language.attributes and not self.language.is_attribute(node):
            node = node.parent
        attribute = node if self.language.attributes else None
        return attribute or comment_at(self.language, root, offset)
