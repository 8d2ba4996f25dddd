"""A trial on CoNaLa: rerank CCG-TG's sentences by GrammarCNN's likelihood of the code."""

import json
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import torch

from typegloss.model.tree.batch import collate
from typegloss.model.tree.network import Network
from typegloss.train.papers.experiment import Experiment, Figures, Row
from typegloss.train.papers.grammar_cnn import method as grammar_cnn
from typegloss.train.papers.grammar_cnn import typed_trees
from typegloss.train.papers.grammar_cnn.grammar import Pair
from typegloss.train.papers.grammar_cnn.network import GrammarCnn
from typegloss.train.papers.tree import method as tree

SEARCHES = list(product((1, 3, 8), (0.0, 1.0, 2.0)))  # beam and length penalty
BACKWARD_WEIGHTS = (0.1, 0.3, 1.0, 3.0)
WORD_BONUSES = (0.0, 0.5, 1.0, 1.5, 2.0)
LEAST_STEP = -10.0  # a rule that training never saw costs every sentence this much


class Candidate(NamedTuple):
    text: str
    forward: float  # log p(sentence | code)
    backward: float  # log p(code | sentence)


def reproduce(experiment: Experiment) -> Figures:
    """Both choices among the same candidates take their weights from the development rows."""
    forwards = replace(experiment, method="ccg-tg", out=experiment.out / "forwards", switches={})
    describer, _ = tree.trained(forwards)
    train, development = experiment.train_and_development()
    [coder] = grammar_cnn.trained(experiment, as_text_to_code(train), as_text_to_code(development))
    tuning, test = (tree.read(forwards, rows) for rows in (development, experiment.rows("test")))
    figures = {"bleu_searched": tree.development_bleu(describer, test)}
    for_tuning = candidates(describer, coder, development, tuning)
    for_test = candidates(describer, coder, experiment.rows("test"), test)
    for name, weights in (("bleu_forward", (0.0,)), ("bleu", BACKWARD_WEIGHTS)):
        scores = {
            each: tree.bleu(chosen(for_tuning, *each), tuning)
            for each in product(weights, WORD_BONUSES)
        }
        best = max(scores, key=scores.__getitem__)
        figures |= {name: tree.bleu(chosen(for_test, *best), test), "development": scores[best]}
    return figures


def as_text_to_code(rows: Sequence[Row]) -> list[Row]:
    return [Row(text=" ".join(row["text_tokens"]), code=json.dumps(row["tree"])) for row in rows]


@torch.no_grad()
def candidates(
    describer: Network, coder: GrammarCnn, rows: Sequence[Row], pairs: Sequence[tree.Pair]
) -> list[list[Candidate]]:
    usual, said = describer.config, []
    for beam, penalty in SEARCHES:
        describer.config = replace(usual, beam=beam, length_penalty=penalty)
        said.append(tree.describe(describer, [pair.twig for pair in pairs]))
    describer.config = usual
    found = []
    for row, pair, *sentences in zip(rows, pairs, *said, strict=True):
        texts, code = sorted(set(sentences) - {""}) or ["?"], typed_trees.tree_of(row["tree"])
        lessons = [grammar_cnn.lesson_of(coder, Pair(text.split(), code)) for text in texts]
        backward = grammar_cnn.step_likelihoods(coder, lessons).clamp(min=LEAST_STEP).sum(-1)
        forward = [likelihood(describer, pair, text) for text in texts]
        found.append(list(map(Candidate, texts, forward, backward.tolist())))
    return found


def likelihood(describer: Network, pair: tree.Pair, text: str) -> float:
    batch = collate([tree.numbered(describer, pair.twig, text.split())], describer.words.device)
    return float(describer.force(describer.view(batch), batch.targets).sum(1).log().sum())


def chosen(found: Sequence[Sequence[Candidate]], weight: float, bonus: float) -> list[str]:
    return [
        max(rivals, key=lambda c: c.forward + weight * c.backward + bonus * c.text.count(" ")).text
        for rivals in found
    ]
