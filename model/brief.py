"""What a writer is given, and what it gives back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from threading import Event
from typing import NamedTuple, Protocol

from typegloss.grammars.declaration import Declaration, Slot
from typegloss.grammars.typed_tree import Node


class ModelError(Exception):
    """A writer cannot be loaded or fetched; the message tells the user why."""


class Stopped(Exception):
    """The caller set the stop flag before the work was done."""


class Example(NamedTuple):
    """A sentence from elsewhere in the project, with its names adapted."""

    text: str
    origin: str  # the name of the declaration that it describes
    closeness: float  # its expected overlap with what an author would write here, from 0 to 1


class Piece(NamedTuple):
    """One step of a writer: a word or a part of one, with the space before it."""

    text: str
    score: float  # its log probability
    ending: float  # the log probability that the sentence ends after it
    state: Sequence[float] = ()  # the network's, after it, from a writer that has a probe


class Sentence(NamedTuple):
    pieces: Sequence[Piece] = ()

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces).strip()

    @property
    def score(self) -> float:
        """The mean log probability of its steps, of which ending is the last."""
        scores = [piece.score for piece in self.pieces] + [p.ending for p in self.pieces[-1:]]
        return sum(scores) / max(len(scores), 1)


@dataclass(frozen=True)
class Brief:
    """One declaration, as the writers see it in training and in use."""

    language: str
    module: str  # the file's name without its ending
    declaration: Declaration
    tree: Node
    slots: Sequence[Slot]  # those to fill
    examples: Mapping[Slot, Sequence[Example]] = field(default_factory=dict)  # closest first

    @cached_property
    def texts(self) -> list[str]:
        """The text of each leaf."""
        return [leaf.text for leaf in self.tree.leaves()]


class Writer(Protocol):
    name: str

    def hasten(self) -> None:
        """Become faster at writing, and unfit for training."""

    def write(self, briefs: Sequence[Brief], stop: Event) -> list[dict[Slot, Sentence]]:
        """Fill the slots of each brief, or raise `Stopped` soon after `stop` is set."""


def in_batches(
    briefs: Sequence[Brief], size: int, write: Callable[[list[Brief]], Sequence[Sequence[Sentence]]]
) -> list[dict[Slot, Sentence]]:
    """Write briefs of like size together, since each is padded to the largest of its batch."""
    order = sorted(range(len(briefs)), key=lambda i: (len(briefs[i].slots), len(briefs[i].texts)))
    written: dict[int, Sequence[Sentence]] = {}
    for start in range(0, len(order), size):
        some = order[start : start + size]
        written.update(zip(some, write([briefs[index] for index in some]), strict=True))
    return [dict(zip(b.slots, written[index], strict=True)) for index, b in enumerate(briefs)]
