"""Choosing each slot's sentence: the project's own, as much of the writer's as is true, or none."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from operator import mul
from threading import Event
from typing import Any

from typegloss.grammars.declaration import SUMMARY, Slot
from typegloss.model.brief import Brief, Sentence, Writer
from typegloss.model.calibration import Calibration, chance
from typegloss.model.evidence import evidence, states
from typegloss.model.store import bundled
from typegloss.model.wordings import wordings

# The longest wording that is this likely to be true is said, or else the likeliest.
SURE = {"tree": 0.8, "tuned": 0.9}
# Below these, nothing is said: for a summary, and for any other slot.
LEAST = {"tree": (0.4, 0.6), "tuned": (0.5, 0.6)}


def candidates(
    writer: Writer, calibration: Calibration, briefs: Sequence[Brief], stop: Event
) -> list[dict[Slot, Iterator[str]]]:
    """Give each slot's sentences that are worth saying, the best first."""
    asked = [replace(brief, slots=open_slots(brief, calibration.reuse)) for brief in briefs]
    written = iter(writer.write([brief for brief in asked if brief.slots], stop))
    found = []
    for brief, question in zip(briefs, asked, strict=True):
        texts = {slot: close_examples(brief, slot, calibration.reuse) for slot in brief.slots}
        for slot, sentence in (next(written) if question.slots else {}).items():
            texts[slot] = trusted(writer.name, calibration, sentence, brief, slot)
        found.append(texts)
    return found


def open_slots(brief: Brief, reuse: Mapping[str, float]) -> list[Slot]:
    """The slots for which the project has no close sentence of its own."""
    return [slot for slot in brief.slots if not any(close_examples(brief, slot, reuse))]


def close_examples(brief: Brief, slot: Slot, reuse: Mapping[str, float]) -> Iterator[str]:
    """An example that is not close enough to reuse is likely to be about something else."""
    return (e.text for e in brief.examples.get(slot, ()) if e.closeness >= reuse[slot.part])


def trusted(
    writer: str, calibration: Calibration, sentence: Sentence, brief: Brief, slot: Slot
) -> Iterator[str]:
    weights, least = truth_weights(writer), LEAST[writer][slot != SUMMARY]
    expected, unsure = calibration.expected(sentence, brief, slot), []
    for wording in wordings(sentence, brief, slot):
        known = evidence(wording, sentence, expected, brief, slot)
        confidence = chance_of_truth(weights, slot.part, known, states(wording))
        if confidence >= SURE[writer]:
            yield wording.text
        elif confidence >= least:
            unsure.append((confidence, wording.text))
    yield from (text for _, text in sorted(unsure, reverse=True))


def chance_of_truth(
    weights: Mapping[str, Any], part: str, known: Mapping[str, float], inner: Sequence[float]
) -> float:
    """Weigh the evidence; a probe of the writer's `inner` states then corrects the result."""
    odds = log_odds(weights[part], known)
    if inner:
        odds = sum(map(mul, weights["probe"], [odds, 1, *inner]))
    return chance(odds)


def log_odds(weights: Mapping[str, float], known: Mapping[str, float]) -> float:
    return sum(weight * known[name] for name, weight in weights.items())


@cache
def truth_weights(writer: str) -> dict[str, Any]:
    """The probe's, and the evidence's by part and name; `typegloss truth` fits them."""
    return tomllib.loads((bundled(writer) / "truth.toml").read_text(encoding="utf-8"))
