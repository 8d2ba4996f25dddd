"""C and C++: names and result types are read out of declarators."""

import re
from bisect import bisect
from dataclasses import replace
from functools import lru_cache

from tree_sitter import Node

from typegloss.grammars.declaration import Kind, Span, Variable
from typegloss.grammars.language import Language, Mood
from typegloss.grammars.parsing import blanked, field_of, line_of, parts_of, text_of
from typegloss.grammars.scopes import Scope, type_names
from typegloss.grammars.typed_tree import NodeType
from typegloss.grammars.variables import path_to_name

# Macros that the grammar would take for names, and braces that only C++ sees.
_MISLEADING = re.compile(
    rb"""(?mx)
    ^[ \t]*\#[ \t]*if.*__cplusplus.*\n\s*(?P<a>extern[ ]"C"\s*\{|\}).*\n\s*\#[ \t]*endif
    | \b(?:class|struct)[ ](?P<b>[A-Z][A-Z0-9_]+)[ ](?!final\b)\w+\s*(?:final\s*)?[:{]
    | ^[ \t]*(?P<c>Q_OBJECT|Q_GADGET|\w+_(?:BEGIN|END)_(?:DECLS|NAMESPACE\w*))[ \t]*\r?$
    | \b(?:public|protected|private)[ ](?P<d>slots|Q_SLOTS):
    """
)
_BRACED_DEFAULT = re.compile(rb"(?<== )\{[^{}\n]*\}(?=\s*[,)])")  # the grammar wants a type first
_MACRO_PREFIX = re.compile(r"(\w+ )*[A-Z_][A-Z0-9_]+( \w+)*")
_SPECIFIER = re.compile(r"\b(static|inline|extern|virtual|constexpr|explicit|friend)\b ?")
_TRAILING_DOC = re.compile(r"(///|//!|/\*\*|/\*!)<")
_TYPES = {
    NodeType.BLOCK: "compound_statement field_declaration_list enumerator_list",
    NodeType.BRANCH: """if_statement else_clause conditional_expression switch_statement
        case_statement try_statement catch_clause preproc_if preproc_ifdef preproc_else""",
    NodeType.LOOP: "for_statement for_range_loop while_statement do_statement",
    NodeType.RETURN: "return_statement co_return_statement co_yield_statement",
    NodeType.THROW: "throw_statement",
    NodeType.ASSIGNMENT: "assignment_expression init_declarator",
    NodeType.CALL: "call_expression",
    NodeType.TYPE: "type_identifier primitive_type sized_type_specifier auto",
    NodeType.CALLEE: "call_expression.function template_function.name",
    NodeType.MEMBER: "field_identifier",
    NodeType.STRING: "string_literal raw_string_literal char_literal system_lib_string",
    NodeType.CONSTANT: "number_literal true false null",
    NodeType.COMMENT: "comment",
}


