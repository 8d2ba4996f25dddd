"""Cut a C or C++ program into statement trees."""

import sys
from dataclasses import dataclass, field

import tree_sitter_cpp
from tree_sitter import Language, Node, Parser

ROOT = -1
END_OF_BLOCK = "end"
LISTS = {"translation_unit", "compound_statement", "case_statement"}
LITERALS = {"string_literal", "char_literal"}

PARSER = Parser(Language(tree_sitter_cpp.language()))


@dataclass
class Statements:
    """The nodes of all of a program's statement trees; a parent comes before its children."""

    symbols: list[str] = field(default_factory=list)
    parents: list[int] = field(default_factory=list)
    depths: list[int] = field(default_factory=list)
    owners: list[int] = field(default_factory=list)  # the statement that each node is part of
    count: int = 0

    def add(self, symbol: str, parent: int) -> int:
        self.symbols.append(sys.intern(symbol))
        self.parents.append(parent)
        self.depths.append(0 if parent == ROOT else self.depths[parent] + 1)
        self.owners.append(self.count if parent == ROOT else self.owners[parent])
        self.count += parent == ROOT
        return len(self.symbols) - 1


def split(code: str) -> Statements:
    """A loop or branch keeps its header; the statements inside become trees of their own."""
    statements = Statements()
    pending: list[tuple[Node | None, int]] = [(PARSER.parse(code.encode()).root_node, ROOT)]
    while pending:
        node, parent = pending.pop()
        if node is None:
            statements.add(END_OF_BLOCK, ROOT)
            continue
        kind = node.type
        if kind == "comment":
            continue
        children = [] if kind in LITERALS else node.named_children
        starts = kind.endswith(("_statement", "else_clause"))
        index = statements.add(symbol_of(node, children), ROOT if starts else parent)
        if kind == "compound_statement":
            pending.append((None, ROOT))
        pending.extend((child, ROOT if kind in LISTS else index) for child in reversed(children))
    return statements


def symbol_of(node: Node, children: list[Node]) -> str:
    if not children:
        return (node.text or b"").decode(errors="replace")
    operator = node.child_by_field_name("operator")
    return f"{node.type} {operator.type}" if operator else node.type
