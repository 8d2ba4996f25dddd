"""A partly expanded tree, as the network sees it in training and in search."""

from typing import NamedTuple

from typegloss.train.papers.grammar_cnn.grammar import END, START, Rule
from typegloss.train.papers.grammar_cnn.python import SCOPES
from typegloss.train.papers.grammar_cnn.syntax import LIST

NONE = -1


class Node(NamedTuple):
    nonterminal: str
    position: int  # within its list
    parent: int  # the step that made it
    scope: int  # the step that named the nearest class or function around it


class Derivation(NamedTuple):
    """Node n is expanded by rule n. Until the tree is whole, the last node awaits its rule."""

    nodes: tuple[Node, ...] = (Node(START, 0, NONE, NONE),)
    rules: tuple[Rule, ...] = ()
    walk: tuple[int, ...] = (0,)  # 2n enters node n, and 2n + 1 backtracks from it
    pending: tuple[Node | int, ...] = ()  # a stack of nodes to enter and steps to backtrack from

    @property
    def whole(self) -> bool:
        return len(self.nodes) == len(self.rules)

    def after(self, rule: Rule) -> "Derivation":
        step, node = len(self.rules), self.nodes[-1]
        pending, walk = list(self.pending), list(self.walk)
        if node.nonterminal in SCOPES:
            pending = [in_scope(each, node.parent, step) for each in pending]
        if node.nonterminal.endswith(LIST) and rule != END:
            pending.append(node._replace(position=node.position + 1))
        pending += [step, *(Node(name, 0, step, node.scope) for name in reversed(rule.children))]
        rules = (*self.rules, rule)
        while pending:
            entry = pending.pop()
            if isinstance(entry, Node):
                walk.append(2 * (step + 1))
                return Derivation((*self.nodes, entry), rules, tuple(walk), tuple(pending))
            walk.append(2 * entry + 1)
        return Derivation(self.nodes, rules, tuple(walk))


def in_scope(entry: Node | int, parent: int, name: int) -> Node | int:
    is_sibling = isinstance(entry, Node) and entry.parent == parent
    return entry._replace(scope=name) if isinstance(entry, Node) and is_sibling else entry
