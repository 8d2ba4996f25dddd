"""Each data set's code as a typed tree, and its text as words."""

import json
import re
from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

from typegloss.model.identifiers import pieces
from typegloss.model.tree.outline import Twig
from typegloss.train.papers.experiment import BadInput, Row
from typegloss.train.papers.grammar_cnn import lambda_calculus
from typegloss.train.papers.grammar_cnn.syntax import Tree
from typegloss.train.papers.tree.snippets import Node, snippet_tree

Sql = IntEnum("Sql", "STATEMENT AGGREGATE COLUMN CONDITION COMPARISON STRING", start=0)
Logic = IntEnum("Logic", "EXPRESSION VARIABLE SORT ENTITY NUMBER PREDICATE COMPARISON", start=0)

PYTHON_VALUES = ["identifier", "string", "bytes", "object", "int", "singleton"]
PYTHON_TYPES = [
    *PYTHON_VALUES,
    *("mod", "stmt", "expr", "slice", "keyword", "comprehension", "arguments", "arg", "alias"),
    *("operator", "unaryop", "cmpop", "boolop", "withitem", "excepthandler"),
]
OPERATORS = {"lambda", "exists", "argmin", "argmax", "count", "sum", "min", "max", "the", "not"}
OPERATORS |= lambda_calculus.CONNECTIVES
LEAF_WORDS = 20

COLUMN = r'"((?:[^"]|"")*)"'
SELECT = re.compile(rf"SELECT (?:(\w+)\()?{COLUMN}\)? FROM \w+(?: WHERE (.+))?", re.I | re.S)
CONDITION = re.compile(rf"{COLUMN} ([=<>]) (?:'((?:[^']|'')*)'|(\S+))")

split_punctuation: Callable[[str], str] = Tokenizer13a()  # type: ignore[no-untyped-call]


class Reader(NamedTuple):
    twig: Callable[[str], Twig]
    code: Callable[[Row], str]
    words: Callable[[Row], list[str]]


def tokens(text: str) -> list[str]:
    return split_punctuation(text.lower()).split()


def sql_twig(code: str) -> Twig:
    if not (query := SELECT.fullmatch(code.strip())):
        raise BadInput(f"""not of the form SELECT "a" FROM t WHERE "b" = 'c': {code}""")
    aggregate, column, where = query.groups("")
    conditions = [
        Twig(
            Sql.CONDITION,
            ["condition"],
            [
                Twig(Sql.COMPARISON, [comparison]),
                sql_leaf(Sql.COLUMN, name.replace('""', '"')),
                sql_leaf(Sql.STRING, string.replace("''", "'") or number),
            ],
        )
        for name, comparison, string, number in CONDITION.findall(where)
    ]
    children = [
        Twig(Sql.AGGREGATE, [aggregate.lower() or "none"]),
        sql_leaf(Sql.COLUMN, column.replace('""', '"')),
        Twig(Sql.CONDITION, ["where"], conditions),
    ]
    return Twig(Sql.STATEMENT, ["select"], children)


def sql_leaf(kind: int, text: str) -> Twig:
    return Twig(kind, tokens(text)[:LEAF_WORDS])


def logic_twig(code: str) -> Twig:
    try:
        return Twig(Logic.EXPRESSION, ["form"], [logic_node(lambda_calculus.parse(code))])
    except SyntaxError as error:
        raise BadInput(f"not a logical form ({error}): {code}") from error


def logic_node(tree: Tree) -> Twig:
    label, words = tree.label, re.split("[_:]", tree.label)
    children = [logic_node(child) for field in tree.fields.values() for child in field]
    if label in OPERATORS:
        return Twig(Logic.EXPRESSION, [label], children)
    if label in ("=", "<", ">"):
        return Twig(Logic.EXPRESSION, ["compare"], [Twig(Logic.COMPARISON, [label]), *children])
    if children:
        return Twig(Logic.EXPRESSION, ["apply"], [Twig(Logic.PREDICATE, words), *children])
    if label.startswith("$"):
        return Twig(Logic.VARIABLE, words)
    if label in ("e", "i"):
        return Twig(Logic.SORT, words)
    return Twig(Logic.NUMBER if label.endswith(":i") else Logic.ENTITY, words)


def python_twig(code: str) -> Twig:
    """The data set's rows hold trees in JSON."""
    is_tree = code.startswith("{") and '"children"' in code
    try:
        return python_node(json.loads(code) if is_tree else snippet_tree(code))
    except (SyntaxError, ValueError, KeyError, TypeError) as error:
        raise BadInput(f"neither a snippet of Python nor its tree in JSON: {error!r}") from error


def python_node(node: Node) -> Twig:
    kind, text = PYTHON_TYPES.index(node["type"]), str(node["root"])
    if node["type"] == "identifier":
        return Twig(kind, [piece.lower() for piece in pieces(text)], text=text.lower())
    whole = text.lower() if node["type"] == "string" and len(text.split()) == 1 else ""
    children = [python_node(child) for child in node["children"]]
    return Twig(kind, tokens(text)[:LEAF_WORDS], children, whole)


READERS = {
    "wikisql": Reader(sql_twig, lambda row: row["code"], lambda row: tokens(row["text"])),
    "atis": Reader(logic_twig, lambda row: row["code"], lambda row: row["text"].lower().split()),
    "conala": Reader(
        python_twig,
        lambda row: json.dumps(row["tree"]),
        lambda row: [token.lower() for token in row["text_tokens"]],
    ),
}
