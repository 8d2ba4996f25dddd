"""The arguments of the `reproduce` and `predict` commands."""

import json
from argparse import ArgumentParser, ArgumentTypeError, _SubParsersAction
from pathlib import Path

from typegloss.train.commands import lazily

# Each method's data sets, with the default number of steps.
METHODS = {
    "astnn": {"poj104": 4000, "ojclone": 1000, "corpus": 1500},
    "grammar-cnn": {"hearthstone": 2500, "atis": 2500, "jobs": 1000, "conala": 1000},
    "grammar-copy": {"wikisql": 3000, "atis": 1000},
    "ccg-tg": {"wikisql": 3000, "atis": 1000, "conala": 1000},
}
VARIANTS = ("tree2seq", "tree2seq-copy", "no-types", "no-mask", "no-decay", "no-reinforcement")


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
    parser.set_defaults(run=lazily("papers.runner", "reproduce"))

    parser = subparsers.add_parser("predict", help="run a model that `reproduce` saved")
    parser.add_argument("folder", type=Path, help="the --out of `reproduce`")
    parser.add_argument("inputs", nargs="+", metavar="INPUT", help="a program or a description")
    parser.set_defaults(run=lazily("papers.runner", "predict"))


def positive(text: str) -> int:
    if int(text) < 1:
        raise ArgumentTypeError("must be at least 1")
    return int(text)


def switch(text: str) -> tuple[str, object]:
    name, _, value = text.partition("=")
    return name, json.loads(value)
