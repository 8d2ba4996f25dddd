"""A trial on the corpus: does ASTNN find a better example summary than TF-IDF does?"""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from typegloss.grammars.declaration import SUMMARY
from typegloss.model.sentences import overlap, words
from typegloss.model.tree.outline import Twig, outline
from typegloss.train import lessons
from typegloss.train.loop import Task, fit
from typegloss.train.papers.astnn.network import Astnn, Program, Settings
from typegloss.train.papers.astnn.statements import ROOT, Statements
from typegloss.train.papers.experiment import BadInput, Experiment, Figures, chunks
from typegloss.train.papers.vocabulary import Vocabulary

MOST_SAMPLES = 600  # of each project
BATCH = 64
SHARPNESS = 12.0  # of the softmax over cosines, and of that over the summaries' overlap
NAME_WEIGHT = 3.0


class Function(NamedTuple):
    statements: Statements
    name: list[str]
    summary: list[str]
    example: list[str]  # the one that the project memory gives


Project = Sequence[Function]


def reproduce(experiment: Experiment) -> Figures:
    """Half of the development projects choose the checkpoint, and the others are the test."""
    train, held_out = read(experiment, "train"), read(experiment, "dev")
    development, test = held_out[::2], held_out[1::2]
    by_project = ({s for f in project for s in f.statements.symbols} for project in train)
    symbols = sorted(Vocabulary.counted(by_project, least=min(3, len(train))).symbols)
    network = Astnn(experiment.configured(Settings(symbols, [])))

    def by_astnn(project: Project) -> Tensor:
        return cosines(torch.cat([network(numbered(network, s)) for s in chunks(project, BATCH)]))

    def batches(epoch: int) -> list[Project]:
        """Neighbours in a project's files, among which there are both twins and near misses."""
        found = [some for project in train for some in chunks(project, BATCH) if len(some) > 1]
        return experiment.shuffler(epoch).sample(found, len(found))

    task: Task[Project] = Task(
        network, batches, lambda batch: loss(network, batch), lambda: rouge(development, by_astnn)
    )
    best = fit(task, experiment.plan(rate=4e-3, weight_decay=0.05, scorings=3), experiment.out)
    return {
        "astnn": rouge(test, by_astnn),
        "tf_idf": rouge(test, by_tf_idf),
        "both": rouge(test, lambda project: by_astnn(project) + by_tf_idf(project)),
        "memory": 100 * fmean(overlap(f.example, f.summary) for p in test for f in p),
        "development": best,
    }


def read(experiment: Experiment, split: str) -> list[Project]:
    projects: list[Project] = [
        [
            Function(
                statements_of(outline(sample.brief).statements),
                words(sample.brief.declaration.name),
                words(sample.targets[SUMMARY]),
                [w for e in sample.brief.examples.get(SUMMARY, ())[:1] for w in words(e.text)],
            )
            for sample in lessons.read([path], MOST_SAMPLES if split == "train" else None)
            if SUMMARY in sample.targets
        ]
        for path in sorted((experiment.data / split).glob("*.jsonl"))
    ]
    if len(projects := [project for project in projects if len(project) > 1]) < 2:
        raise BadInput(f"{experiment.data / split} does not hold the samples of two projects")
    return projects


def statements_of(twigs: Sequence[Twig]) -> Statements:
    statements, pending = Statements(), [(twig, ROOT) for twig in reversed(twigs)]
    while pending:
        twig, parent = pending.pop()
        index = statements.add(f"<{twig.type}>", parent)
        for word in twig.words:
            statements.add(word.lower(), index)
        pending += [(child, index) for child in reversed(twig.children)]
    return statements


def numbered(network: Astnn, functions: Project) -> list[Program]:
    return [network.number(function.statements) for function in functions]


def loss(network: Astnn, batch: Project) -> Tensor:
    """Each function is to be nearest to those whose summaries are most like its own."""
    alike = torch.tensor([[overlap(a.summary, b.summary) for b in batch] for a in batch])
    itself = 10 * torch.eye(len(batch))
    found = cosines(network(numbered(network, batch)).float()) - itself
    return functional.cross_entropy(SHARPNESS * found, (SHARPNESS * (alike - itself)).softmax(1))


def by_tf_idf(project: Project) -> Tensor:
    bags = [
        dict.fromkeys(f.statements.symbols, 1.0) | {f"name {w}": NAME_WEIGHT for w in f.name}
        for f in project
    ]
    counts = Counter(term for bag in bags for term in bag)
    columns = {term: column for column, term in enumerate(counts)}
    vectors = torch.zeros(len(bags), len(columns))
    for vector, bag in zip(vectors.numpy(), bags, strict=True):
        for term, weight in bag.items():
            vector[columns[term]] = weight * math.log(len(bags) / counts[term])
    return cosines(vectors)


def cosines(vectors: Tensor) -> Tensor:
    units = functional.normalize(vectors)
    return units @ units.T


@torch.no_grad()
def rouge(projects: Sequence[Project], similarity: Callable[[Project], Tensor]) -> float:
    """ROUGE-L of the summary that is copied from the nearest function of the other half."""
    scores = []
    for project in projects:
        halves = torch.randperm(len(project), generator=torch.Generator().manual_seed(0)) % 2
        nearest = similarity(project).masked_fill(halves[:, None] == halves, -torch.inf).argmax(1)
        pairs = zip(project, nearest.tolist(), strict=True)
        scores += [overlap(project[other].summary, own.summary) for own, other in pairs]
    return 100 * fmean(scores)
