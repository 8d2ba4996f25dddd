"""Fitting a writer's confidence to how well its sentences do on held-out samples."""

from collections import defaultdict
from collections.abc import Sequence
from threading import Event

import numpy as np
from numpy.typing import NDArray

from typegloss.grammars.declaration import Part
from typegloss.model.brief import Writer
from typegloss.model.confidence import Calibration, evidence
from typegloss.model.sentences import overlap, words
from typegloss.train.corpus.samples import Sample
from typegloss.train.lessons import REUSE

# Below these, about two in five sentences were false when read against their code, and one in two
# of the tree writer's summaries. The values follow the order of `Part`.
DECLINE = {
    "tree": (0.27, 0.30, 0.35, 0.35, 0.40, 0.25),
    "tuned": (0.27, 0.25, 0.32, 0.25, 0.25, 0.25),
}
PULL = 1.0  # towards the fit over all parts, which is all that a rare part has

Floats = NDArray[np.float64]


def calibrate(writer: Writer, samples: Sequence[Sample]) -> Calibration:
    rows = defaultdict(list)
    written = writer.write([sample.brief for sample in samples], Event())
    for sample, sentences in zip(samples, written, strict=True):
        for slot, sentence in sentences.items():
            outcome = overlap(words(sentence.text), words(sample.targets[slot]))
            rows[slot.part].append([*evidence(sentence, sample.brief, slot), outcome])
    table = np.array([row for part in rows.values() for row in part])
    general = logistic(table, np.zeros(table.shape[1] - 1))
    weights = {
        part.value: logistic(np.array(rows[part]).reshape(-1, table.shape[1]), general).tolist()
        for part in Part
    }
    return Calibration(weights, REUSE, dict(zip(weights, DECLINE[writer.name], strict=True)))


def logistic(table: Floats, prior: Floats) -> Floats:
    """Regress the last column on the others by Newton's method."""
    x, y, weights = table[:, :-1], table[:, -1], prior
    for _ in range(20):
        p = 1 / (1 + np.exp(-x @ weights))
        curvature = (x.T * (p * (1 - p))) @ x + PULL * np.eye(len(prior))
        weights = weights - np.linalg.solve(curvature, x.T @ (p - y) + PULL * (weights - prior))
    return weights
