"""Python: docstrings inside the body, and blocks made by indentation."""

import ast
import builtins
import re
import warnings
from collections.abc import Sequence

from tree_sitter import Node

from typegloss.grammars.declaration import Kind, Span, Variable
from typegloss.grammars.language import NEVER, Language, Mood
from typegloss.grammars.parsing import Refused, ancestors_of, parts_of, text_of
from typegloss.grammars.scopes import Scope
from typegloss.grammars.typed_tree import NodeType

_PROPERTY = re.compile(r"@ ?[\w.]*(property|\.getter|\.setter|\.deleter)\b")
_TEXT_LITERAL = re.compile(r"[rRuU]?['\"]")
_BLANK_LINES = re.compile(rb"(?:[ \t\r]*(?:#[^\n]*)?\n)+([ \t]*)")
_MAX_INDENTS = 200  # the grammar's scanner overruns its memory at a few hundred levels
_WIDE_MARGIN = re.compile(rb"\n([ \t]{100,})")


def _builtin_exceptions() -> dict[str, str]:
    subclasses = {
        "BaseException": "CancelledError",
        "Exception": "re.error struct.error zlib.error",
        "OSError": "socket.error socket.timeout socket.gaierror os.error",
        "ValueError": "JSONDecodeError",
    }
    for name, value in vars(builtins).items():
        if isinstance(value, type) and issubclass(value, BaseException) and value.__base__:
            base = value.__base__.__name__ if name == value.__name__ else value.__name__
            subclasses[base] = f"{subclasses.get(base, '')} {name}"
    del subclasses["object"]
    return subclasses


