"""Fitting the overlap that a writer's sentences can expect, on held-out samples."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from threading import Event

import numpy as np
from numpy.typing import NDArray

from typegloss.grammars.declaration import Part
from typegloss.model.brief import Writer
from typegloss.model.calibration import Calibration, signs
from typegloss.model.sentences import overlap, words
from typegloss.train.corpus.samples import Sample
from typegloss.train.lessons import REUSE

PULL = 1.0  # towards the fit over all parts, which is all that a rare part has

Floats = NDArray[np.float64]


def calibrate(writer: Writer, samples: Sequence[Sample]) -> Calibration:
    rows: dict[str, list[list[float]]] = defaultdict(list)
    written = writer.write([sample.brief for sample in samples], Event())
    for sample, sentences in zip(samples, written, strict=True):
        for slot, sentence in sentences.items():
            outcome = overlap(words(sentence.text), words(sample.targets[slot]))
            rows[slot.part].append([*signs(sentence, sample.brief, slot), outcome])
    return Calibration(by_part(rows), REUSE)


def by_part(rows: Mapping[str, Sequence[Sequence[float]]]) -> dict[str, list[float]]:
    """Fit all rows together, and from there those of each part. The outcome ends each row."""
    table = np.array([row for part in rows.values() for row in part])
    width = table.shape[1]
    general = logistic(table, np.zeros(width - 1))
    return {
        part.value: logistic(np.array(rows.get(part, [])).reshape(-1, width), general).tolist()
        for part in Part
    }


def logistic(table: Floats, prior: Floats) -> Floats:
    """Regress the last column on the others by Newton's method."""
    x, y, weights = table[:, :-1], table[:, -1], prior
    for _ in range(20):
        p = 1 / (1 + np.exp(-x @ weights))
        curvature = (x.T * (p * (1 - p))) @ x + PULL * np.eye(len(prior))
        weights = weights - np.linalg.solve(curvature, x.T @ (p - y) + PULL * (weights - prior))
    return weights
