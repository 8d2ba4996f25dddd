"""JavaScript with JSX, and TypeScript and TSX, whose grammars extend it."""

import re

from tree_sitter import Node

from typegloss.grammars.declaration import Kind, Variable
from typegloss.grammars.language import Language
from typegloss.grammars.parsing import field_of, parts_of, text_of
from typegloss.grammars.scopes import Scope
from typegloss.grammars.typed_tree import NodeType

_FUNCTIONS = ("arrow_function", "function_expression", "generator_function")
_PASSED_ALONG = ("arguments", "array", "jsx_expression")
_HIDDEN_FIELD = re.compile(r"(private|protected)\b")


class JavaScript(Language):
    name = "javascript"
    suffixes: tuple[str, ...] = (".js", ".mjs", ".cjs", ".jsx")
    editor_ids: tuple[str, ...] = ("javascript", "javascriptreact", "javascript.jsx", "jsx")
    loader = "tree_sitter_javascript:language"
    queries = ("ecmascript.scm", "javascript.scm")
    test_files = ("*.test.*", "*.spec.*")

    types = {
        NodeType.BLOCK: "statement_block class_body interface_body enum_body switch_body",
        NodeType.BRANCH: """if_statement else_clause ternary_expression switch_statement
            switch_case switch_default try_statement catch_clause finally_clause""",
        NodeType.LOOP: "for_statement for_in_statement while_statement do_statement",
        NodeType.RETURN: "return_statement yield_expression",
        NodeType.THROW: "throw_statement",
        NodeType.ASSIGNMENT: """assignment_expression augmented_assignment_expression
            variable_declarator""",
        NodeType.CALL: "call_expression new_expression",
        NodeType.TYPE: "type_identifier predefined_type class_heritage",
        NodeType.CALLEE: "call_expression.function new_expression.constructor",
        NodeType.MEMBER: "property_identifier private_property_identifier",
        NodeType.STRING: "string template_string regex jsx_text",
        NodeType.CONSTANT: "number true false null undefined",
        NodeType.COMMENT: "comment",
    }
    wrappers = frozenset({"export_statement", "expression_statement", "ambient_declaration"})
    attributes = frozenset({"decorator"})
    variadics = {"rest_pattern": "..."}

    no_result = re.compile(r"(Promise(Like)?< ?)?(void|never|undefined)( ?>)?|asserts .*")
    no_value = re.compile(r"undefined|void\b.*", re.DOTALL)

    pragma = re.compile(
        r"/[/*]\s*(eslint-disable-next-line|@ts-(ignore|expect-error)|prettier-ignore"
        r"|(biome|deno-lint)-ignore|(istanbul|c8|v8) ignore next|[@#]__NO_SIDE_EFFECTS__)"
    )
    directive = re.compile(r"/\*\*\s*@(jsx\w*|flow|jest-environment|ts-nocheck)\b|/// *<")
    private = re.compile(r"\bprivate\b| [#_]\S*$")
    override = re.compile(r"\boverride\b")

    def unwrap(self, node: Node) -> Node | None:
        if node.type in ("lexical_declaration", "variable_declaration"):
            return node.named_child(0) if len(parts_of(node)) == 1 else None
        return super().unwrap(node)

    def name_node(self, scope: Scope) -> Node | None:
        name = super().name_node(scope)
        if text_of(name) in ("default", "exports"):
            return scope.value.child_by_field_name("name") or name
        return name

    def spell_name(self, scope: Scope) -> str:
        return super().spell_name(scope).strip("'\"")

    def kind(self, scope: Scope) -> Kind:
        if scope.owner and scope.name == "constructor":
            return Kind.CONSTRUCTOR
        is_accessor = scope.role == "method" and scope.head.split()[-1:] in (["get"], ["set"])
        return Kind.PROPERTY if is_accessor else super().kind(scope)

    def owner(self, scope: Scope) -> str:
        prototype = re.search(r"(\w+) \. prototype \.$|(\w+)\.prototype \.$", scope.head)
        return (prototype[1] or prototype[2]) if prototype else super().owner(scope)

    def parameters(self, scope: Scope) -> list[Node]:
        if only := scope.part("parameter"):
            return [only]
        entries = super().parameters(scope)
        return [node for node in entries if text_of(field_of(node, "pattern")) != "this"]

    def is_field(self, scope: Scope, node: Node) -> bool:
        value = node.child_by_field_name("value")
        hidden = any(_HIDDEN_FIELD.fullmatch(text_of(part)) for part in parts_of(node)[:-1])
        return not hidden and not (value and value.type in _FUNCTIONS)

    def fields(self, scope: Scope) -> list[Variable]:
        return [field for field in super().fields(scope) if field.name[0] not in "#_"]

    def is_private(self, scope: Scope) -> bool:
        passed_along = any(node.type in _PASSED_ALONG for node in scope.surroundings())
        return passed_along or super().is_private(scope)


class TypeScript(JavaScript):
    name = "typescript"
    suffixes: tuple[str, ...] = (".ts", ".mts", ".cts")
    editor_ids: tuple[str, ...] = ("typescript",)
    loader = "tree_sitter_typescript:language_typescript"
    queries = ("ecmascript.scm", "typescript.scm")

    def declares(self, scope: Scope) -> bool:
        """Leave out the methods of a type that is spelled out inside a signature."""
        if scope.node.type == "method_signature":
            return scope.owner is not None and scope.node.parent == scope.owner.part("body")
        return super().declares(scope)

    def is_overload(self, scope: Scope) -> bool:
        """Tell a signature from the implementation, or last signature, that follows it."""
        if scope.node.type not in ("function_signature", "method_signature"):
            return False
        following = scope.outer.next_named_sibling
        while following and (following.is_extra or self.is_attribute(following)):
            following = following.next_named_sibling
        while following and (wrapped := self.unwrap(following)):
            following = wrapped
        return following is not None and text_of(field_of(following, "name")) == scope.name


class Tsx(TypeScript):
    name = "tsx"
    suffixes = (".tsx",)
    editor_ids = ("typescriptreact", "typescript.tsx", "tsx")
    loader = "tree_sitter_typescript:language_tsx"
