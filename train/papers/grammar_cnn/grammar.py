"""The grammar that the training trees use, and derivations in it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from typegloss.train.papers.grammar_cnn.syntax import LIST, Syntax, Tree

START = "start"
COMMON = 5  # a leaf that could always be copied is also a rule once it is seen this often


class Rule(NamedTuple):
    label: str
    children: tuple[str, ...] = ()


UNLISTED = Rule("unlisted leaf")
END = Rule("end of list")


class Pair(NamedTuple):
    words: list[str]
    tree: Tree


class Expansion(NamedTuple):
    nonterminal: str
    rule: Rule
    size: int  # of the subtree, in rules


@dataclass
class Grammar:
    rules: list[Rule]
    choices: dict[str, list[int]]  # each nonterminal's rules; that of its smallest subtree first
    copying: list[str]  # the nonterminals at which a word may be copied

    def __post_init__(self) -> None:
        self.rule_numbers = {rule: number for number, rule in enumerate(self.rules)}
        self.nonterminal_numbers = {name: number for number, name in enumerate(self.choices)}

    @classmethod
    def induced(cls, pairs: Sequence[Pair], syntax: Syntax) -> "Grammar":
        uses = [
            (each, bool(sources(each.nonterminal, each.rule, pair.words, syntax)))
            for pair in pairs
            for each in expansions(pair.tree)
        ]
        uses.sort(key=lambda use: use[0].size)
        counts = Counter(each.rule for each, _ in uses)
        numbers = {UNLISTED: 0, END: 1}
        choices: dict[str, dict[int, None]] = defaultdict(dict)
        for (nonterminal, rule, _), copyable in uses:
            known = choices[nonterminal]
            if rule != END and (not copyable or not known or counts[rule] >= COMMON):
                known[numbers.setdefault(rule, len(numbers))] = None
        copying = sorted({each.nonterminal for each, copyable in uses if copyable})
        return cls(list(numbers), {name: list(known) for name, known in choices.items()}, copying)

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Grammar":
        rules = [Rule(label, tuple(children)) for label, children in stored["rules"]]
        return cls(rules, stored["choices"], stored["copying"])

    def number(self, rule: Rule) -> int:
        return self.rule_numbers.get(rule, self.rule_numbers[UNLISTED])


def expansions(tree: Tree, nonterminal: str = START) -> list[Expansion]:
    """The rules that derive a tree, in pre-order."""
    below = []
    for name, children in tree.fields.items():
        for child in children:
            below += expansions(child, name)
        if name.endswith(LIST):
            below.append(Expansion(name, END, 1))
    return [Expansion(nonterminal, Rule(tree.label, tuple(tree.fields)), len(below) + 1), *below]


def derived(rules: Iterator[Rule]) -> Tree:
    """The tree that the next rules derive."""
    label, children = next(rules)
    fields = {
        name: list(iter(lambda: derived(rules), Tree(END.label, {})))
        if name.endswith(LIST)
        else [derived(rules)]
        for name in children
    }
    return Tree(label, fields)


def sources(nonterminal: str, rule: Rule, words: Sequence[str], syntax: Syntax) -> list[int]:
    """The words that yield this rule when copied."""
    if rule.children:
        return []
    return [at for at, word in enumerate(words) if syntax.copied(nonterminal, word) == rule.label]
