"""SQL: queries, views, routines and tables."""

import re

from tree_sitter import Node

from typegloss.grammars.declaration import Variable
from typegloss.grammars.language import Language, Mood
from typegloss.grammars.languages.sql_dialects import standardised
from typegloss.grammars.parsing import field_of, line_of, parts_of, text_of
from typegloss.grammars.scopes import Scope
from typegloss.grammars.typed_tree import NodeType

_RESULT = re.compile(
    r"(?is)\bRETURNS\s+(.+?)\s*(?:\b(?:AS|LANGUAGE|BEGIN|RETURN|DETERMINISTIC|IMMUTABLE|STABLE"
    r"|VOLATILE|STRICT|SECURITY|READS)\b|$)"
)
_DEFAULT = re.compile(r"(?i)\s*(?:\bDEFAULT\b|=)\s*")


class Sql(Language):
    name = "sql"
    suffixes = (".sql",)
    editor_ids = ("sql", "mysql", "pgsql", "plsql", "postgres", "sqlite")
    loader = "tree_sitter_sql:language"
    queries = ("sql.scm",)
    mood = Mood.IMPERATIVE

    types = {
        NodeType.BLOCK: "function_body procedure_body column_definitions",
        NodeType.BRANCH: "where having case",
        NodeType.LOOP: "join group_by order_by",
        NodeType.RETURN: "select returning",
        NodeType.ASSIGNMENT: "assignment",
        NodeType.CALL: "invocation",
        NodeType.MEMBER: "field.name column_definition.name",
        NodeType.TYPE: "column_definition.type",
        NodeType.STRING: "literal",
        NodeType.COMMENT: "comment marginalia",
    }
    no_result = re.compile(r"void|trigger", re.IGNORECASE)

    doc_opener = re.compile(r"--|/\*")
    docs_are_marked = False
    pragma = re.compile(r"/\*[!+]|--\s*(noqa|sqlfluff:)")
    directive = re.compile(r"--\s*(name:|\+goose|\+migrate|migrate:|liquibase|changeset|rollback)")

    def prepare(self, data: bytes) -> bytes:
        return standardised(data)

    def leaf_type(self, node: Node, listed: NodeType | None) -> NodeType | None:
        if node.type.startswith("keyword_"):
            return NodeType.KEYWORD
        if node.type == "literal":
            opener = text_of(node)[:2].lstrip("NnEe")[:1]
            quoted = {'"': NodeType.MEMBER, "'": NodeType.STRING, "$": NodeType.STRING}
            return quoted.get(opener, NodeType.CONSTANT)
        holder = node.parent.parent if node.parent else None
        return NodeType.CALLEE if holder and holder.type == "invocation" else listed

    def declares(self, scope: Scope) -> bool:
        """Leave out statements inside others, also inside one that was not understood."""
        before = scope.node.prev_sibling
        while before and self.is_comment(before):
            before = before.prev_sibling
        return scope.parent is None and not (before and before.is_error)

    def name_node(self, scope: Scope) -> Node | None:
        reference = _child(scope, "object_reference") if "value" in scope.captures else None
        return field_of(reference, "name") if reference else None

    def spell_name(self, scope: Scope) -> str:
        return super().spell_name(scope).strip('"`[]') or "query"

    def parameters(self, scope: Scope) -> list[Node]:
        return parts_of(_child(scope, "function_arguments"))

    def variables(self, node: Node) -> list[Variable]:
        name = next((part for part in parts_of(node) if part.type == "identifier"), None)
        if name is None:
            return []
        type_, *default = _DEFAULT.split(line_of(node).partition(text_of(name))[2].strip(), 1)
        spelled = text_of(name).strip('"`[]@')
        return [Variable(spelled, type_, "".join(default), optional=bool(default))]

    def result_type(self, scope: Scope) -> str:
        stated = _RESULT.search(line_of(scope.value)) if _child(scope, "keyword_returns") else None
        return stated[1] if stated else ""

    def callee(self, call: Node) -> Node | None:
        return call.named_child(0)


def _child(scope: Scope, kind: str) -> Node | None:
    return next((part for part in scope.value.named_children if part.type == kind), None)
