"""What every experiment is given, and how it reads its data set."""

import gzip
import json
import math
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

from typegloss.model.brief import ModelError
from typegloss.train.loop import Plan

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Item = TypeVar("Item")
Settings = TypeVar("Settings", bound="DataclassInstance")
Figures = dict[str, float]


class BadInput(ModelError):
    """The data or an argument cannot be used; the message says why."""


class Row(dict[str, Any]):
    def __missing__(self, key: str) -> NoReturn:
        raise BadInput(f"a row of the data has no {key}; is this the right data set?")


@dataclass(frozen=True)
class Experiment:
    method: str
    data_set: str
    data: Path  # the data set's folder
    out: Path  # checkpoints and the finished model
    steps: int
    seed: int = 0
    variant: str = ""  # a baseline or an ablation
    switches: Mapping[str, Any] = field(default_factory=dict)  # changes to the method's settings

    def configured(self, settings: Settings) -> Settings:
        known = vars(settings)
        if unknown := self.switches.keys() - known.keys():
            raise BadInput(f"no setting {min(unknown)}; {self.method} has {', '.join(known)}")
        return replace(settings, **self.switches)

    def claim_out(self) -> None:
        """Refuse to resume from the checkpoints of another experiment."""
        names = ("method", "data_set", "seed", "variant", "switches")
        record = json.dumps({name: getattr(self, name) for name in names}, sort_keys=True)
        path = self.out / "experiment.json"
        try:
            if path.exists() and (other := path.read_text()) != record:
                raise BadInput(f"{self.out} holds another experiment: {other}")
            self.out.mkdir(parents=True, exist_ok=True)
            path.write_text(record)
        except OSError as error:
            raise BadInput(f"cannot write to {self.out}: {error}") from error

    def rows(self, split: str) -> list[Row]:
        path = self.data / f"{split}.jsonl.gz"
        try:
            with gzip.open(path, "rt", encoding="utf-8") as lines:
                rows = [Row(json.loads(line)) for line in lines if line.strip()]
        except (OSError, EOFError, TypeError, ValueError) as error:
            raise BadInput(f"cannot read {path}: {error}") from error
        if not rows:
            raise BadInput(f"{path} is empty")
        return rows

    def train_and_development(self) -> tuple[list[Row], list[Row]]:
        """A tenth of the training rows stand in where the set has no development rows."""
        if (self.data / "dev.jsonl.gz").exists():
            return self.rows("train"), self.rows("dev")
        return hold_out(self.rows("train"), 1 / 10)

    def plan(self, rate: float, weight_decay: float, scorings: int) -> Plan:
        return Plan(
            self.steps,
            rate,
            warmup=min(100, math.ceil(self.steps / 10)),
            weight_decay=weight_decay,
            score_every=math.ceil(self.steps / scorings),
            seed=self.seed,
        )

    def shuffler(self, epoch: int) -> random.Random:
        return random.Random(f"{self.seed}/{epoch}")


def hold_out(items: Sequence[Item], share: float) -> tuple[list[Item], list[Item]]:
    """Split at random into the rest and `share` of them, the same way whatever the run's seed."""
    shuffled = random.Random(0).sample(items, len(items))
    held = math.ceil(len(items) * share)
    if held == len(items):
        raise BadInput("there are too few rows to hold some out")
    return shuffled[held:], shuffled[:held]


def chunks(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def shuffled_batches(
    items: Sequence[Item], size: int, length: Callable[[Item], int], shuffler: random.Random
) -> list[Sequence[Item]]:
    """Random batches, each of about one length, so that little of it is padding."""
    pools = chunks(shuffler.sample(items, len(items)), 16 * size)
    batches = [batch for pool in pools for batch in chunks(sorted(pool, key=length), size)]
    shuffler.shuffle(batches)
    return batches


def percentage(hits: Sequence[bool]) -> float:
    return 100 * sum(hits) / len(hits)
