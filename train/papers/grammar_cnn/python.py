"""HearthStone: a card's description, and the Python class that implements it."""

import ast
import keyword
import re
from typing import Any

from typegloss.train.papers.grammar_cnn.syntax import LIST, Tree

NAME, CONSTANT, VALUE = "Name ", "Constant ", "value "  # how the labels of leaves begin
SCOPES = {"ClassDef.name", "FunctionDef.name"}
SEQUENCE = re.compile(r"\* (\w+)")  # in a node class's docstring: `Call(expr func, expr* args, ...`


def parse(code: str) -> Tree:
    return tree_of(ast.parse(code))


def tree_of(node: object) -> Tree:
    if isinstance(node, ast.Name):
        return Tree(NAME + node.id, {})
    if isinstance(node, ast.Constant):
        return Tree(CONSTANT + ast.unparse(node), {})
    if not isinstance(node, ast.AST):
        return Tree(VALUE + repr(node), {})
    label, fields = type(node).__name__, {}
    for name, value in ast.iter_fields(node):
        if isinstance(value, list) and value:
            fields[f"{label}.{name}{LIST}"] = [tree_of(item) for item in value]
        elif value not in (None, []) and name != "ctx":
            fields[f"{label}.{name}"] = [tree_of(value)]
    return Tree(label, fields)


def render(tree: Tree) -> str:
    return ast.unparse(ast.fix_missing_locations(node_of(tree)))


def node_of(tree: Tree) -> Any:
    if tree.label.startswith(NAME):
        return ast.Name(tree.label.removeprefix(NAME))
    if tree.label.startswith(CONSTANT):
        return ast.parse(tree.label.removeprefix(CONSTANT), mode="eval").body
    if tree.label.startswith(VALUE):
        return ast.literal_eval(tree.label.removeprefix(VALUE))
    kind = getattr(ast, tree.label)
    values: dict[str, Any] = {name: [] for name in SEQUENCE.findall(kind.__doc__)}
    for nonterminal, children in tree.fields.items():
        name, nodes = nonterminal.partition(".")[2], [node_of(child) for child in children]
        values[name.removesuffix(LIST)] = nodes if name.endswith(LIST) else nodes[0]
    return kind(**values)


def words(description: str) -> list[str]:
    """The card's name is one word, so that one step copies it."""
    name, marker, rest = description.rpartition(" NAME_END ")
    tokens = re.findall(r"-?\d+|\w+|[^\w\s]", re.sub(r"</?[bi]>", " ", marker + rest).lower())
    return [name, *tokens] if name else tokens


def copied(nonterminal: str, word: str) -> str | None:
    if nonterminal == "ClassDef.name":
        parts = re.findall(r"[A-Za-z\d]+", word.replace("'", ""))
        name = "".join(part[0].upper() + part[1:] for part in parts)
        return VALUE + repr(name) if name.isidentifier() and not keyword.iskeyword(name) else None
    if re.fullmatch(r"0|[1-9][0-9]*", word):
        return CONSTANT + word
    return CONSTANT + repr(word) if word != word.lower() else None
