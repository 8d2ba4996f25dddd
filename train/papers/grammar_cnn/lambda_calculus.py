"""ATIS: `( lambda $0 e ( and ( flight $0 ) ( from $0 ci0 ) ) )`."""

import re
from collections import deque

from typegloss.train.papers.grammar_cnn.syntax import LIST, Tree

CONNECTIVES = {"and", "or"}
PLACEHOLDER = re.compile(r"[a-z_]+\d+|num_salary")


def parse(code: str) -> Tree:
    tokens = deque(re.findall(r"[()]|[^\s()]+", code))
    try:
        tree = expression(tokens)
    except IndexError:
        raise SyntaxError("the form ends too early") from None
    if tokens:
        raise SyntaxError(f"unexpected {tokens[0]}")
    return tree


def expression(tokens: deque[str]) -> Tree:
    if (token := tokens.popleft()) != "(":
        return Tree(token, {})
    head, arguments = tokens.popleft(), []
    while tokens[0] != ")":
        arguments.append(expression(tokens))
    tokens.popleft()
    return Tree(head, {head + LIST: arguments}) if head in CONNECTIVES else apply(head, arguments)


def apply(head: str, arguments: list[Tree]) -> Tree:
    return Tree(head, {f"{head}.{place}": [each] for place, each in enumerate(arguments)})


def render(tree: Tree) -> str:
    arguments = [render(child) for children in tree.fields.values() for child in children]
    return f"( {tree.label} {' '.join(arguments)} )" if arguments else tree.label


def words(description: str) -> list[str]:
    return description.lower().split()


def copied(nonterminal: str, word: str) -> str | None:
    return word if PLACEHOLDER.fullmatch(word) else None
