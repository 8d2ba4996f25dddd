"""Train and score GrammarCNN on HearthStone, ATIS and JOBS."""

import re
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import torch
from sacrebleu.metrics.bleu import BLEU
from torch import Tensor

from typegloss.model.store import Header, read_header, read_weights, write_model
from typegloss.train.loop import Task, fit
from typegloss.train.papers.experiment import (
    BadInput,
    Experiment,
    Figures,
    Row,
    chunks,
    percentage,
    shuffled_batches,
)
from typegloss.train.papers.grammar_cnn import lambda_calculus, prolog, python
from typegloss.train.papers.grammar_cnn.grammar import Grammar, Pair, expansions, sources
from typegloss.train.papers.grammar_cnn.network import (
    FORBIDDEN,
    MOST_WORDS,
    GrammarCnn,
    Inputs,
    Settings,
    batched,
)
from typegloss.train.papers.grammar_cnn.search import Hypothesis, search
from typegloss.train.papers.grammar_cnn.syntax import Syntax, Tree
from typegloss.train.papers.vocabulary import Vocabulary

SYNTAXES: dict[str, Syntax] = {"atis": lambda_calculus, "jobs": prolog, "hearthstone": python}
BATCHES = {"atis": 32, "jobs": 16, "hearthstone": 8}
UNORDERED = lambda_calculus.CONNECTIVES | {prolog.AND, prolog.OR}


class Lesson(NamedTuple):
    inputs: Inputs
    answers: Tensor  # [step, rule and word]: the choices that give the step's rule


def reproduce(experiment: Experiment) -> Figures:
    name, syntax = experiment.data_set, SYNTAXES[experiment.data_set]
    train_rows, development_rows = experiment.train_and_development()
    train, development = parsed(train_rows, syntax), parsed(development_rows, syntax)
    words = Vocabulary.counted((pair.words for pair in train), least=2).symbols
    settings = Settings(name, words, Grammar.induced(train, syntax))
    network = GrammarCnn(experiment.configured(settings))
    lessons = [lesson_of(network, pair) for pair in train]
    checks = sorted((lesson_of(network, pair) for pair in development), key=length_of)
    task: Task[Sequence[Lesson]] = Task(
        network,
        lambda epoch: shuffled_batches(
            lessons, BATCHES[name], length_of, experiment.shuffler(epoch)
        ),
        lambda batch: -likelihoods(network, batch).mean() / 10,
        lambda: expected_accuracy(network, checks),
    )
    fit(task, experiment.plan(rate=2e-3, weight_decay=0.1, scorings=10), experiment.out)
    header = Header(experiment.method, asdict(network.settings))
    write_model(experiment.out, header, network.state_dict())
    best = scores(network, development_rows)["accuracy"]
    return scores(network, experiment.rows("test")) | {"development": best}


def predict(folder: Path, inputs: Sequence[str]) -> list[str]:
    stored = read_header(folder).settings
    stored["grammar"] = Grammar.from_json(stored["grammar"])
    network = GrammarCnn(Settings(**stored))
    network.load_state_dict(read_weights(folder))
    return [write_code(network.eval(), description) for description in inputs]


def write_code(network: GrammarCnn, description: str) -> str:
    syntax = SYNTAXES[network.settings.data_set]
    return syntax.render(search(network, syntax, words_of(description, syntax)))


def words_of(description: str, syntax: Syntax) -> list[str]:
    words = syntax.words(description)
    if not 0 < len(words) <= MOST_WORDS:
        raise BadInput(f"a description needs 1 to {MOST_WORDS} words, not {len(words)}")
    return words


def parsed(rows: Sequence[Row], syntax: Syntax) -> list[Pair]:
    """Leave out the rows whose code does not parse."""
    trees = [(row["text"], tree_or_none(row["code"], syntax)) for row in rows]
    return [Pair(words_of(text, syntax), tree) for text, tree in trees if tree]


def tree_or_none(code: str, syntax: Syntax) -> Tree | None:
    try:
        return syntax.parse(code)
    except SyntaxError:
        return None


def lesson_of(network: GrammarCnn, pair: Pair) -> Lesson:
    grammar, syntax = network.settings.grammar, SYNTAXES[network.settings.data_set]
    steps, state = expansions(pair.tree), Hypothesis.empty(pair.words)
    answers = torch.zeros(len(steps), len(grammar.rules) + len(pair.words), dtype=torch.bool)
    for answer, (nonterminal, rule, _) in zip(answers.numpy(), steps, strict=True):
        copied = sources(nonterminal, rule, pair.words, syntax)
        answer[[grammar.number(rule), *(len(grammar.rules) + word for word in copied)]] = True
        state = state.after(rule, copied)
    return Lesson(network.number(pair.words, state.first_uses, state.derivation), answers)


def likelihoods(network: GrammarCnn, lessons: Sequence[Lesson]) -> Tensor:
    """The logarithm of each derivation's probability."""
    inputs = batched([lesson.inputs for lesson in lessons])
    choices: Tensor = network(inputs, network.read(inputs.words))
    answers = torch.zeros_like(choices, dtype=torch.bool)
    for padded, (_, given) in zip(answers, lessons, strict=True):
        padded[: len(given), : given.shape[1]] = given
    return (choices.masked_fill(~answers, FORBIDDEN).logsumexp(-1) * answers.any(-1)).sum(-1)


def expected_accuracy(network: GrammarCnn, lessons: Sequence[Lesson]) -> float:
    """How often a sampled derivation would be the right one; needs no search."""
    chances = torch.cat([likelihoods(network, batch) for batch in chunks(lessons, 32)]).exp()
    return 100 * chances.mean().item()


def scores(network: GrammarCnn, rows: Sequence[Row]) -> Figures:
    syntax = SYNTAXES[network.settings.data_set]
    outputs = [write_code(network, row["text"]) for row in rows]
    found = [tree_or_none(code, syntax) for code in outputs]
    wanted = [tree_or_none(row["code"], syntax) for row in rows]
    pairs = list(zip(found, wanted, strict=True))
    figures = {
        "accuracy": percentage([bool(a and b and in_order(a) == in_order(b)) for a, b in pairs]),
        "exact": percentage([bool(a and a == b) for a, b in pairs]),
        "parses": percentage([bool(tree) for tree in found]),
    }
    if syntax is python:
        figures["bleu"] = fmean(map(code_bleu, outputs, (row["code"] for row in rows)))
    return figures


def in_order(tree: Tree) -> Tree:
    """Sort the operands of `and` and `or`, whose order carries no meaning in a logical form."""
    fields = {name: [in_order(each) for each in trees] for name, trees in tree.fields.items()}
    if tree.label in UNORDERED:
        fields = {name: sorted(trees, key=repr) for name, trees in fields.items()}
    return Tree(tree.label, fields)


def code_bleu(output: str, reference: str) -> float:
    """Smoothed BLEU-4 of one program, with camel case split and all quotes alike."""

    def tokens(code: str) -> str:
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", code.replace('"', "'"))
        return " ".join(re.findall(r"\w+|\S", spaced))

    metric = BLEU(tokenize="none", effective_order=True)
    return metric.sentence_score(tokens(output), [tokens(reference)]).score


def length_of(lesson: Lesson) -> int:
    return len(lesson.answers)