class Python(Language):
    name = "python"
    suffixes = (".py", ".pyi", ".pyw")
    editor_ids = ("python",)
    loader = "tree_sitter_python:language"
    queries = ("python.scm",)
    mood = Mood.IMPERATIVE
    test_files = ("test_*.py", "*_test.py", "conftest.py")

    types = {
        NodeType.BLOCK: "block",
        NodeType.BRANCH: """if_statement elif_clause else_clause conditional_expression
            match_statement case_clause try_statement except_clause finally_clause if_clause""",
        NodeType.LOOP: "for_statement while_statement for_in_clause",
        NodeType.RETURN: "return_statement yield",
        NodeType.THROW: "raise_statement assert_statement",
        NodeType.ASSIGNMENT: "assignment augmented_assignment named_expression",
        NodeType.CALL: "call",
        NodeType.TYPE: "type class_definition.superclasses",
        NodeType.CALLEE: "call.function",
        NodeType.MEMBER: "attribute.attribute keyword_argument.name",
        NodeType.STRING: "string",
        NodeType.CONSTANT: "integer float true false none ellipsis",
        NodeType.COMMENT: "comment",
    }
    wrappers = frozenset({"decorated_definition"})
    variadics = {"list_splat_pattern": "*", "dictionary_splat_pattern": "**"}
    indented = True

    no_result = re.compile(r"""['"]?(None|(\w+\.)?(NoReturn|Never))['"]?""")
    no_value = re.compile(r"None|\(None\)")
    exceptions = _builtin_exceptions()
    base_exception = "Exception"
    class_name = re.compile(r"_*[A-Z]\w*[a-z]\w*")

    doc_opener = NEVER
    directive = re.compile(r"#!|#.*coding[:=]|#\s*(type:|noqa|pragma|pylint:|fmt:)")
    private = re.compile(r" _(?!_\w+__$)\w*$")
    test = re.compile(r"def test(_\w*|[A-Z0-9]\w*)?$|class Test([A-Z_]\w*)?$|@ ?pytest\.")
    override = re.compile(r"@ ?(\w+\.)?overrides?\b")
    overload = re.compile(r"@ ?((\w+\.)?overload|\w+\.(setter|deleter))\b")

    def prepare(self, data: bytes) -> bytes:
        if len(set(_WIDE_MARGIN.findall(data))) > _MAX_INDENTS:
            raise Refused(f"the code is indented deeper than the limit of {_MAX_INDENTS} levels")
        return data

    def inner_doc(self, scope: Scope) -> Span | None:
        body = scope.part("body")
        docstring = _docstring(body) if body else None
        return Span(*docstring.byte_range) if docstring else None

    def code_in(self, node: Node) -> Sequence[Node]:
        children = [child for child in node.children if child.type != "line_continuation"]
        if node.type in ("block", "module") and (docstring := _docstring(node)):
            at = children.index(docstring)
            ends_in_semicolon = at + 1 < len(children) and children[at + 1].type == ";"
            del children[at : at + 1 + ends_in_semicolon]
        return children

    def is_filler(self, node: Node) -> bool:
        return node.end_byte - node.start_byte <= 4 and text_of(node) in ("pass", "...")

    def faults(self, node: Node, data: bytes) -> set[str]:
        if node.type not in ("block", "module"):
            return set()
        statements, docstring = parts_of(node), _docstring(node)
        found = {
            "empty": node.type == "block" and not statements,
            "indentation": not _is_aligned(statements, data),
            "escape": docstring is not None and not _is_valid(docstring),
        }
        return {fault for fault, present in found.items() if present}

    def is_docstring(self, node: Node, data: bytes) -> bool:
        header = next((up for up in ancestors_of(node) if up.type.endswith("_definition")), None)
        colon = header and next((child for child in header.children if child.type == ":"), None)
        if not (header and colon and _BLANK_LINES.fullmatch(data, colon.end_byte, node.start_byte)):
            return False
        margin, outside = _margin(node, data), len(_margin(header, data))
        below = _BLANK_LINES.match(data, node.end_byte)
        fits = below is None or below[1] == margin or len(below[1]) <= outside
        ends_line = below is not None or node.end_byte == len(data)
        return fits and ends_line and len(margin) > outside and _is_plain(node) and _is_valid(node)

    def kind(self, scope: Scope) -> Kind:
        if scope.role == "function" and scope.owner:
            if scope.name == "__init__":
                return Kind.CONSTRUCTOR
            if _PROPERTY.search(scope.head):
                return Kind.PROPERTY
        return super().kind(scope)

    def parameters(self, scope: Scope) -> list[Node]:
        entries = super().parameters(scope)
        bound = scope.owner and (scope.name == "__new__" or "staticmethod" not in scope.head)
        has_receiver = bool(bound and entries and not text_of(entries[0]).startswith("*"))
        return [node for node in entries[has_receiver:] if "separator" not in node.type]

    def fields(self, scope: Scope) -> list[Variable]:
        return [field for field in super().fields(scope) if not field.name.startswith("_")]


def _docstring(block: Node) -> Node | None:
    """Return a block's first statement if it is a plain string."""
    first = block.named_child(0) if block.named_child_count else None
    while first and first.is_extra:
        first = first.next_named_sibling
    if first is None or first.type != "expression_statement" or first.child_count != 1:
        return None
    value = first.child(0)
    while value.type == "parenthesized_expression" and parts_of(value):
        value = parts_of(value)[0]
    strings = parts_of(value) if value.type == "concatenated_string" else [value]
    holder = block.parent if all(map(_is_plain, strings)) else block
    return first if holder is None or holder.type.endswith("_definition") else None


def _is_plain(node: Node) -> bool:
    return node.type == "string" and bool(_TEXT_LITERAL.match(text_of(node.child(0))))


def _is_aligned(statements: list[Node], data: bytes) -> bool:
    """Tell whether a block's statements follow its header, or start lines at one indentation."""
    margins = [_margin(node, data) for node in statements]
    return all(margin == margins[0] or margin.rstrip().endswith(b";") for margin in margins)


def _margin(node: Node, data: bytes) -> bytes:
    return data[node.start_byte - node.start_point[1] : node.start_byte].rpartition(b"\f")[2]


def _is_valid(docstring: Node) -> bool:
    with warnings.catch_warnings(action="ignore"):
        try:
            ast.literal_eval(text_of(docstring))
        except (SyntaxError, ValueError):
            return False
    return True
