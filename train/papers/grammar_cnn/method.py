"""Train and score GrammarCNN on HearthStone, ATIS and JOBS."""

import re
from collections.abc import Sequence
from dataclasses import asdict, replace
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
from typegloss.train.papers.grammar_cnn import lambda_calculus, prolog, python, typed_trees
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

SYNTAXES: dict[str, Syntax] = {
    "atis": lambda_calculus,
    "jobs": prolog,
    "hearthstone": python,
    "conala": typed_trees,
}
BATCHES = {"atis": 32, "jobs": 16, "hearthstone": 8, "conala": 32}
UNORDERED = lambda_calculus.CONNECTIVES | {prolog.AND, prolog.OR}


class Lesson(NamedTuple):
    inputs: Inputs
    answers: Tensor  # [step, rule and word]: the choices that give the step's rule


def reproduce(experiment: Experiment) -> Figures:
    train, development = experiment.train_and_development()
    members = trained(experiment, train, development)
    header = Header(experiment.method, asdict(members[0].settings))
    for index, network in enumerate(members):
        write_model(member_folder(experiment.out, index), header, network.state_dict())
    best = scores(members, development)["accuracy"]
    return scores(members, experiment.rows("test")) | {"development": best}


def trained(
    experiment: Experiment, train_rows: Sequence[Row], development_rows: Sequence[Row]
) -> list[GrammarCnn]:
    name, syntax = experiment.data_set, SYNTAXES[experiment.data_set]
    train, development = parsed(train_rows, syntax), parsed(development_rows, syntax)
    words = Vocabulary.counted((pair.words for pair in train), least=2).symbols
    settings = experiment.configured(Settings(name, words, Grammar.induced(train, syntax)))
    members = [GrammarCnn(settings) for _ in range(max(settings.members, 1))]
    lessons = [lesson_of(members[0], pair) for pair in train]
    checks = sorted((lesson_of(members[0], pair) for pair in development), key=length_of)
    for index, network in enumerate(members):
        out, seed = member_folder(experiment.out, index), experiment.seed + 1000 * index
        learn(replace(experiment, out=out, seed=seed), network, lessons, checks)
    return members


def learn(
    experiment: Experiment, network: GrammarCnn, lessons: Sequence[Lesson], checks: Sequence[Lesson]
) -> None:
    size = BATCHES[experiment.data_set]
    task: Task[Sequence[Lesson]] = Task(
        network,
        lambda epoch: shuffled_batches(lessons, size, length_of, experiment.shuffler(epoch)),
        lambda batch: -step_likelihoods(network, batch).sum(-1).mean() / 10,
        lambda: expected_accuracy(network, checks),
    )
    fit(task, experiment.plan(rate=2e-3, weight_decay=0.1, scorings=10), experiment.out)


def member_folder(folder: Path, index: int) -> Path:
    return folder / f"member{index}" if index else folder


def predict(folder: Path, inputs: Sequence[str]) -> list[str]:
    stored = read_header(folder).settings
    stored["grammar"] = Grammar.from_json(stored["grammar"])
    settings = Settings(**stored)
    members = [GrammarCnn(settings).eval() for _ in range(max(settings.members, 1))]
    for index, network in enumerate(members):
        network.load_state_dict(read_weights(member_folder(folder, index)))
    return [write_code(members, description) for description in inputs]


def write_code(members: Sequence[GrammarCnn], description: str) -> str:
    syntax = SYNTAXES[members[0].settings.data_set]
    return syntax.render(search(members, syntax, words_of(description, syntax)))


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


def step_likelihoods(network: GrammarCnn, lessons: Sequence[Lesson]) -> Tensor:
    """The logarithm of the probability of each step of each derivation; 0 for padding."""
    inputs = batched([lesson.inputs for lesson in lessons])
    choices: Tensor = network(inputs, network.read(inputs.words))
    answers = torch.zeros_like(choices, dtype=torch.bool)
    for padded, (_, given) in zip(answers, lessons, strict=True):
        padded[: len(given), : given.shape[1]] = given
    return choices.masked_fill(~answers, FORBIDDEN).logsumexp(-1) * answers.any(-1)


def expected_accuracy(network: GrammarCnn, lessons: Sequence[Lesson]) -> float:
    """How often a sampled derivation would be the right one; needs no search."""
    chances = torch.cat([step_likelihoods(network, some).sum(-1) for some in chunks(lessons, 32)])
    return 100 * chances.exp().mean().item()


def scores(members: Sequence[GrammarCnn], rows: Sequence[Row]) -> Figures:
    syntax = SYNTAXES[members[0].settings.data_set]
    outputs = [write_code(members, row["text"]) for row in rows]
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
