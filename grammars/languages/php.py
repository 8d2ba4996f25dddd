"""PHP."""

import re
from dataclasses import replace

from tree_sitter import Node

from typegloss.grammars.declaration import Kind, Variable
from typegloss.grammars.language import Language, Mood
from typegloss.grammars.parsing import line_of, parts_of
from typegloss.grammars.scopes import Scope
from typegloss.grammars.typed_tree import NodeType


class Php(Language):
    name = "php"
    suffixes = (".php", ".phtml")
    editor_ids = ("php",)
    loader = "tree_sitter_php:language_php"
    queries = ("php.scm",)
    mood = Mood.IMPERATIVE
    test_files = ("*Test.php",)

    types = {
        NodeType.BLOCK: "compound_statement declaration_list enum_declaration_list switch_block",
        NodeType.BRANCH: """if_statement else_if_clause else_clause conditional_expression
            switch_statement case_statement default_statement match_expression try_statement
            catch_clause finally_clause""",
        NodeType.LOOP: "for_statement foreach_statement while_statement do_statement",
        NodeType.RETURN: "return_statement yield_expression",
        NodeType.THROW: "throw_expression",
        NodeType.ASSIGNMENT: "assignment_expression augmented_assignment_expression",
        NodeType.CALL: """function_call_expression member_call_expression scoped_call_expression
            nullsafe_member_call_expression object_creation_expression""",
        NodeType.TYPE: "named_type primitive_type bottom_type base_clause class_interface_clause",
        NodeType.CALLEE: """function_call_expression.function member_call_expression.name
            scoped_call_expression.name nullsafe_member_call_expression.name""",
        NodeType.MEMBER: "member_access_expression.name argument.name",
        NodeType.IDENTIFIER: "variable_name",
        NodeType.STRING: "string encapsed_string heredoc nowdoc text",
        NodeType.CONSTANT: "integer float boolean null",
        NodeType.COMMENT: "comment",
    }
    wrappers = frozenset({"expression_statement"})
    variadics = {"variadic_parameter": "..."}

    no_result = re.compile(r"void|never", re.IGNORECASE)
    exceptions = {
        "Throwable": "Exception Error",
        "Error": "TypeError ValueError ArithmeticError AssertionError",
        "TypeError": "ArgumentCountError",
        "ArithmeticError": "DivisionByZeroError",
        "Exception": "LogicException RuntimeException ErrorException JsonException",
        "LogicException": """InvalidArgumentException DomainException LengthException
            OutOfRangeException BadFunctionCallException""",
        "BadFunctionCallException": "BadMethodCallException",
        "RuntimeException": """OutOfBoundsException OverflowException RangeException
            UnderflowException UnexpectedValueException PDOException""",
    }
    base_exception = "Exception"

    pragma = re.compile(r"(//|/\*|#)\s*(phpcs:ignore|@phpstan-ignore|@codingStandardsIgnoreLine)")
    test = re.compile(r"#\[Test\]|function test[A-Z_]\w*$")
    override = re.compile(r"#\[\\?Override\]")

    def kind(self, scope: Scope) -> Kind:
        return Kind.CONSTRUCTOR if scope.name.lower() == "__construct" else super().kind(scope)

    def variables(self, node: Node) -> list[Variable]:
        if node.type != "property_declaration":
            return super().variables(node)
        elements = (part for part in parts_of(node) if part.type == "property_element")
        type_ = line_of(node.child_by_field_name("type"))
        return [replace(each, type=type_) for part in elements for each in self.variables(part)]

    def callee(self, call: Node) -> Node | None:
        return super().callee(call) or call.named_child(0)
