"""From mined samples to what a writer is taught, and is scored on."""

import gc
import random
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from typegloss.grammars.declaration import SUMMARY, Part
from typegloss.grammars.languages import named
from typegloss.model.confidence import open_slots
from typegloss.model.mood import worded
from typegloss.train.corpus.samples import Sample, read_samples

COLD_SHARE = 0.45  # of the samples are shown without examples, as in an undocumented project
MOST_SLOTS = 6
# An example this close is taken as it is, so its slot teaches little.
REUSE = {part.value: 0.7 if part is Part.SUMMARY else 0.6 for part in Part}


def read(files: Iterable[Path], most: int | None = None) -> list[Sample]:
    """Read at most `most` samples of each project."""
    gc.disable()  # millions of nodes that will all stay: the collector would only walk them
    samples = [sample for path in sorted(files) for sample in islice(read_samples(path), most)]
    gc.freeze()
    gc.enable()
    return samples


def lessons(samples: Sequence[Sample]) -> list[Sample]:
    """Hide the examples of some, keep a few slots of each, and word the targets alike."""
    chance, taught = random.Random(0), []
    for sample in samples:
        brief = cold(sample).brief if chance.random() < COLD_SHARE else sample.brief
        slots = open_slots(brief, REUSE)
        if len(slots) > MOST_SLOTS:
            slots = sorted(slots, key=lambda slot: (slot != SUMMARY, chance.random()))[:MOST_SLOTS]
        mood = named(brief.language).mood
        targets = {s: worded(sample.targets[s], s, brief.declaration, mood) for s in slots}
        if slots:
            taught.append(Sample(sample.project, replace(brief, slots=slots), targets))
    return taught


def cold(sample: Sample) -> Sample:
    return replace(sample, brief=replace(sample.brief, examples={}))
