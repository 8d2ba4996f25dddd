"""What a language tells the shared code: a query, a table of node types, and a few hooks."""

import re
from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import cached_property
from importlib import import_module, resources

from tree_sitter import Language as Grammar
from tree_sitter import Node, Query

from typegloss.grammars.declaration import Kind, Span, Variable
from typegloss.grammars.parsing import field_of, line_of, parts_of, text_of
from typegloss.grammars.scopes import Scope, type_names
from typegloss.grammars.typed_tree import NodeType
from typegloss.grammars.variables import read_variables

NEVER = re.compile(r"(?!)")
_STATEMENT = re.compile(r"[;{}]")


class Mood(StrEnum):
    """How a summary begins by convention."""

    IMPERATIVE = "imperative"
    THIRD_PERSON = "third person"
    NAME_FIRST = "name first"


class Language:
    """The defaults suit a language with braces and `/** ... */` comments."""

    name: str
    suffixes: tuple[str, ...]
    editor_ids: tuple[str, ...]
    loader: str  # "module:function", giving the tree-sitter grammar
    queries: tuple[str, ...]  # the .scm files beside the language's module
    mood = Mood.THIRD_PERSON
    test_files: tuple[str, ...] = ()  # patterns of file names

    # Node kinds, or `kind.field`, by their type. Other inner nodes are expressions, and other
    # leaves are identifiers, keywords or punctuation.
    types: Mapping[NodeType, str]
    wrappers: frozenset[str] = frozenset()  # kinds that put a prefix on their last child
    attributes: frozenset[str] = frozenset()  # kinds that belong to their next sibling
    variadics: Mapping[str, str] = {}  # kinds, with the prefix that they stand for
    has_macros = False  # whether unknown words may stand before a declaration's name
    indented = False  # whether blocks are made by indentation

    result_field = "return_type"
    no_result = re.compile(r"void")  # the result types that give the caller nothing
    no_value = NEVER  # what `return` may give without giving a result

    # Each built-in exception, with its direct subclasses.
    exceptions: Mapping[str, str] = {}
    base_exception = ""  # what any other exception is taken to extend
    class_name = NEVER  # what is taken for a class where `Name(...)` makes an object without `new`

    doc_opener = re.compile(r"/\*\*(?![*/])")
    docs_are_marked = True  # if not, any comment that touches the declaration is its doc
    pragma = NEVER  # comments that tools read, and that belong to the declaration below
    directive = NEVER  # comments that tools read, and that belong to the file or a region

    # Each is searched for in a declaration's attributes and modifiers, followed by its name.
    private = re.compile(r"\bprivate\b")
    test = NEVER
    override = NEVER
    overload = NEVER
    unsafe = NEVER

    def __repr__(self) -> str:
        return f"<language {self.name}>"

    @cached_property
    def grammar(self) -> Grammar:
        module, function = self.loader.split(":")
        return Grammar(getattr(import_module(module), function)())

    @cached_property
    def query(self) -> Query:
        folder = resources.files("typegloss.grammars.languages")
        texts = ((folder / name).read_text("utf-8") for name in self.queries)
        return Query(self.grammar, "\n".join(texts))

    @cached_property
    def node_types(self) -> dict[str, NodeType]:
        return {kind: type_ for type_, kinds in self.types.items() for kind in kinds.split()}

    @cached_property
    def field_types(self) -> dict[str, list[tuple[str, NodeType]]]:
        """For each node kind, the fields that give their child a type."""
        fields: dict[str, list[tuple[str, NodeType]]] = {}
        for key, type_ in self.node_types.items():
            kind, _, field = key.partition(".")
            if field:
                fields.setdefault(kind, []).append((field, type_))
        return fields

    @cached_property
    def calls_and_assignments(self) -> Query:
        patterns = (
            f"({kind}) @{type_.name.lower()}"
            for type_ in (NodeType.CALL, NodeType.ASSIGNMENT)
            for kind in self.types[type_].split()
        )
        return Query(self.grammar, " ".join(patterns))

    @cached_property
    def exception_parents(self) -> dict[str, str]:
        return {kid: base for base, kids in self.exceptions.items() for kid in kids.split()}

    def is_comment(self, node: Node) -> bool:
        return self.node_types.get(node.type) is NodeType.COMMENT

    # Hooks on the text.

    def prepare(self, data: bytes) -> bytes:
        """Return the text to parse, with what misleads the grammar blanked byte for byte."""
        return data

    def unwrap(self, node: Node) -> Node | None:
        """Return the child that a wrapper puts its prefix on, or None for any other node."""
        parts = parts_of(node) if node.type in self.wrappers else []
        return parts[-1] if parts else None

    def is_attribute(self, node: Node) -> bool:
        return node.type in self.attributes

    def is_harmless(self, comment: Node) -> bool:
        """Tell whether the compiler, like the grammar, would pass over a comment."""
        return True

    def inner_doc(self, scope: Scope) -> Span | None:
        """Find a doc that is not a comment above the declaration."""
        return None

    def code_in(self, node: Node) -> Sequence[Node]:
        """Return a node's children, without those that are documentation but no comment."""
        return node.children

    def is_filler(self, node: Node) -> bool:
        """Tell whether a block's only statement stands there for want of any other."""
        return False

    def leaf_type(self, node: Node, listed: NodeType | None) -> NodeType | None:
        """Give a named leaf its type, where the one listed for its kind does not settle it."""
        return listed

    def faults(self, node: Node, data: bytes) -> set[str]:
        """Name the faults among a node's children that the grammar lets pass."""
        return set()

    def is_docstring(self, node: Node, data: bytes) -> bool:
        """Tell whether a string is a well-placed doc, however broken the code after it is."""
        return False

    # Hooks on a declaration.

    def declares(self, scope: Scope) -> bool:
        """Tell whether what the query matched can really carry a comment."""
        return bool(scope.name) and not (scope.node.is_error and _STATEMENT.search(scope.head))

    def name_node(self, scope: Scope) -> Node | None:
        return scope.part("name")

    def spell_name(self, scope: Scope) -> str:
        return line_of(scope.name_node)

    def kind(self, scope: Scope) -> Kind:
        kind = Kind(scope.role)
        return Kind.METHOD if kind is Kind.FUNCTION and self.owner(scope) else kind

    def owner(self, scope: Scope) -> str:
        return scope.owner.name if scope.owner else ""

    def bases(self, scope: Scope) -> tuple[str, ...]:
        clauses = scope.captures.get("bases", [])
        return tuple(name for clause in clauses for name in type_names(clause))

    def variables(self, node: Node) -> list[Variable]:
        """Read one entry of a parameter list, or one declaration of fields."""
        return read_variables(node, self.variadics)

    def parameters(self, scope: Scope) -> list[Node]:
        """List the entries of the parameter list, without the receiver."""
        return parts_of(scope.part("parameters"))

    def is_field(self, scope: Scope, node: Node) -> bool:
        """Tell whether a `@field` match declares data that users of the type see."""
        return True

    def fields(self, scope: Scope) -> list[Variable]:
        nodes = (captures["field"][0] for captures in scope.facts.get("field", ()))
        visible = (node for node in nodes if self.is_field(scope, node))
        return [variable for node in visible for variable in self.variables(node)]

    def type_params(self, scope: Scope) -> list[str]:
        entries = parts_of(scope.part("type_parameters"))
        return [variable.name for entry in entries for variable in self.variables(entry)]

    def result_type(self, scope: Scope) -> str:
        return line_of(scope.part(self.result_field)).removeprefix(":").strip()

    def returns(self, scope: Scope, result_type: str) -> bool:
        if result_type and "yield" not in scope.facts:
            return not self.no_result.fullmatch(result_type)
        values = (captures["return"][0] for captures in scope.facts.get("return", ()))
        return any(
            not (value.is_extra or self.no_value.fullmatch(text_of(value))) for value in values
        )

    def declared_raises(self, scope: Scope) -> tuple[str, ...]:
        """List the exceptions that the signature names."""
        return ()

    def raised_by(self, captures: Mapping[str, list[Node]]) -> str | None:
        """Name what a `@raise` match raises, where that is not read from its `@exception`."""
        return None

    def callee(self, call: Node) -> Node | None:
        return field_of(call, "function", "method", "name", "constructor", "type", "macro")

    def is_private(self, scope: Scope) -> bool:
        return bool(self.private.search(f"{scope.head} {scope.name}"))

    def is_test(self, scope: Scope) -> bool:
        return bool(self.test.search(f"{scope.head} {scope.name}"))

    def is_override(self, scope: Scope) -> bool:
        return bool(self.override.search(scope.head))

    def is_overload(self, scope: Scope) -> bool:
        return bool(self.overload.search(scope.head))
