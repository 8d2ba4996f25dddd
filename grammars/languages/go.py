"""Go: any comment that touches a declaration is its doc, and a capital exports a name."""

import re

from tree_sitter import Node

from typegloss.grammars.declaration import Variable
from typegloss.grammars.language import Language, Mood
from typegloss.grammars.parsing import parts_of, text_of
from typegloss.grammars.scopes import Scope
from typegloss.grammars.typed_tree import NodeType

_RECEIVER_TYPE = re.compile(r"(\w+)\s*(\[.*\])?\s*,?\s*\)$", re.DOTALL)


class Go(Language):
    name = "go"
    suffixes = (".go",)
    editor_ids = ("go",)
    loader = "tree_sitter_go:language"
    queries = ("go.scm",)
    mood = Mood.NAME_FIRST
    test_files = ("*_test.go",)

    types = {
        NodeType.BLOCK: "block field_declaration_list",
        NodeType.BRANCH: """if_statement expression_switch_statement type_switch_statement
            select_statement expression_case type_case communication_case default_case""",
        NodeType.LOOP: "for_statement",
        NodeType.RETURN: "return_statement",
        NodeType.ASSIGNMENT: "assignment_statement short_var_declaration var_spec",
        NodeType.CALL: "call_expression",
        NodeType.TYPE: "type_identifier qualified_type",
        NodeType.CALLEE: "call_expression.function",
        NodeType.MEMBER: "field_identifier",
        NodeType.STRING: "interpreted_string_literal raw_string_literal rune_literal",
        NodeType.CONSTANT: "int_literal float_literal imaginary_literal true false nil iota",
        NodeType.COMMENT: "comment",
    }
    variadics = {"variadic_parameter_declaration": "..."}

    result_field = "result"
    no_result = re.compile(r"\( ?\)")

    doc_opener = re.compile(r"/[/*]")
    docs_are_marked = False
    pragma = re.compile(
        r"//(?!go:(build|generate))([a-z0-9]+:[a-z0-9]|export |extern |line )|// ?(nolint\b|\+\w+:)"
    )
    directive = re.compile(r"//go:(build|generate)|// ?\+build|// Code generated .* DO NOT EDIT")
    test = re.compile(r"^func (Test|Benchmark|Fuzz|Example)(?![a-z])\w*$")

    def unwrap(self, node: Node) -> Node | None:
        single = node.type in ("type_declaration", "var_declaration") and node.child_count == 2
        return node.child(1) if single else None

    def declares(self, scope: Scope) -> bool:
        return super().declares(scope) and (scope.node.type != "method_elem" or bool(scope.owner))

    def owner(self, scope: Scope) -> str:
        receiver = _RECEIVER_TYPE.search(text_of(scope.part("receiver")))
        return receiver[1] if receiver else super().owner(scope)

    def bases(self, scope: Scope) -> tuple[str, ...]:
        embedded = (part for part in parts_of(scope.part("body")) if part.type == "type_elem")
        return tuple(map(text_of, embedded))

    def fields(self, scope: Scope) -> list[Variable]:
        return [field for field in super().fields(scope) if field.name[0].isupper()]

    def is_private(self, scope: Scope) -> bool:
        return not all(name[0].isupper() for name in (scope.name, self.owner(scope)) if name)
