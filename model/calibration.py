"""What training stores about how near a writer's sentences come to their authors'."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from typegloss.grammars.declaration import Slot
from typegloss.model.brief import Brief, Sentence
from typegloss.model.identifiers import FUNCTION_WORDS
from typegloss.model.sentences import overlap, words
from typegloss.model.wordings import name_of


@dataclass(frozen=True)
class Calibration:
    weights: Mapping[str, Sequence[float]]  # by part, over `signs`
    reuse: Mapping[str, float]  # by part: an example this close is taken without asking the writer

    def expected(self, sentence: Sentence, brief: Brief, slot: Slot) -> float:
        """The ROUGE-L, from 0 to 1, that a sentence can expect against its author's."""
        terms = zip(self.weights[slot.part], signs(sentence, brief, slot), strict=True)
        return chance(sum(weight * value for weight, value in terms))


def chance(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2


def signs(sentence: Sentence, brief: Brief, slot: Slot) -> list[float]:
    """How sure the writer was, and how far the code and the closest example bear it out."""
    said = words(sentence.text)
    name = set(name_of(brief, slot))
    covered = len(name.intersection(said)) / max(len(name), 1)
    return [
        1.0,
        math.exp(sentence.score),
        math.log1p(len(said)),
        covered,
        support(said, brief, slot),
        invented(said, brief),
    ]


def support(said: Sequence[str], brief: Brief, slot: Slot) -> float:
    examples = brief.examples.get(slot, ())
    return examples[0].closeness * overlap(said, words(examples[0].text)) if examples else 0.0


def invented(said: Sequence[str], brief: Brief) -> int:
    """Count the words that nothing in the code resembles."""
    known = _stems(" ".join([*brief.texts, brief.declaration.owner, brief.module]))
    return sum(word[:4] not in known and word not in FUNCTION_WORDS for word in said)


@lru_cache(maxsize=1)  # the slots of one brief come one after another
def _stems(code: str) -> set[str]:
    return {word[:4] for word in words(code)}
