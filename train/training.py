"""`typegloss train`: from repositories, or the pinned corpus, to a model folder."""

import random
import sys
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from typegloss.model.brief import ModelError
from typegloss.model.device import best_device
from typegloss.model.download import base_folder
from typegloss.model.loading import require_base
from typegloss.model.store import FILE_NAME, Header, bundled, read_header, write_model
from typegloss.model.tree.writer import TreeWriter
from typegloss.model.tuned.config import Config
from typegloss.model.tuned.writer import TunedWriter
from typegloss.train import lessons, tree_recipe, tuned_recipe
from typegloss.train.calibration import calibrate
from typegloss.train.corpus.build import build, sample_files
from typegloss.train.corpus.mine import mine
from typegloss.train.corpus.samples import Sample
from typegloss.train.loop import Plan, fit, join_group

LEAST_SAMPLES = 20
HELD_OUT = {"tree": 1500, "tuned": 300}
RATES = {"tree": 2e-3, "tuned": 1e-3}
FURTHER = 0.15  # the share of the rate at which a trained model goes on
EPOCHS = 3


def train(args: Namespace) -> int:
    samples, held_out = own_samples(args.repositories) if args.repositories else corpus(args)
    samples, held_out = lessons.lessons(samples), lessons.lessons(held_out)
    held_out = random.Random(0).sample(held_out, min(len(held_out), HELD_OUT[args.writer]))
    start = args.start or (bundled(args.writer) if args.repositories else None)
    checkpoints = args.out / "checkpoints"
    writer: TreeWriter | TunedWriter
    if args.writer == "tree":
        writer = tree_writer(start, samples, checkpoints)
        task = tree_recipe.task(writer, samples, held_out, args.reinforce)
    else:
        writer = tuned_writer(start, args)
        task = tuned_recipe.task(writer, samples, held_out)
    steps = args.steps or EPOCHS * len(task.batches(0))
    rate = args.rate or RATES[args.writer] * (FURTHER if start else 1)
    warmup, period = min(100, steps // 20 + 1), max(steps // 6, 10)
    fit(task, Plan(steps, rate, warmup, score_every=period, save_every=50), checkpoints)
    if join_group()[0] == 0:
        settings = writer.settings() | {"calibration": asdict(calibrate(writer, held_out))}
        weights = {name: w for name, w in task.network.named_parameters() if w.requires_grad}
        write_model(args.out, Header(writer.name, settings), weights)
        print(f"Wrote the model. Use it with: --model {args.out}")
    return 0


def corpus(args: Namespace) -> tuple[list[Sample], list[Sample]]:
    for failure in build(wikisql=args.wikisql):
        print(failure, file=sys.stderr)
    return lessons.read(sample_files("train"), args.most), lessons.read(sample_files("dev"), 400)


def own_samples(repositories: Sequence[Path]) -> tuple[list[Sample], list[Sample]]:
    """Mine the repositories and hold out a tenth."""
    samples = [sample for folder in repositories for sample in mine(folder.resolve().name, folder)]
    if len(samples) < LEAST_SAMPLES:
        found = f"found {len(samples)} documented declarations to learn from"
        raise ModelError(f"{found}; training needs at least {LEAST_SAMPLES}")
    random.Random(0).shuffle(samples)
    cut = max(len(samples) // 10, LEAST_SAMPLES // 2)
    return samples[cut:], samples[:cut]


def tree_writer(start: Path | None, samples: Sequence[Sample], checkpoints: Path) -> TreeWriter:
    """A new network is stored first, so that a resumed run keeps its vocabulary."""
    folder = start or checkpoints / "start"
    if not start and not (folder / FILE_NAME).exists():
        new = tree_recipe.new_writer(samples, base_folder())
        write_model(folder, Header(new.name, new.settings()), new.network.state_dict())
    return TreeWriter.load(folder, read_header(folder).settings, best_device())


def tuned_writer(start: Path | None, args: Namespace) -> TunedWriter:
    if start:
        return TunedWriter.load(start, read_header(start).settings, best_device(), require_base())
    return tuned_recipe.new_writer(require_base(), Config())
