"""Java."""

import re
from dataclasses import replace

from tree_sitter import Node

from typegloss.grammars.declaration import Variable
from typegloss.grammars.language import Language
from typegloss.grammars.parsing import line_of, parts_of, text_of
from typegloss.grammars.scopes import Scope, type_names
from typegloss.grammars.typed_tree import NodeType

# The compiler reads `\u` escapes before anything else, in comments too.
_ACTIVE_ESCAPE = re.compile(r"(?<!\\)(\\\\)*\\u(?!u*(?!000[adAD]|002[afAF])[0-9a-fA-F]{4})")


class Java(Language):
    name = "java"
    suffixes = (".java",)
    editor_ids = ("java",)
    loader = "tree_sitter_java:language"
    queries = ("java.scm",)
    test_files = ("*Test.java", "*Tests.java", "*IT.java")

    types = {
        NodeType.BLOCK: "block constructor_body class_body interface_body enum_body switch_block",
        NodeType.BRANCH: """if_statement ternary_expression switch_expression switch_rule
            switch_block_statement_group try_statement try_with_resources_statement catch_clause
            finally_clause""",
        NodeType.LOOP: "for_statement enhanced_for_statement while_statement do_statement",
        NodeType.RETURN: "return_statement",
        NodeType.THROW: "throw_statement assert_statement",
        NodeType.ASSIGNMENT: "assignment_expression variable_declarator",
        NodeType.CALL: "method_invocation object_creation_expression",
        NodeType.TYPE: "type_identifier integral_type floating_point_type boolean_type void_type",
        NodeType.CALLEE: "method_invocation.name",
        NodeType.MEMBER: "field_access.field element_value_pair.key",
        NodeType.STRING: "string_literal character_literal",
        NodeType.CONSTANT: """decimal_integer_literal hex_integer_literal octal_integer_literal
            binary_integer_literal decimal_floating_point_literal true false null_literal""",
        NodeType.COMMENT: "line_comment block_comment",
    }
    variadics = {"spread_parameter": "..."}

    result_field = "type"
    exceptions = {
        "Throwable": "Exception Error",
        "Error": "AssertionError OutOfMemoryError StackOverflowError LinkageError InternalError",
        "Exception": """RuntimeException IOException InterruptedException TimeoutException
            ExecutionException SQLException ParseException CloneNotSupportedException
            ReflectiveOperationException URISyntaxException GeneralSecurityException""",
        "RuntimeException": """IllegalArgumentException IllegalStateException NullPointerException
            UnsupportedOperationException IndexOutOfBoundsException ArithmeticException
            ClassCastException NoSuchElementException ConcurrentModificationException
            UncheckedIOException SecurityException DateTimeException""",
        "IllegalArgumentException": "NumberFormatException PatternSyntaxException",
        "IndexOutOfBoundsException": """ArrayIndexOutOfBoundsException
            StringIndexOutOfBoundsException""",
        "IOException": """FileNotFoundException EOFException UnsupportedEncodingException
            MalformedURLException SocketException UnknownHostException NoSuchFileException""",
    }
    base_exception = "Exception"

    doc_opener = re.compile(r"/\*\*(?![*/])|///(?!/)")
    pragma = re.compile(r"//\s*(noinspection|CHECKSTYLE[.:]SUPPRESS)")
    test = re.compile(r"@(\w+\.)*(Parameterized|Repeated)?Test\b|@(Before|After)(Each|All)?\b")
    override = re.compile(r"@(java\.lang\.)?Override\b")

    def is_harmless(self, comment: Node) -> bool:
        return not _ACTIVE_ESCAPE.search(text_of(comment))

    def parameters(self, scope: Scope) -> list[Node]:
        return [node for node in super().parameters(scope) if node.type != "receiver_parameter"]

    def variables(self, node: Node) -> list[Variable]:
        if node.type != "spread_parameter":
            return super().variables(node)
        type_ = next(part for part in parts_of(node) if part.type != "modifiers")
        return [replace(variable, type=line_of(type_)) for variable in super().variables(node)]

    def declared_raises(self, scope: Scope) -> tuple[str, ...]:
        clauses = (part for part in parts_of(scope.node) if part.type == "throws")
        return type_names(next(clauses, None))
