"""Run one method's experiment, or a model that it saved."""

import json
import time
from argparse import Namespace
from pathlib import Path
from tempfile import TemporaryDirectory

import torch

from typegloss.model.store import read_header
from typegloss.train.papers import reranking, similarity
from typegloss.train.papers.astnn import method as astnn
from typegloss.train.papers.command import METHODS
from typegloss.train.papers.experiment import BadInput, Experiment
from typegloss.train.papers.grammar_cnn import method as grammar_cnn
from typegloss.train.papers.tree import method as tree

MODULES = {"astnn": astnn, "grammar-cnn": grammar_cnn, "grammar-copy": tree, "ccg-tg": tree}
TRIALS = {("astnn", "corpus"): similarity, ("grammar-cnn", "conala"): reranking}
FOLDERS = {"ojclone": "poj104", "conala": "conala_tag"}


def reproduce(arguments: Namespace) -> int:
    started = time.process_time()
    with TemporaryDirectory() as scratch:
        experiment = experiment_of(arguments, Path(scratch))
        experiment.claim_out()
        torch.manual_seed(experiment.seed)
        trial = TRIALS.get((experiment.method, experiment.data_set))
        figures = (trial or MODULES[experiment.method]).reproduce(experiment)
    seconds = round(time.process_time() - started)
    run = {"steps": experiment.steps, "seed": experiment.seed, "cpu_seconds": seconds}
    print(json.dumps({name: round(value, 2) for name, value in figures.items()} | run))
    return 0


def predict(arguments: Namespace) -> int:
    writer = read_header(arguments.folder).writer
    if writer not in MODULES:
        raise BadInput(f"the model in {arguments.folder} was not saved by `reproduce`")
    print(*MODULES[writer].predict(arguments.folder, arguments.inputs), sep="\n")
    return 0


def experiment_of(arguments: Namespace, scratch: Path) -> Experiment:
    method, name, steps = arguments.method, arguments.data_set, METHODS[arguments.method]
    if name not in steps:
        raise BadInput(f"{method} runs on {', '.join(steps)}, not on {name}")
    if arguments.variant and MODULES[method] is not tree:
        raise BadInput(f"{method} has no variants")
    inside = arguments.data / FOLDERS.get(name, name)
    return Experiment(
        method,
        name,
        inside if inside.is_dir() else arguments.data,
        arguments.out or scratch,
        arguments.steps or steps[name],
        arguments.seed,
        arguments.variant or "",
        dict(arguments.set),
    )
