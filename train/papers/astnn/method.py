"""Train and score ASTNN: POJ-104 classification, and clone detection on its first 15 problems."""

import random
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from typegloss.model.store import Header, read_header, read_weights, write_model
from typegloss.train.loop import Task, fit
from typegloss.train.papers.astnn.network import Astnn, Program, Settings
from typegloss.train.papers.astnn.statements import split
from typegloss.train.papers.experiment import (
    BadInput,
    Experiment,
    Figures,
    chunks,
    hold_out,
    percentage,
    shuffled_batches,
)
from typegloss.train.papers.vocabulary import Vocabulary

BATCH = 64
CLONE_PROBLEMS = 15
CLONE_PAIRS = 10_000


class Solution(NamedTuple):
    program: Program
    problem: int  # counted from 0


def reproduce(experiment: Experiment) -> Figures:
    clones = experiment.data_set == "ojclone"
    network, (train, development, test) = prepare(experiment, clones)
    loss, score = (clone_loss, clone_f1) if clones else (class_loss, class_accuracy)
    task: Task[Sequence[Solution]] = Task(
        network,
        lambda epoch: shuffled_batches(train, BATCH, length_of, experiment.shuffler(epoch)),
        lambda batch: loss(network, batch),
        lambda: score(network, development),
    )
    best = fit(task, experiment.plan(rate=4e-3, weight_decay=0.05, scorings=5), experiment.out)
    header = Header(experiment.method, asdict(network.settings))
    write_model(experiment.out, header, network.state_dict())
    return {"f1" if clones else "accuracy": score(network, test), "development": best}


def predict(folder: Path, inputs: Sequence[str]) -> list[str]:
    """Each program's problem; or, from a clone detector, the chance that two are clones."""
    network = Astnn(Settings(**read_header(folder).settings)).eval()
    network.load_state_dict(read_weights(folder))
    vectors = network([network.number(split(code)) for code in inputs])
    if labels := network.settings.labels:
        return [str(labels[index]) for index in network.classify(vectors).argmax(-1)]
    if len(inputs) != 2:
        raise BadInput(f"a clone detector compares two programs, not {len(inputs)}")
    return [f"{network.compare(*vectors).sigmoid().item():.3f}"]


def prepare(experiment: Experiment, clones: bool) -> tuple[Astnn, list[list[Solution]]]:
    """A fresh network, and the programs split 3:1:1."""
    rows = experiment.rows("all")
    labels = sorted({row["label"] for row in rows})[: CLONE_PROBLEMS if clones else None]
    trees = [
        (split(row["code"]), labels.index(row["label"])) for row in rows if row["label"] in labels
    ]
    rest, test = hold_out(trees, 1 / 5)
    train, development = hold_out(rest, 1 / 4)
    vocabulary = Vocabulary.counted((set(tree.symbols) for tree, _ in train), least=3)
    settings = Settings(sorted(vocabulary.symbols), [] if clones else labels)
    network = Astnn(experiment.configured(settings))
    return network, [
        [Solution(network.number(tree), problem) for tree, problem in part]
        for part in (train, development, test)
    ]


def class_loss(network: Astnn, batch: Sequence[Solution]) -> Tensor:
    logits = network.classify(network([solution.program for solution in batch]))
    return functional.cross_entropy(logits, problems_of(batch), label_smoothing=0.1)


def clone_loss(network: Astnn, batch: Sequence[Solution]) -> Tensor:
    """Every two programs of the batch are a pair, so each is encoded once for many."""
    vectors, problems = network([solution.program for solution in batch]), problems_of(batch)
    return functional.binary_cross_entropy_with_logits(
        network.compare(vectors[:, None], vectors),
        (problems[:, None] == problems).float(),
        weight=1 - torch.eye(len(batch)),
    )


def class_accuracy(network: Astnn, solutions: Sequence[Solution]) -> float:
    vectors, problems = encode(network, solutions)
    return percentage((network.classify(vectors).argmax(-1) == problems).tolist())


def clone_f1(network: Astnn, solutions: Sequence[Solution]) -> float:
    vectors, problems = encode(network, solutions)
    drawer = random.Random(0)
    pairs = [drawer.sample(range(len(solutions)), 2) for _ in range(CLONE_PAIRS)]
    first, second = torch.tensor(pairs).T
    found = network.compare(vectors[first], vectors[second]) > 0
    true = problems[first] == problems[second]
    return float(200 * (found & true).sum() / (found.sum() + true.sum()))


@torch.no_grad()
def encode(network: Astnn, solutions: Sequence[Solution]) -> tuple[Tensor, Tensor]:
    """The solutions' vectors and problems, shortest first."""
    ordered = sorted(solutions, key=length_of)
    vectors = [network([each.program for each in batch]) for batch in chunks(ordered, BATCH)]
    return torch.cat(vectors), problems_of(ordered)


def problems_of(solutions: Sequence[Solution]) -> Tensor:
    return torch.tensor([solution.problem for solution in solutions])


def length_of(solution: Solution) -> int:
    return solution.program.length
