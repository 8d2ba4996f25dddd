"""`typegloss truth`: fit a writer's confidence to wordings that were read against their code."""

import json
import random
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import cycle, islice
from threading import Event
from typing import Any

import numpy as np

from typegloss.grammars import comments
from typegloss.grammars.declaration import Slot
from typegloss.grammars.languages import named
from typegloss.grammars.typed_tree import Node, NodeType
from typegloss.model.brief import Brief, ModelError, Sentence
from typegloss.model.calibration import Calibration
from typegloss.model.confidence import log_odds, open_slots
from typegloss.model.evidence import evidence, states
from typegloss.model.loading import load_writer
from typegloss.model.mood import finished
from typegloss.model.store import model_folder, read_header
from typegloss.model.wordings import wordings
from typegloss.train import lessons
from typegloss.train.calibration import by_part, logistic
from typegloss.train.corpus.build import sample_files
from typegloss.train.corpus.samples import Sample

HELD_OUT = 400  # the first rows, which have no examples, measure the fit and are not part of it
SHRINK = 0.03  # of the standardised states, which pulls their many weights towards zero

Row = dict[str, Any]


def sheet(args: Namespace) -> int:
    folder, briefs = model_folder(args.model), [sample.brief for sample in drawn(args.most)]
    writer, calibration = load_writer(folder, read_header(folder), cuda=True)
    for brief, written in zip(briefs, writer.write(briefs, Event()), strict=True):
        print(json.dumps(row(brief, written, calibration)))
    return 0


def fit(args: Namespace) -> int:
    with args.labels.open(encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    labelled = [w for row in rows[HELD_OUT:] for w in row["wordings"] if w["true"] is not None]
    if not labelled:
        raise ModelError(f'no wording after the first {HELD_OUT} rows has "true" filled in')
    parts = fitted(labelled)
    if with_states := [wording for wording in labelled if wording["states"]]:
        print(f"probe = {[round(weight, 3) for weight in probe(with_states, parts)]}\n")
    for part, weights in parts.items():
        print(f"[{part}]", *(f'"{name}" = {w:.3f}' for name, w in weights.items()), "", sep="\n")
    return 0


def drawn(count: int) -> list[Sample]:
    """Whole declarations of the development projects: a quarter Python, the rest by turns."""
    by_language = defaultdict(list)
    for sample in lessons.read(sample_files("dev")):
        by_language[sample.brief.language].append(sample)
    if "python" not in by_language or len(by_language) < 2:
        raise ModelError("the corpus is not in the cache; `typegloss train` builds it")
    piles = {name: cycle(random.Random(0).sample(s, len(s))) for name, s in by_language.items()}
    others, samples = cycle(sorted(piles.keys() - {"python"})), []
    for index in range(count):
        sample = next(piles[next(others) if index % 4 else "python"])
        if index < HELD_OUT or index // 40 % 2:
            sample = lessons.cold(sample)
        style = comments.styles_of(named(sample.brief.language))[0]
        slots = comments.written_slots(sample.brief.declaration, style)
        slots = open_slots(replace(sample.brief, slots=slots), lessons.REUSE) or slots
        samples.append(replace(sample, brief=replace(sample.brief, slots=slots)))
    return samples


def row(brief: Brief, written: Mapping[Slot, Sentence], calibration: Calibration) -> Row:
    mood = named(brief.language).mood
    expected = {slot: calibration.expected(s, brief, slot) for slot, s in written.items()}
    return {
        "place": " ".join([brief.language, brief.module, brief.declaration.owner]),
        "code": "".join(islice(spelled(brief.tree, 0), 1000)),
        "wordings": [
            {
                "part": slot.part,
                "name": slot.name,
                "text": finished(wording.text, slot, brief.declaration, mood),
                "true": None,
                "evidence": evidence(wording, sentence, expected[slot], brief, slot),
                "states": [round(value, 4) for value in states(wording)],
            }
            for slot, sentence in written.items()
            for wording in wordings(sentence, brief, slot)
        ],
    }


def spelled(node: Node, depth: int) -> Iterator[str]:
    if not node.children:
        yield node.gap.replace("\n", "\n" + "  " * depth) + node.text
    for child in node.children:
        yield from spelled(child, depth + (node.type is NodeType.BLOCK))


def fitted(labelled: Sequence[Row]) -> dict[str, dict[str, float]]:
    names, tables = list(labelled[0]["evidence"]), defaultdict(list)
    for wording in labelled:
        tables[wording["part"]].append([*map(wording["evidence"].get, names), wording["true"]])
    return {part: dict(zip(names, w, strict=True)) for part, w in by_part(tables).items()}


def probe(labelled: Sequence[Row], parts: Mapping[str, Mapping[str, float]]) -> list[float]:
    """Give the weights of the evidence's log odds, of a constant, and of the states."""
    inner = np.array([wording["states"] for wording in labelled])
    middle, scale = inner.mean(0), SHRINK / (inner.std(0) + 1e-6)
    odds = [log_odds(parts[wording["part"]], wording["evidence"]) for wording in labelled]
    truths = [wording["true"] for wording in labelled]
    table = np.column_stack([odds, np.ones(len(odds)), (inner - middle) * scale, truths])
    fit = logistic(table, np.zeros(table.shape[1] - 1))
    weights = fit[2:] * scale
    return [float(weight) for weight in (fit[0], fit[1] - weights @ middle, *weights)]
