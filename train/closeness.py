"""Fit the memory's estimate of closeness on the training projects, and check it on the others.

Run `python -m typegloss.train.closeness`; with `--fit`, it first replaces the coefficients.
"""

import argparse
import random
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
import torch
from safetensors.numpy import save_file

from typegloss.grammars import comments
from typegloss.grammars.declaration import Part, Slot
from typegloss.grammars.languages import named
from typegloss.grammars.source import Refused, Source
from typegloss.model.memory.candidates import FEATURES, Candidate
from typegloss.model.memory.closeness import COEFFICIENTS, Estimator, bundled, closest
from typegloss.model.memory.index import Memory
from typegloss.model.sentences import author_sentence, overlap, words
from typegloss.train.corpus.fetch import fetch
from typegloss.train.corpus.packages import Package, read_packages

MOST_BYTES = 600_000  # of a project
MOST_DECLARATIONS = {"train": 120, "dev": 300}  # asked about in a project
HIDDEN_UNITS = 24
STEPS = 2500


class Trial(NamedTuple):
    """A slot whose sentence was hidden, and what the rest of its project offered for it."""

    slot: Slot
    written: str
    candidates: Sequence[Candidate]

    def score(self, text: str) -> float:
        return overlap(words(text), words(self.written))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fit", action="store_true", help="replace the bundled coefficients")
    if parser.parse_args().fit:
        save_file(fit(trials_of("train"))._asdict(), COEFFICIENTS)
    print(*report(trials_of("dev"), bundled()), sep="\n")


def trials_of(split: str) -> list[Trial]:
    return [
        trial
        for package in read_packages()
        if package.split == split
        for trial in project_trials(dict(sources_of(package)), MOST_DECLARATIONS[split])
    ]


def sources_of(package: Package) -> Iterator[tuple[Path, Source]]:
    """Yield a package's first files, which are neighbours, up to `MOST_BYTES`."""
    folder, room = fetch(package), MOST_BYTES
    for path in sorted(filter(Path.is_file, folder.rglob("*"))):
        if (size := path.stat().st_size) <= room:
            room -= size
            with suppress(Refused, UnicodeError):
                source = Source(path.read_text(encoding="utf-8-sig"), named(package.language))
                source.declarations()
                yield path.relative_to(folder), source


def project_trials(sources: dict[Path, Source], most: int) -> Iterator[Trial]:
    """Learn a seeded half of a project's comments, and ask about some of the other half."""
    chance, memory, hidden = random.Random(0), Memory(None), []
    for path, source in sources.items():
        chosen = [d for d in source.declarations() if d.comment and chance.random() < 0.5]
        spans = {declaration.name_span for declaration in chosen}
        memory.learn(path, source, lambda found: found.name_span not in spans)  # noqa: B023
        hidden += [(path, source, declaration) for declaration in chosen]
    for path, source, declaration in chance.sample(hidden, min(most, len(hidden))):
        candidates = memory.candidates(path, source, declaration)
        for slot, prose in comments.read(source, declaration).items():
            written = author_sentence(prose, slot, declaration, source.language.name)
            if written and slot in declaration.slots:
                yield Trial(slot, written, candidates.get(slot, []))


def fit(trials: Iterable[Trial], steps: int = STEPS) -> Estimator:
    """Train for estimates that are right on average, and highest for each slot's best."""
    features, scores, present = _padded([trial for trial in trials if trial.candidates])
    torch.manual_seed(0)
    inner, outer = torch.nn.Linear(len(FEATURES), HIDDEN_UNITS), torch.nn.Linear(HIDDEN_UNITS, 1)
    network = torch.nn.Sequential(inner, torch.nn.ReLU(), outer)
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.3)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.02, total_steps=steps)
    for _ in range(steps):
        batch = torch.randint(len(features), (256,))
        logits = network(features[batch]).squeeze(-1)  # slots × candidates
        choice = (3 * logits).masked_fill(~present[batch], -torch.inf).softmax(-1)
        errors = torch.binary_cross_entropy_with_logits(logits, scores[batch])
        # The likely choices count most: theirs are the estimates that get acted on.
        emphasis = choice.detach() + 0.1 * present[batch]
        loss = (emphasis * errors - 0.5 * choice * scores[batch]).sum(-1).mean()
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
    tensors = inner.weight.T, inner.bias, outer.weight[0], outer.bias
    return Estimator(*(tensor.detach().double().contiguous().numpy() for tensor in tensors))


def _padded(trials: Sequence[Trial]) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    shape = len(trials), max(len(trial.candidates) for trial in trials)
    features = np.zeros((*shape, len(FEATURES)), np.float32)
    scores = np.full(shape, -1, np.float32)
    for row, trial in enumerate(trials):
        for column, candidate in enumerate(trial.candidates):
            features[row, column] = candidate.features
            scores[row, column] = trial.score(candidate.text)
    return torch.tensor(features), torch.tensor(scores).clamp(min=0), torch.tensor(scores >= 0)


def report(trials: Sequence[Trial], estimator: Estimator) -> Iterator[str]:
    """Yield two Markdown tables of ROUGE-L: by part, and by the top example's closeness."""
    yield "| Part | Slots | With an example | Most similar | Top example | Best candidate |"
    yield "|---|---|---|---|---|---|"
    bands: dict[int, list[tuple[float, float]]] = {}
    for part in Part:
        rows = []
        for trial in (trial for trial in trials if trial.slot.part is part):
            if not trial.candidates:
                rows.append((0.0, 0.0, 0.0, 0.0))
                continue
            top = closest({trial.slot: trial.candidates}, estimator)[trial.slot][0]
            scores = [trial.score(candidate.text) for candidate in trial.candidates]
            rows.append((1.0, scores[0], trial.score(top.text), max(scores)))
            bands.setdefault(min(int(5 * top.closeness), 4), []).append(
                (top.closeness, rows[-1][2])
            )
        if rows:
            yield _row(part, rows)
    yield "\n| Closeness | Slots | Estimated | Measured |\n|---|---|---|---|"
    for band in sorted(bands):
        yield _row(f"{band / 5:.1f} to {(band + 1) / 5:.1f}", bands[band])


def _row(title: str, rows: Sequence[Sequence[float]]) -> str:
    means = (f"{100 * fmean(column):.1f}" for column in zip(*rows, strict=True))
    return f"| {title} | {len(rows):,} | {' | '.join(means)} |"


if __name__ == "__main__":
    main()
