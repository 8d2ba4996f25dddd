"""The commands that need the `train` extra. Their modules are imported only when one runs."""

from argparse import ArgumentParser, Namespace, _SubParsersAction
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from typegloss.model.brief import ModelError


def add_commands(commands: "_SubParsersAction[ArgumentParser]") -> None:
    from typegloss.train.papers import command as papers

    papers.add_commands(commands)
    train = commands.add_parser("train", help="train a writer on your own repositories")
    train.add_argument(
        "repositories",
        nargs="*",
        type=Path,
        metavar="REPOSITORY",
        help="goes on from the bundled weights; without any, starts anew on the pinned corpus",
    )
    train.add_argument("--out", type=Path, required=True, help="the model folder; resumes in it")
    train.add_argument("--writer", choices=["tree", "tuned"], default="tree")
    train.add_argument("--steps", type=int, help="default: three passes over the samples")
    train.add_argument("--rate", type=float, help="the learning rate")
    train.add_argument("--start", type=Path, metavar="FOLDER", help="go on from this model")
    train.add_argument("--reinforce", action="store_true", help="tree: reward ROUGE-L as well")
    train.add_argument("--most", type=int, help="corpus: use this many samples of each project")
    train.add_argument("--wikisql", type=Path, metavar="FOLDER", help="corpus: SQL comes from here")
    train.set_defaults(run=lazily("training", "train"))

    evaluate = commands.add_parser("evaluate", help="score a writer on CodeXGLUE's test rows")
    evaluate.add_argument("--data", type=Path, required=True, help="holds test_LANGUAGE.jsonl.gz")
    evaluate.add_argument("--model", default="auto", help="auto, tree, tuned or a model folder")
    evaluate.add_argument("--most", type=int, help="score a seeded sample of each language")
    evaluate.add_argument("--show", type=int, default=0, help="print this many pairs of each")
    evaluate.set_defaults(run=lazily("codexglue", "evaluate"))

    truth = commands.add_parser("truth", help="fit a writer's confidence to labelled sentences")
    steps = truth.add_subparsers(required=True)
    sheet = steps.add_parser("sheet", help="print wordings to label, as JSON Lines")
    sheet.add_argument("--model", required=True, help="tree, tuned or a model folder")
    sheet.add_argument("--most", type=int, default=1600, help="how many declarations")
    sheet.set_defaults(run=lazily("truth", "sheet"))
    fit = steps.add_parser("fit", help="print the weights for truth.toml")
    fit.add_argument("labels", type=Path, help='a sheet in which "true" is filled in')
    fit.set_defaults(run=lazily("truth", "fit"))

    benchmark = commands.add_parser("benchmark", help="time typegloss beside its peers")
    benchmark.add_argument("package", type=Path, help="a folder of documented Python files")
    benchmark.add_argument("--small-peer", type=Path, required=True, help="SmolLM2-135M-Instruct")
    benchmark.add_argument("--base-peer", type=Path, required=True, help="SmolLM2-360M")
    benchmark.set_defaults(run=lazily("benchmark.table", "benchmark", extra="benchmark"))


def lazily(module: str, function: str, extra: str = "train") -> Callable[[Namespace], int]:
    def run(args: Namespace) -> int:
        try:
            found = import_module(f"typegloss.train.{module}")
        except ModuleNotFoundError as error:
            raise ModelError(f"{error.name} is missing: install typegloss[{extra}]") from error
        return int(getattr(found, function)(args))

    return run
