"""The papers' networks, their baselines and their ablations, as switches of one network."""

from dataclasses import dataclass, replace
from typing import Any

from typegloss.model.tree.config import Config
from typegloss.train.papers.experiment import Experiment
from typegloss.train.papers.tree.twigs import PYTHON_TYPES, PYTHON_VALUES, Logic, Sql


@dataclass(frozen=True)
class Recipe(Config):
    least_count: int = 4  # of a word in the vocabulary
    batch_size: int = 32
    rate: float = 3e-3
    reward: str | None = "bleu"  # or "rouge"; None trains the last steps by likelihood too


COMMON = Recipe(beam=2, repeats=True, longest=40, decay=0.8, generated=20_000)

DATA_SETS = {
    "wikisql": replace(
        COMMON,
        size=128,
        types=len(Sql),
        copyable=(Sql.COLUMN, Sql.STRING),
        least_count=16,
        batch_size=64,
        dropout=0.0,
    ),
    "atis": replace(
        COMMON,
        size=64,
        types=len(Logic),
        copyable=(Logic.VARIABLE, Logic.SORT, Logic.ENTITY, Logic.NUMBER, Logic.PREDICATE),
        decay=0.9,
        rate=6e-3,
    ),
    "conala": replace(
        COMMON,
        size=64,
        types=len(PYTHON_TYPES),
        copyable=tuple(range(len(PYTHON_VALUES))),
        least_count=2,
        dropout=0.2,
        rate=6e-3,
    ),
}

GRAMMAR_COPY: dict[str, Any] = {"typed": False, "highway": False, "reward": None}
METHODS: dict[str, dict[str, Any]] = {"grammar-copy": GRAMMAR_COPY, "ccg-tg": {}}
VARIANTS: dict[str, dict[str, Any]] = {
    "tree2seq": GRAMMAR_COPY | {"copy": False},
    "tree2seq-copy": GRAMMAR_COPY | {"mask": False, "decay": 0.0},
    "no-types": {"typed": False},
    "no-mask": {"mask": False},
    "no-decay": {"decay": 0.0},
    "no-reinforcement": {"reward": None},
}


def recipe_of(experiment: Experiment) -> Recipe:
    switches = METHODS[experiment.method] | VARIANTS.get(experiment.variant, {})
    return experiment.configured(replace(DATA_SETS[experiment.data_set], **switches))
