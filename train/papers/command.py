"""The `reproduce` and `predict` commands. Torch is imported only when one of them runs."""

import json
import sys
import time
from argparse import ArgumentParser, ArgumentTypeError, Namespace, _SubParsersAction
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import NamedTuple

from typegloss.model.brief import ModelError
from typegloss.train.papers.experiment import BadInput, Experiment


class Method(NamedTuple):
    package: str
    steps: dict[str, int]  # the default budget on each of its data sets


METHODS = {
    "astnn": Method("astnn", {"poj104": 4000, "ojclone": 1000}),
    "grammar-cnn": Method("grammar_cnn", {"hearthstone": 2500, "atis": 2500, "jobs": 1000}),
    "grammar-copy": Method("tree", {"wikisql": 3000, "atis": 1000}),
    "ccg-tg": Method("tree", {"wikisql": 3000, "atis": 1000, "conala": 1000}),
}
VARIANTS = ("tree2seq", "tree2seq-copy", "no-types", "no-mask", "no-decay", "no-reinforcement")
FOLDERS = {"ojclone": "poj104", "conala": "conala_tag"}


def add_commands(subparsers: "_SubParsersAction[ArgumentParser]") -> None:
    parser = subparsers.add_parser("reproduce", help="train and score one paper's experiment")
    parser.add_argument("method", choices=METHODS)
    parser.add_argument("data_set", metavar="DATA", help="the name of one of its data sets")
    parser.add_argument(
        "--data", type=Path, required=True, metavar="DIR", help="the folder of the data sets"
    )
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="keep the model here, and resume from here"
    )
    parser.add_argument("--steps", type=positive, help="how many batches to train on")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--variant", choices=VARIANTS, help="a baseline or ablation of grammar-copy and ccg-tg"
    )
    parser.add_argument(
        "--set",
        type=switch,
        action="append",
        default=[],
        metavar="NAME=JSON",
        help="change a setting of the network, as in decay=0.5",
    )
    parser.set_defaults(run=partial(report, reproduce))

    parser = subparsers.add_parser("predict", help="run a model that `reproduce` saved")
    parser.add_argument("folder", type=Path, help="the --out of `reproduce`")
    parser.add_argument("inputs", nargs="+", metavar="INPUT", help="a program or a description")
    parser.set_defaults(run=partial(report, predict))


def reproduce(arguments: Namespace) -> str:
    method, name = METHODS[arguments.method], arguments.data_set
    if name not in method.steps:
        raise BadInput(f"{arguments.method} runs on {', '.join(method.steps)}, not on {name}")
    if arguments.variant and method.package != "tree":
        raise BadInput(f"{arguments.method} has no variants")
    import torch

    torch.manual_seed(arguments.seed)
    started = time.process_time()
    inside = arguments.data / FOLDERS.get(name, name)
    with TemporaryDirectory() as scratch:
        experiment = Experiment(
            arguments.method,
            name,
            inside if inside.is_dir() else arguments.data,
            arguments.out or Path(scratch),
            arguments.steps or method.steps[name],
            arguments.seed,
            arguments.variant or "",
            dict(arguments.set),
        )
        experiment.claim_out()
        figures = module_of(method).reproduce(experiment)
    seconds = round(time.process_time() - started)
    rounded = {key: round(value, 2) for key, value in figures.items()}
    return json.dumps(
        rounded | {"steps": experiment.steps, "seed": experiment.seed, "cpu_seconds": seconds}
    )


def predict(arguments: Namespace) -> str:
    from typegloss.model.store import read_header

    writer = read_header(arguments.folder).writer
    if writer not in METHODS:
        raise BadInput(f"the model in {arguments.folder} was not saved by `reproduce`")
    return "\n".join(module_of(METHODS[writer]).predict(arguments.folder, arguments.inputs))


def report(command: Callable[[Namespace], str], arguments: Namespace) -> int:
    try:
        print(command(arguments))
    except (BadInput, ModelError, OSError) as error:
        print(f"typegloss: {error}", file=sys.stderr)
        return 2
    return 0


def module_of(method: Method) -> ModuleType:
    return import_module(f"{__package__}.{method.package}.method")


def positive(text: str) -> int:
    if int(text) < 1:
        raise ArgumentTypeError("must be at least 1")
    return int(text)


def switch(text: str) -> tuple[str, object]:
    name, _, value = text.partition("=")
    return name, json.loads(value)