class C(Language):
    name = "c"
    suffixes: tuple[str, ...] = (".c",)
    editor_ids: tuple[str, ...] = ("c",)
    loader = "tree_sitter_c:language"
    queries: tuple[str, ...] = ("c.scm",)
    mood = Mood.IMPERATIVE
    test_files = ("test_*", "*_test.*", "*_unittest.*")

    types = _TYPES
    wrappers = frozenset({"linkage_specification", "template_declaration", "friend_declaration"})
    attributes = frozenset({"declaration", "field_declaration", "expression_statement", "ERROR"})
    variadics = {"variadic_parameter_declaration": "..."}
    has_macros = True

    no_result = re.compile(r"(\w+ )*(void|VOID)( \w+)*")
    doc_opener = re.compile(r"(/\*\*(?![*/])|/\*!|///(?!/)|//!)(?!<)")
    pragma = re.compile(r"/[/*]\s*(NOLINTNEXTLINE|cppcheck-suppress|coverity\[)")
    private = re.compile(r"\bstatic\b(?!.*inline)|^(?!.*operator).* _\w+$")

    def prepare(self, data: bytes) -> bytes:
        return blanked(data, (m.span(m.lastindex or 0) for m in _MISLEADING.finditer(data)))

    def unwrap(self, node: Node) -> Node | None:
        if node.type in ("declaration", "field_declaration"):
            type_ = node.child_by_field_name("type")
            return type_ if type_ and type_.child_by_field_name("body") else None
        return super().unwrap(node)

    def is_attribute(self, node: Node) -> bool:
        """Recognise a signature's first words, which a macro made the grammar split off."""
        following = node.next_sibling if node.has_error and super().is_attribute(node) else None
        touches = following is not None and following.start_point[0] <= node.end_point[0] + 1
        return touches and bool(_MACRO_PREFIX.fullmatch(line_of(node)))

    def inner_doc(self, scope: Scope) -> Span | None:
        after = scope.outer.next_sibling
        after = after.next_sibling if after and after.type == ";" else after
        text = text_of(after).rstrip() if after and after.is_extra else ""
        if after and _TRAILING_DOC.match(text):
            return Span(after.start_byte, after.start_byte + len(text.encode()))
        return None

    def declares(self, scope: Scope) -> bool:
        """Leave out pointers to functions, objects made with arguments, and uses of macros."""
        if scope.role == "type" or "value" in scope.captures:
            return bool(scope.name)
        if not scope.name or not _is_function(scope.node):
            return False
        if scope.parent and not scope.owner and scope.part("body") is None:
            return False
        special = scope.name.startswith(("~", "operator")) or self.kind(scope) is Kind.CONSTRUCTOR
        return special or scope.part("type") is not None

    def name_node(self, scope: Scope) -> Node | None:
        if scope.node.child_by_field_name("declarator") is None or "name" in scope.captures:
            return scope.part("name")
        name = _declarators(scope.node)[-1]
        while name.type != "operator_cast" and (inner := name.child_by_field_name("name")):
            name = inner
        return name

    def spell_name(self, scope: Scope) -> str:
        name = super().spell_name(scope)
        is_cast = scope.name_node is not None and scope.name_node.type == "operator_cast"
        return name.partition("(")[0].strip() if is_cast else name

    def parameters(self, scope: Scope) -> list[Node]:
        function = _function_declarator(scope)
        entries = parts_of(function.child_by_field_name("parameters")) if function else []
        return [entry for entry in entries if text_of(entry) != "void"]

    def variables(self, node: Node) -> list[Variable]:
        """Put the stars and brackets of a declarator into the type."""
        variables = super().variables(node)
        declarator = node.child_by_field_name("declarator")
        if len(variables) != 1 or declarator is None:
            return variables
        text, name = node.text or b"", path_to_name(declarator)[-1]
        start, end, last = (at - node.start_byte for at in (*name.byte_range, declarator.end_byte))
        type_ = " ".join((text[:start] + text[end:last]).decode(errors="replace").split())
        return [replace(variables[0], type=type_.removesuffix("...").strip())]

    def is_field(self, scope: Scope, node: Node) -> bool:
        return not _is_function(node) and _access(scope, node) == "public"

    def result_type(self, scope: Scope) -> str:
        function = _function_declarator(scope)
        if function is None:
            return ""
        if trailing := [part for part in parts_of(function) if part.type == "trailing_return_type"]:
            return line_of(trailing[0]).removeprefix("->").strip()
        if scope.name_node and scope.name_node.type == "operator_cast":
            return scope.name.removeprefix("operator").strip()
        parts = [part for part in scope.node.named_children if part.end_byte <= function.start_byte]
        words = [line_of(p) for p in parts if "attribute" not in p.type and not self.is_comment(p)]
        outer = [node for node in _declarators(scope.node) if node.start_byte < function.start_byte]
        marks = "".join(
            text_of(node.child(0)) for node in outer if node.type.startswith(("po", "re"))
        )
        return (
            ""
            if scope.part("type") is None
            else _SPECIFIER.sub("", " ".join([*words, marks])).strip()
        )

    def returns(self, scope: Scope, result_type: str) -> bool:
        deduced = result_type in ("auto", "decltype(auto)") and scope.part("body") is not None
        return super().returns(scope, "" if deduced else result_type)


