"""Rust: a function "raises" `Error` if it returns a `Result`, and `panic` if it can panic."""

import re
from collections.abc import Mapping

from tree_sitter import Node

from typegloss.grammars.declaration import Span
from typegloss.grammars.language import Language
from typegloss.grammars.parsing import field_of, parts_of, text_of
from typegloss.grammars.scopes import Scope, type_names
from typegloss.grammars.typed_tree import NodeType

_RESULT = re.compile(r"(\w+::)*\w*Result\b")
_DOC_ATTRIBUTE = re.compile(r"#!?\[\s*(cfg_attr\(.*)?\bdoc\s*=|/[/*]!", re.DOTALL)
_EXPORTED = re.compile(r"\bpub\b(?! ?\()")
_HIDDEN = re.compile(r"\bdoc\(hidden\)")


class Rust(Language):
    name = "rust"
    suffixes = (".rs",)
    editor_ids = ("rust",)
    loader = "tree_sitter_rust:language"
    queries = ("rust.scm",)
    test_files = ("tests.rs",)

    types = {
        NodeType.BLOCK: """block declaration_list field_declaration_list enum_variant_list
            match_block""",
        NodeType.BRANCH: "if_expression else_clause match_expression match_arm",
        NodeType.LOOP: "for_expression while_expression loop_expression",
        NodeType.RETURN: "return_expression",
        NodeType.THROW: "try_expression",
        NodeType.ASSIGNMENT: "let_declaration assignment_expression compound_assignment_expr",
        NodeType.CALL: "call_expression macro_invocation",
        NodeType.TYPE: "type_identifier primitive_type scoped_type_identifier lifetime",
        NodeType.CALLEE: """call_expression.function generic_function.function
            macro_invocation.macro""",
        NodeType.MEMBER: "field_identifier",
        NodeType.STRING: "string_literal raw_string_literal char_literal",
        NodeType.CONSTANT: "integer_literal float_literal boolean_literal",
        NodeType.COMMENT: "line_comment block_comment",
        NodeType.KEYWORD: "mutable_specifier crate super",
    }
    attributes = frozenset({"attribute_item"})

    no_result = re.compile(r"!|\( ?\)")
    no_value = re.compile(r"\{(.*;)?\s*\}", re.DOTALL)

    doc_opener = re.compile(r"///(?!/)|/\*\*(?![*/])")
    test = re.compile(r"#\[(\w+::)*(test|bench|rstest|cfg\(test\))[](]")
    unsafe = re.compile(r"\bunsafe\b(?!\()")

    def inner_doc(self, scope: Scope) -> Span | None:
        body = scope.part("body")
        first = [body.named_child(0)] if body and body.named_child_count else []
        for node in [*scope.attributes, *first]:
            if node.is_extra or "attribute" in node.type:
                text = text_of(node).rstrip()
                if _DOC_ATTRIBUTE.match(text):
                    return Span(node.start_byte, node.start_byte + len(text.encode()))
        return None

    def spell_name(self, scope: Scope) -> str:
        if scope.role == "owner":
            return "".join(type_names(scope.name_node)[-1:]).rpartition("::")[2]
        return super().spell_name(scope)

    def parameters(self, scope: Scope) -> list[Node]:
        return [
            node
            for node in super().parameters(scope)
            if node.type not in ("self_parameter", "attribute_item")
            and text_of(field_of(node, "pattern")) != "self"
        ]

    def type_params(self, scope: Scope) -> list[str]:
        entries = parts_of(scope.part("type_parameters"))
        names = (text_of(field_of(entry, "name")) for entry in entries)
        return [name for name in names if name and not name.startswith("'")]

    def declared_raises(self, scope: Scope) -> tuple[str, ...]:
        return ("Error",) if _RESULT.match(self.result_type(scope)) else ()

    def raised_by(self, captures: Mapping[str, list[Node]]) -> str | None:
        return "panic"

    def is_private(self, scope: Scope) -> bool:
        in_trait = scope.owner is not None and scope.owner.role == "type"
        visible = scope.role == "owner" or in_trait or self.is_override(scope)
        return bool(_HIDDEN.search(scope.head)) or not (visible or _EXPORTED.search(scope.head))

    def is_test(self, scope: Scope) -> bool:
        modules = (node for node in scope.surroundings() if node.type == "mod_item")
        marks = (text_of(module.prev_named_sibling)[:20] for module in modules)
        return super().is_test(scope) or any(map(self.test.match, marks))

    def is_override(self, scope: Scope) -> bool:
        return scope.owner is not None and scope.owner.role == "owner" and bool(scope.owner.bases)
