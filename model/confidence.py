"""Choosing each slot's sentence: the project's own, the writer's, or none."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from threading import Event

from typegloss.grammars.declaration import Slot
from typegloss.model.brief import Brief, Sentence, Writer
from typegloss.model.identifiers import FUNCTION_WORDS
from typegloss.model.sentences import overlap, words


@dataclass(frozen=True)
class Calibration:
    """A confidence is the ROUGE-L, from 0 to 1, that a sentence can expect against its author's.

    That is also the scale of an example's closeness, so the two can be compared.
    """

    weights: Mapping[str, Sequence[float]]  # by part, over `evidence`
    reuse: Mapping[str, float]  # by part: an example this close is taken without asking the writer
    decline: Mapping[str, float]  # by part: below this, nothing is said

    def confidence(self, sentence: Sentence, brief: Brief, slot: Slot) -> float:
        terms = zip(self.weights[slot.part], evidence(sentence, brief, slot), strict=True)
        return 1 / (1 + math.exp(-sum(weight * value for weight, value in terms)))


def evidence(sentence: Sentence, brief: Brief, slot: Slot) -> list[float]:
    """How sure the writer was, and how far the code and the closest example bear it out."""
    said, examples = words(sentence.text), brief.examples.get(slot, ())
    support = examples[0].closeness * overlap(said, words(examples[0].text)) if examples else 0.0
    name = set(words(slot.name or brief.declaration.name))
    covered = len(name.intersection(said)) / max(len(name), 1)
    stems = _stems(" ".join([*brief.texts, brief.declaration.owner, brief.module]))
    invented = sum(word[:4] not in stems and word not in FUNCTION_WORDS for word in said)
    return [1.0, math.exp(sentence.score), math.log1p(len(said)), covered, support, invented]


@lru_cache(maxsize=1)  # the slots of one brief come one after another
def _stems(code: str) -> set[str]:
    return {word[:4] for word in words(code)}


def candidates(
    writer: Writer, calibration: Calibration, briefs: Sequence[Brief], stop: Event
) -> list[dict[Slot, list[str]]]:
    """Give each slot's sentences that are worth saying, most trusted first."""
    asked = [replace(brief, slots=open_slots(brief, calibration.reuse)) for brief in briefs]
    written = iter(writer.write([brief for brief in asked if brief.slots], stop))
    return [
        ranked(calibration, brief, next(written) if question.slots else {})
        for brief, question in zip(briefs, asked, strict=True)
    ]


def open_slots(brief: Brief, reuse: Mapping[str, float]) -> list[Slot]:
    """The slots for which the project has no close sentence of its own."""
    return [
        slot
        for slot in brief.slots
        if not any(
            example.closeness >= reuse[slot.part] for example in brief.examples.get(slot, ())
        )
    ]


def ranked(
    calibration: Calibration, brief: Brief, written: Mapping[Slot, Sentence]
) -> dict[Slot, list[str]]:
    result = {}
    for slot in brief.slots:
        # An example that is not close enough to reuse is likely to be about something else.
        rivals = [
            (example.closeness, example.text)
            for example in brief.examples.get(slot, ())
            if example.closeness >= calibration.reuse[slot.part]
        ]
        if slot in written and written[slot].text:
            rivals.append((calibration.confidence(written[slot], brief, slot), written[slot].text))
        result[slot] = [text for trust, text in rivals if trust >= calibration.decline[slot.part]]
    return result
