"""Ruby: the last expression is the result, and `private` holds for what follows it."""

import re
from bisect import bisect
from collections.abc import Mapping
from functools import lru_cache

from tree_sitter import Node

from typegloss.grammars.declaration import Kind, Variable
from typegloss.grammars.language import Language
from typegloss.grammars.parsing import field_of, parts_of, text_of
from typegloss.grammars.scopes import Scope
from typegloss.grammars.typed_tree import NodeType

_METHODS = ("method", "singleton_method")
_SECTIONS = ("private", "protected", "public")
_NO_RESULT = re.compile(r"(nil|return|return nil)$|(puts|print|warn|raise|fail)\b(?![.?]| =)")


class Ruby(Language):
    name = "ruby"
    suffixes = (".rb", ".rake")
    editor_ids = ("ruby",)
    loader = "tree_sitter_ruby:language"
    queries = ("ruby.scm",)
    test_files = ("test_*.rb", "*_test.rb", "*_spec.rb")

    types = {
        NodeType.BLOCK: "body_statement block_body then",
        NodeType.BRANCH: """if unless elsif else conditional case when case_match in_clause
            if_modifier unless_modifier begin rescue rescue_modifier ensure""",
        NodeType.LOOP: "while until for while_modifier until_modifier",
        NodeType.RETURN: "return yield",
        NodeType.ASSIGNMENT: "assignment operator_assignment",
        NodeType.CALL: "call",
        NodeType.TYPE: "constant",
        NodeType.CALLEE: "call.method",
        NodeType.MEMBER: "instance_variable class_variable hash_key_symbol",
        NodeType.STRING: "string regex heredoc_body simple_symbol delimited_symbol string_array",
        NodeType.CONSTANT: "integer float true false nil",
        NodeType.COMMENT: "comment",
    }
    attributes = frozenset({"call"})
    variadics = {"splat_parameter": "*", "hash_splat_parameter": "**", "block_parameter": "&"}

    no_value = re.compile(r"nil")
    exceptions = {
        "Exception": "StandardError ScriptError SystemExit SignalException NoMemoryError",
        "ScriptError": "NotImplementedError LoadError SyntaxError",
        "StandardError": """ArgumentError IOError IndexError NameError RangeError RuntimeError
            TypeError ZeroDivisionError LocalJumpError SystemCallError ThreadError""",
        "IOError": "EOFError",
        "IndexError": "KeyError StopIteration",
        "NameError": "NoMethodError",
        "RangeError": "FloatDomainError",
        "RuntimeError": "FrozenError",
    }
    base_exception = "StandardError"
    class_name = re.compile(r"[A-Z]\w*[a-z]\w*|E[A-Z]+")

    doc_opener = re.compile(r"#|=begin")
    docs_are_marked = False
    pragma = re.compile(r"#\s*(rubocop|standard):(disable|todo)|#\s*:reek:|#: ")
    directive = re.compile(
        r"#!|#\s*(-\*-|vim?:|(frozen_string_literal|(en)?coding|typed|warn_indent"
        r"|shareable_constant_value):|(rubocop|standard):enable|:(nocov|stopdoc|startdoc):)"
    )
    private = re.compile(r"\bprivate(_class_method)? | _\w+$")
    test = re.compile(r"def test_\w+$")

    def unwrap(self, node: Node) -> Node | None:
        """See through `private def ...` and the like."""
        arguments = field_of(node, "arguments") if node.type == "call" else node
        if arguments and arguments.type == "argument_list" and arguments.named_child_count == 1:
            only = arguments.named_child(0)
            if only.type in _METHODS:
                return only if node == arguments else arguments
        return None

    def is_attribute(self, node: Node) -> bool:
        return node.type == "call" and text_of(node.child(0)) == "sig"

    def declares(self, scope: Scope) -> bool:
        """Leave out a module that is opened only as a namespace for what is in it."""
        members = parts_of(scope.part("body")) if scope.node.type == "module" else []
        is_namespace = members and all(member.type in ("class", "module") for member in members)
        return not is_namespace and super().declares(scope)

    def kind(self, scope: Scope) -> Kind:
        return Kind.CONSTRUCTOR if scope.name == "initialize" else super().kind(scope)

    def owner(self, scope: Scope) -> str:
        owner = scope.owner
        return (owner.name or self.owner(owner)) if owner else ""

    def variables(self, node: Node) -> list[Variable]:
        if node.type == "simple_symbol":
            return [Variable(text_of(node).removeprefix(":"))]
        return super().variables(node)

    def returns(self, scope: Scope, result_type: str) -> bool:
        if re.fullmatch(r"(\w+|\[\])=", scope.name):
            return False
        body = scope.part("body")
        statements = parts_of(body) if body and body.type == "body_statement" else [body]
        values = [node for node in statements if node and node.type not in ("rescue", "ensure")]
        implicit = bool(values) and not _NO_RESULT.match(text_of(values[-1]))
        return implicit or super().returns(scope, result_type)

    def raised_by(self, captures: Mapping[str, list[Node]]) -> str | None:
        is_message = any(node.type == "string" for node in captures.get("exception", ()))
        return "RuntimeError" if is_message else None

    def is_private(self, scope: Scope) -> bool:
        if scope.owner and scope.node.type == "method":
            starts, sections, listed = _visibility(scope.owner)
            section = sections[bisect(starts, scope.node.start_byte) - 1]
            if scope.name in listed or (section == "private" and scope.outer == scope.node):
                return True
        return super().is_private(scope)


@lru_cache(maxsize=4)
def _visibility(owner: Scope) -> tuple[list[int], list[str], set[str]]:
    """Find where each section of a class starts, and the names listed after `private`."""
    starts, sections, listed = [0], ["public"], set[str]()
    for statement in parts_of(owner.part("body")):
        if statement.type == "identifier" and text_of(statement) in _SECTIONS:
            starts.append(statement.start_byte)
            sections.append(text_of(statement))
        elif statement.type == "call" and text_of(statement.child(0)) == "private":
            names = parts_of(field_of(statement, "arguments"))
            listed.update(text_of(name)[1:] for name in names if name.type == "simple_symbol")
    return starts, sections, listed
