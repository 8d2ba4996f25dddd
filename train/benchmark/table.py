"""Run every measurement and print the table."""

import os
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles

import torch
from tokenizers import Tokenizer

from typegloss.train.benchmark import editor, workspace
from typegloss.train.benchmark.inputs import Function, large_project, strip_package
from typegloss.train.benchmark.peers import peer_seconds
from typegloss.train.benchmark.timing import Row, ms

COMMENTS = {"tree": 200, "tuned": 40}
WRITTEN_FILES = {"tree": None, "tuned": 12}


def benchmark(args: Namespace) -> int:
    print(f"{torch.cpu.get_capabilities()['cpu_name']}, {os.cpu_count()} cores\n")
    print("| What | Measured | Beside |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for row in rows(args, Path(scratch).resolve() / "package"):
            print("|", " | ".join(row), "|", flush=True)
    return 0


def rows(args: Namespace, root: Path) -> Iterator[Row]:
    functions = strip_package(args.package, root)
    for writer, peer in (("tree", args.small_peer), ("tuned", args.base_peer)):
        yield from writing(writer, peer, root, functions)
        yield from editor.start(writer, root, functions[0])
        unindexed = large_project(args.package, root.with_name(f"large-{writer}"))
        yield from editor.typing(writer, root, functions, unindexed)
        yield editor.memory(writer, root, functions)
    yield workspace.check(args.package)
    yield from editor.growth(root, functions)
    yield from (workspace.examples(args.package, size) for size in (10_000, 100_000))


def writing(writer: str, peer: Path, root: Path, functions: list[Function]) -> Iterator[Row]:
    """The peer reads the median function and writes as many tokens as the median comment."""
    asked = functions[: COMMENTS[writer] + 1]
    times, comments = zip(*editor.comments(writer, root, asked), strict=True)
    tokenizer = Tokenizer.from_file(str(peer / "tokenizer.json"))
    prompt, comment = (
        int(median(len(tokenizer.encode(text.strip()).ids) for text in texts))
        for texts in ([function.code for function in asked], comments)
    )
    engines = peer_seconds(peer, prompt, comment, torch.get_num_threads())
    usual, slow, fastest = median(times), quantiles(times, n=20)[-1], min(engines.values())
    timed = ", ".join(f"{engine} {ms(duration)}" for engine, duration in engines.items())
    yield Row(
        f"A whole comment, `{writer}`: median; 95th percentile",
        f"{ms(usual)}; {ms(slow)}",
        f"{fastest / usual:.1f} × as fast as the peer ({prompt} + {comment} tokens: {timed})",
    )
    yield workspace.write(writer, root, fastest, WRITTEN_FILES[writer])
