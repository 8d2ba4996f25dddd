"""The `typegloss` command. A command's module is imported only when it runs."""

import gc
import io
import os
import signal
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import TYPE_CHECKING

from typegloss.model.brief import ModelError
from typegloss.server.cli.console import ERROR, say

if TYPE_CHECKING:
    from argparse import _SubParsersAction

    Commands = _SubParsersAction[ArgumentParser]

_INTERRUPTED = 128 + signal.SIGINT


def main(argv: Sequence[str] | None = None) -> int:
    gc.set_threshold(20_000)  # imports and syntax trees make many objects, and few cycles
    arguments = list(sys.argv[1:] if argv is None else argv)
    args = _parser(arguments[0] if arguments else "").parse_args(arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        status: int = args.run(args)
        sys.stdout.flush()
    except ModelError as error:
        say(f"typegloss: {error}")
        return ERROR
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:  # as under `| head`; Python flushes once more when it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return ERROR
    return status


def _parser(first_argument: str) -> ArgumentParser:
    parser = ArgumentParser(
        prog="typegloss", description="Write doc comments with a small local model."
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for add in (_add_write, _add_suggest, _add_check, _add_convert, _add_serve, _add_model):
        add(commands)
    if first_argument not in commands.choices:
        from importlib.metadata import version

        from typegloss.train.commands import add_commands

        parser.add_argument(
            "--version", action="version", version=f"%(prog)s {version('typegloss')}"
        )
        add_commands(commands)
    return parser


def _add_write(commands: "Commands") -> None:
    parser = _command(commands, "write", "add missing comments in place")
    _add_places(parser)
    _add_diff(parser)
    parser.add_argument("--update", action="store_true", help="also mend stale comments")
    parser.add_argument(
        "--drop-removed",
        action="store_true",
        help="as --update, and delete the text about parameters that are gone",
    )
    _add_style(parser)
    _add_model_choice(parser)


def _add_suggest(commands: "Commands") -> None:
    parser = _command(commands, "suggest", "print what it would write, and change nothing")
    _add_places(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")
    _add_style(parser)
    _add_model_choice(parser)


def _add_check(commands: "Commands") -> None:
    parser = _command(commands, "check", "list missing and stale comments")
    _add_places(parser)
    parser.add_argument("--format", choices=("text", "json", "github"), default="text")
    parser.add_argument(
        "--json", dest="format", action="store_const", const="json", help="as --format json"
    )
    parser.add_argument("--stale-only", action="store_true", help="do not list missing comments")


def _add_convert(commands: "Commands") -> None:
    parser = _command(commands, "convert", "move Python docstrings to another style")
    parser.add_argument("--to", required=True, choices=("google", "numpy", "sphinx"))
    _add_places(parser)
    _add_diff(parser)


def _add_serve(commands: "Commands") -> None:
    parser = _command(commands, "serve", "speak LSP on standard input and output")
    parser.add_argument("--stdio", action="store_true", help="accepted; there is no other way")
    parser.add_argument("--clientProcessId", metavar="PID", help="accepted, as some editors add it")
    _add_model_choice(parser)


def _add_model(commands: "Commands") -> None:
    parser = _command(commands, "model", "download, list or remove the tuned writer's base")
    parser.add_argument("action", nargs="?", choices=("download", "list", "remove"), default="list")


def _command(commands: "Commands", name: str, summary: str) -> ArgumentParser:
    description = f"{summary[0].upper()}{summary[1:]}."
    parser = commands.add_parser(name, help=summary, description=description)
    parser.set_defaults(run=_runner(name))
    return parser


def _runner(name: str) -> Callable[[Namespace], int]:
    return lambda args: import_module(f"typegloss.server.cli.{name}").run(args)


def _add_places(parser: ArgumentParser) -> None:
    parser.add_argument(
        "places", nargs="+", type=_place, metavar="PLACE", help="a folder, a file, or FILE:LINE"
    )
    parser.add_argument(
        "--private", action="store_const", const=True, help="take private declarations too"
    )
    parser.add_argument("--tests", action="store_const", const=True, help="take tests too")
    parser.add_argument(
        "--exclude",
        action="append",
        metavar="PATTERN",
        help="pass over what this .gitignore pattern matches; may be repeated",
    )
    parser.add_argument(
        "--force-exclude",
        action="store_true",
        help="pass over a named file if its project's folder would, as commit hooks need",
    )


def _place(text: str) -> str:
    if not text:  # an unset shell variable, which must not mean the current folder
        raise ArgumentTypeError("it is empty")
    return text


def _add_diff(parser: ArgumentParser) -> None:
    parser.add_argument("--diff", action="store_true", help="only show the changes")


def _add_style(parser: ArgumentParser) -> None:
    parser.add_argument("--style", help="of new Python docstrings: google, numpy or sphinx")
    parser.add_argument("--line-width", type=int, metavar="COLUMNS", help="where to wrap")


def _add_model_choice(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--model",
        default=os.environ.get("TYPEGLOSS_MODEL") or None,
        metavar="auto|tree|tuned|PATH",
        help="the writer (default: $TYPEGLOSS_MODEL, or auto)",
    )
