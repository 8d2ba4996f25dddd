r"""JOBS: `job ( ANS ) , \+ loc ( ANS , locid0 )`."""

from collections import deque
from collections.abc import Callable

from typegloss.train.papers.grammar_cnn.lambda_calculus import apply, copied, words
from typegloss.train.papers.grammar_cnn.syntax import LIST, Tree

__all__ = ["copied", "parse", "render", "words"]

NOT, AND, OR, GROUP, STOP = "\\+", ",", ";", "(", ""


def parse(code: str) -> Tree:
    tokens = deque([*code.split(), STOP])
    tree = disjunction(tokens)
    expect(tokens, STOP)
    return tree


def disjunction(tokens: deque[str]) -> Tree:
    options = separated(tokens, OR, conjunction)
    return Tree(OR, {OR + LIST: options}) if len(options) > 1 else options[0]


def conjunction(tokens: deque[str]) -> Tree:
    return Tree(AND, {AND + LIST: separated(tokens, AND, goal)})


def goal(tokens: deque[str]) -> Tree:
    head = tokens.popleft()
    if head in (AND, OR, ")", STOP):
        raise SyntaxError(f"a goal is missing before {head or 'the end'}")
    if head == NOT:
        return apply(NOT, [goal(tokens)])
    if head == GROUP:
        arguments = [disjunction(tokens)]
    elif tokens[0] == "(":
        tokens.popleft()
        arguments = separated(tokens, ",", goal)
    else:
        return Tree(head, {})
    expect(tokens, ")")
    return apply(head, arguments)


def separated(tokens: deque[str], separator: str, item: Callable[[deque[str]], Tree]) -> list[Tree]:
    items = [item(tokens)]
    while tokens[0] == separator:
        tokens.popleft()
        items.append(item(tokens))
    return items


def expect(tokens: deque[str], wanted: str) -> None:
    if (found := tokens.popleft()) != wanted:
        raise SyntaxError(f"expected {wanted or 'the end'}, found {found or 'the end'}")


def render(tree: Tree) -> str:
    parts = [render(child) for children in tree.fields.values() for child in children]
    if tree.label in (AND, OR):
        return f" {tree.label} ".join(parts)
    if tree.label == NOT:
        return f"{NOT} {parts[0]}"
    if tree.label == GROUP:
        return f"( {parts[0]} )"
    return f"{tree.label} ( {' , '.join(parts)} )" if parts else tree.label
