"""C#."""

import re
from collections.abc import Mapping
from dataclasses import replace

from tree_sitter import Node

from typegloss.grammars.declaration import Variable
from typegloss.grammars.language import Language
from typegloss.grammars.parsing import field_of, line_of, parts_of, text_of
from typegloss.grammars.scopes import Scope, type_names
from typegloss.grammars.typed_tree import NodeType

_VISIBLE = re.compile(r"\b(public|protected|internal)\b")


class CSharp(Language):
    name = "csharp"
    suffixes = (".cs",)
    editor_ids = ("csharp", "cs", "c_sharp")
    loader = "tree_sitter_c_sharp:language"
    queries = ("csharp.scm",)
    test_files = ("*Test.cs", "*Tests.cs")

    types = {
        NodeType.BLOCK: "block declaration_list enum_member_declaration_list switch_body",
        NodeType.BRANCH: """if_statement conditional_expression switch_statement switch_section
            switch_expression switch_expression_arm try_statement catch_clause finally_clause""",
        NodeType.LOOP: "for_statement foreach_statement while_statement do_statement",
        NodeType.RETURN: "return_statement yield_statement arrow_expression_clause",
        NodeType.THROW: "throw_statement throw_expression",
        NodeType.ASSIGNMENT: "assignment_expression variable_declarator",
        NodeType.CALL: "invocation_expression object_creation_expression",
        NodeType.TYPE: """predefined_type type_argument_list type_parameter_list base_list
            parameter.type variable_declaration.type method_declaration.returns
            property_declaration.type object_creation_expression.type catch_declaration.type
            cast_expression.type local_function_statement.type""",
        NodeType.CALLEE: "invocation_expression.function",
        NodeType.MEMBER: "member_access_expression.name argument.name",
        NodeType.STRING: """string_literal verbatim_string_literal raw_string_literal
            interpolated_string_expression character_literal""",
        NodeType.CONSTANT: "integer_literal real_literal boolean_literal null_literal",
        NodeType.COMMENT: "comment documentation_comment",
        NodeType.KEYWORD: "modifier",
    }

    no_result = re.compile(r"void|(\w+\.)*(Value)?Task")
    no_value = re.compile(r"\{.*\}", re.DOTALL)  # the block of a lambda
    exceptions = {
        "Exception": "SystemException ApplicationException AggregateException",
        "SystemException": """ArgumentException InvalidOperationException NotSupportedException
            NotImplementedException FormatException ArithmeticException IOException
            IndexOutOfRangeException NullReferenceException InvalidCastException TimeoutException
            KeyNotFoundException OperationCanceledException UnauthorizedAccessException""",
        "ArgumentException": "ArgumentNullException ArgumentOutOfRangeException",
        "ArithmeticException": "DivideByZeroException OverflowException",
        "InvalidOperationException": "ObjectDisposedException",
        "NotSupportedException": "PlatformNotSupportedException",
        "OperationCanceledException": "TaskCanceledException",
        "IOException": """FileNotFoundException DirectoryNotFoundException EndOfStreamException
            PathTooLongException""",
    }
    base_exception = "Exception"

    doc_opener = re.compile(r"///(?!/)|/\*\*(?![*/])")
    pragma = re.compile(r"// ReSharper disable once")
    test = re.compile(r"[\[,] ?(Fact|Theory|Test(Case|Method|Fixture|Class)?|SetUp|TearDown)\b")
    override = re.compile(r"\boverride\b|\.$")

    def unwrap(self, node: Node) -> Node | None:
        if node.type in ("field_declaration", "local_declaration_statement"):
            return parts_of(node)[-1]
        single = node.type == "variable_declaration" and len(parts_of(node)) == 2
        return parts_of(node)[-1] if single else None

    def spell_name(self, scope: Scope) -> str:
        name = super().spell_name(scope)
        if scope.node.type.endswith("operator_declaration"):
            return f"operator {name}" if name[:1].isalpha() else f"operator{name}"
        return f"~{name}" if scope.node.type == "destructor_declaration" else name

    def bases(self, scope: Scope) -> tuple[str, ...]:
        return type_names(_child(scope, "base_list"))

    def parameters(self, scope: Scope) -> list[Node]:
        holder = scope.part("parameters") or _child(scope, "parameter_list")
        if holder and holder.type == "implicit_parameter":
            return [holder]
        return [node for node in parts_of(holder) if _is_parameter(node)]

    def variables(self, node: Node) -> list[Variable]:
        if node.type == "implicit_parameter":
            return [Variable(text_of(node))]
        if node.type == "identifier":  # a `params` array lies loose in the parameter list
            return [Variable(text_of(node), line_of(node.prev_named_sibling), prefix="...")]
        if node.type == "variable_declaration":
            type_, *declarators = parts_of(node)
            variables = (each for part in declarators for each in self.variables(part))
            return [replace(variable, type=line_of(type_)) for variable in variables]
        return [replace(each, name=each.name.lstrip("@")) for each in super().variables(node)]

    def type_params(self, scope: Scope) -> list[str]:
        entries = parts_of(_child(scope, "type_parameter_list"))
        return [text_of(field_of(entry, "name")) for entry in entries]

    def result_type(self, scope: Scope) -> str:
        return line_of(field_of(scope.value, "returns", "type"))

    def raised_by(self, captures: Mapping[str, list[Node]]) -> str | None:
        return text_of(captures["thrower"][0]) if "thrower" in captures else None

    def is_private(self, scope: Scope) -> bool:
        in_class = scope.owner is not None and scope.owner.node.type != "interface_declaration"
        unmarked = in_class and not _VISIBLE.search(scope.head) and not self.is_override(scope)
        return unmarked or super().is_private(scope)


def _child(scope: Scope, kind: str) -> Node | None:
    return next((part for part in scope.value.named_children if part.type == kind), None)


def _is_parameter(node: Node) -> bool:
    following = node.next_sibling if node.type == "identifier" else None
    return node.type == "parameter" or (following is not None and following.type != "identifier")
