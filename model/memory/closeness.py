"""Estimate how close each candidate is to what an author would write, and keep the closest."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from typegloss.grammars.declaration import Slot
from typegloss.model.brief import Example
from typegloss.model.memory.candidates import Candidate

COEFFICIENTS = Path(__file__).with_name("closeness.safetensors")
MOST_EXAMPLES = 3
_MOST_IN_DOUBT = 0.49

Floats = NDArray[np.float64]


class Estimator(NamedTuple):
    """One small hidden layer over a candidate's features; `train.closeness` fits it."""

    inner: Floats  # features × hidden
    inner_bias: Floats  # hidden
    outer: Floats  # hidden
    outer_bias: Floats  # 1

    def __call__(self, features: Floats) -> Floats:
        hidden = np.maximum(features @ self.inner + self.inner_bias, 0)
        closeness: Floats = 1 / (1 + np.exp(-(hidden @ self.outer + self.outer_bias)))
        return closeness


@cache
def bundled() -> Estimator:
    return Estimator(**load_file(COEFFICIENTS))


def closest(
    candidates: Mapping[Slot, Sequence[Candidate]], estimator: Estimator | None = None
) -> dict[Slot, list[Example]]:
    """Return the best few of each slot's candidates, closest first."""
    estimate = estimator or bundled()
    examples = {}
    for slot, rivals in candidates.items():
        estimates = estimate(np.array([rival.features for rival in rivals], dtype=np.float64))
        ranked = [
            Example(rival.text, rival.origin, round(_discounted(closeness, rival), 3))
            for rival, closeness in zip(rivals, estimates.tolist(), strict=True)
        ]
        examples[slot] = sorted(ranked, key=lambda example: -example.closeness)[:MOST_EXAMPLES]
    return examples


def _discounted(closeness: float, candidate: Candidate) -> float:
    """Keep a doubtful sentence as a hint for the writer, well short of being reused."""
    if candidate.doubtful:
        return min(closeness, _MOST_IN_DOUBT - (1 - closeness) / 5)
    return closeness
