"""Beam search over legal rules."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy
import torch
from torch import Tensor

from typegloss.train.papers.grammar_cnn.derivation import Derivation
from typegloss.train.papers.grammar_cnn.grammar import END, Rule, derived, sources
from typegloss.train.papers.grammar_cnn.network import FORBIDDEN, NEVER, GrammarCnn, batched
from typegloss.train.papers.grammar_cnn.syntax import Syntax, Tree

BEAM = 5
MOST_STEPS = 250  # after these, the tree is closed with the smallest subtrees that there are


class Hypothesis(NamedTuple):
    score: float
    derivation: Derivation
    first_uses: list[int]

    @classmethod
    def empty(cls, words: list[str]) -> "Hypothesis":
        return cls(0.0, Derivation(), [NEVER] * len(words))

    def after(self, rule: Rule, copied: list[int]) -> "Hypothesis":
        first_uses = list(self.first_uses)
        for word in copied:
            first_uses[word] = min(first_uses[word], len(self.derivation.rules))
        return Hypothesis(self.score, self.derivation.after(rule), first_uses)


@torch.no_grad()
def search(members: Sequence[GrammarCnn], syntax: Syntax, words: list[str]) -> Tree:
    network = members[0]
    descriptions = [each.read(torch.tensor([network.vocabulary.encode(words)])) for each in members]
    beam = [Hypothesis.empty(words)]
    while not beam[0].derivation.whole and len(beam[0].derivation.rules) < MOST_STEPS:
        growing = [each for each in beam if not each.derivation.whole]
        inputs = batched([network.number(words, h.first_uses, h.derivation) for h in growing])
        votes = [
            each(inputs, description.expand(len(growing), -1, -1), start=-1)
            for each, description in zip(members, descriptions, strict=True)
        ]
        scores = torch.cat(votes, 1).logsumexp(1) - math.log(len(members))
        options = [
            (parent.score + score, parent, rule)
            for parent, row in zip(growing, scores, strict=True)
            for rule, score in likeliest(network, syntax, words, parent.derivation, row)
        ]
        beam = [each for each in beam if each.derivation.whole]
        for score, parent, rule in sorted(options, key=lambda option: -option[0])[:BEAM]:
            copied = sources(parent.derivation.nodes[-1].nonterminal, rule, words, syntax)
            child = parent.after(rule, copied)
            charge = network.settings.coverage * mismatches(child, syntax, words)
            beam.append(child._replace(score=score - charge))
        beam = sorted(beam, key=lambda each: -each.score)[:BEAM]
    return derived(iter(closed(network, beam[0].derivation).rules))


def mismatches(hypothesis: Hypothesis, syntax: Syntax, words: list[str]) -> int:
    """Count the placeholder that the last rule made up, or the words that a whole tree omits."""
    if hypothesis.derivation.whole:
        uses = zip(words, hypothesis.first_uses, strict=True)
        return sum(use == NEVER and bool(syntax.copied("", word)) for word, use in uses)
    label = hypothesis.derivation.rules[-1].label
    return syntax.copied("", label) == label and label not in words


def likeliest(
    network: GrammarCnn, syntax: Syntax, words: list[str], derivation: Derivation, scores: Tensor
) -> Iterator[tuple[Rule, float]]:
    """The best next rules; a leaf that can be both written and copied has both chances."""
    rules, nonterminal = network.settings.grammar.rules, derivation.nodes[-1].nonterminal
    written, copied = torch.split(scores, [len(rules), len(words)])
    top = written.topk(min(BEAM, len(rules)))
    found = [
        (rules[at], s) for at, s in zip(top.indices.tolist(), top.values.tolist(), strict=True)
    ]
    for word, score in zip(words, copied.tolist(), strict=True):
        if score > FORBIDDEN / 2 and (label := syntax.copied(nonterminal, word)):
            found.append((Rule(label), score))
    merged: dict[Rule, float] = {}
    for rule, score in found:
        if score > FORBIDDEN / 2:
            merged[rule] = float(numpy.logaddexp(merged.get(rule, -numpy.inf), score))
    return iter(merged.items())


def closed(network: GrammarCnn, derivation: Derivation) -> Derivation:
    grammar = network.settings.grammar
    while not derivation.whole:
        node = derivation.nodes[-1]
        smallest = grammar.rules[grammar.choices[node.nonterminal][0]]
        derivation = derivation.after(END if node.position else smallest)
    return derivation
