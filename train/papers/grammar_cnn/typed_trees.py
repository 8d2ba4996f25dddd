"""CoNaLa: a sentence, and a Python snippet as a typed tree in JSON. It is scored, never written."""

import json

from typegloss.train.papers.grammar_cnn.syntax import LIST, Tree
from typegloss.train.papers.tree.snippets import Node

LEAF = "leaf "
VALUES = ("identifier", "string", "object")


def parse(code: str) -> Tree:
    return tree_of(json.loads(code))


def tree_of(node: Node) -> Tree:
    """Below a node lie its values, and its fields with their nodes."""
    label, fields = str(node["root"]), {}
    for field in node["children"]:
        if field["type"] in VALUES:
            fields[f"{label}.{field['type']}"] = [Tree(LEAF + str(field["root"]).lower(), {})]
        elif below := [tree_of(child) for child in field["children"]]:
            fields[f"{label}.{field['root']}{LIST * (len(below) > 1)}"] = below
    return Tree(label, fields)


def render(tree: Tree) -> str:
    return repr(tree)


def words(description: str) -> list[str]:
    return description.lower().split()


def copied(nonterminal: str, word: str) -> str | None:
    return LEAF + word if nonterminal.endswith(VALUES) else None