class Cpp(C):
    name = "cpp"
    # A header may be either language, and this grammar reads both.
    suffixes = (".cpp", ".cc", ".cxx", ".c++", ".hpp", ".hh", ".hxx", ".h", ".ipp", ".tpp")
    editor_ids = ("cpp",)
    loader = "tree_sitter_cpp:language"
    queries = ("c.scm", "cpp.scm")

    types = {**_TYPES, NodeType.CALL: "call_expression new_expression"}
    exceptions = {
        "exception": "logic_error runtime_error bad_alloc bad_cast bad_optional_access",
        "logic_error": "invalid_argument domain_error length_error out_of_range future_error",
        "runtime_error": "range_error overflow_error underflow_error system_error regex_error",
        "system_error": "filesystem_error failure",
    }
    base_exception = "exception"
    class_name = re.compile(
        r"[A-Z]\w*[a-z]\w*|bad_\w+|invalid_\w+|out_of_range"
        r"|(?!make_|create_|get_|to_|last_)\w*(_error|exception)"
    )

    def prepare(self, data: bytes) -> bytes:
        data = super().prepare(data)
        return _BRACED_DEFAULT.sub(lambda braces: b'"%*s"' % (len(braces[0]) - 2, b""), data)

    def kind(self, scope: Scope) -> Kind:
        is_constructor = scope.role == "function" and scope.name == self.owner(scope)
        return Kind.CONSTRUCTOR if is_constructor else super().kind(scope)

    def owner(self, scope: Scope) -> str:
        qualified = scope.name_node.parent if scope.name_node else None
        if qualified and qualified.type == "qualified_identifier":
            return "".join(type_names(field_of(qualified, "scope")))
        return (
            ""
            if scope.outer.type == "friend_declaration"
            else super().owner(scope).partition("<")[0]
        )

    def bases(self, scope: Scope) -> tuple[str, ...]:
        clauses = (part for part in parts_of(scope.value) if part.type == "base_class_clause")
        return type_names(next(clauses, None))

    def type_params(self, scope: Scope) -> list[str]:
        template = scope.node.parent
        if template is None or template.type != "template_declaration":
            return []
        entries = parts_of(template.child_by_field_name("parameters"))
        return [variable.name for entry in entries for variable in self.variables(entry)]

    def is_private(self, scope: Scope) -> bool:
        if scope.owner:
            return _access(scope.owner, scope.node) == "private"
        spaces = (node for node in scope.surroundings() if node.type == "namespace_definition")
        hidden = any(field_of(space, "name") is None for space in spaces)
        return hidden or super().is_private(scope)

    def is_override(self, scope: Scope) -> bool:
        """Count a definition outside its class too: the declaration inside has the doc."""
        if scope.owner is None:
            return bool(self.owner(scope))
        parts = parts_of(_function_declarator(scope))
        return any(part.type == "virtual_specifier" for part in parts)


def _declarators(declaration: Node) -> list[Node]:
    """List the declarators from the outside in, ending with the declared name."""
    path: list[Node] = []
    node = declaration.child_by_field_name("declarator")
    while node:
        path.append(node)
        if not node.type.endswith("declarator"):
            break
        parts = [part for part in parts_of(node) if part.type != "ms_call_modifier"]
        node = node.child_by_field_name("declarator") or (parts[0] if parts else None)
    return path


def _is_function(declaration: Node) -> bool:
    """Tell whether what is nearest to the declared name is a parameter list."""
    path = [node for node in _declarators(declaration) if node.type != "parenthesized_declarator"]
    if len(path) == 1:
        return "operator" in text_of(path[0]) and text_of(path[0]).count("(") > 0
    return len(path) > 1 and path[-2].type == "function_declarator"


def _function_declarator(scope: Scope) -> Node | None:
    """Return the declarator with a function's own parameters, not those of its result."""
    if "value" in scope.captures:
        return scope.value.child_by_field_name("declarator")
    if scope.name_node and scope.name_node.type == "operator_cast":
        return scope.name_node.child_by_field_name("declarator")
    functions = [node for node in _declarators(scope.node) if node.type == "function_declarator"]
    return functions[-1] if functions else None


def _access(owner: Scope, member: Node) -> str:
    starts, labels = _access_labels(owner)
    return labels[bisect(starts, member.start_byte) - 1]


@lru_cache(maxsize=4)
def _access_labels(owner: Scope) -> tuple[list[int], list[str]]:
    labels = [part for part in parts_of(owner.part("body")) if part.type == "access_specifier"]
    default = "private" if owner.value.type == "class_specifier" else "public"
    return [0, *(label.start_byte for label in labels)], [default, *map(text_of, labels)]
