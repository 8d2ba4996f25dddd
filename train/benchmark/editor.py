"""What a person waits for in an editor, timed from an LSP client on a subprocess."""

import re
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import psutil

from typegloss.train.benchmark.inputs import Function, long_file, long_function
from typegloss.train.benchmark.timing import Row, command_seconds, ms, seconds
from typegloss.train.lsp_client import SERVE, Client

BARE = "from pygls.lsp.server import LanguageServer; LanguageServer('bare', '1').start_io()"
GENERATE = "Generate comment"
EDITS = 10_000


@contextmanager
def session(writer: str, root: Path) -> Iterator[Client]:
    with Client([*SERVE, "--model", writer]) as client:
        client.initialize([root])
        yield client


def generate(client: Client, uri: str, line: int) -> str:
    """Choose the action as soon as it is listed, so that nothing is prefetched."""
    action = client.actions(uri, line, 200)[GENERATE]
    return "".join(edit["newText"] for edit in client.edits(action))


def opened(client: Client, path: Path, text: str | None = None) -> str:
    client.open(path.as_uri(), path.read_text(encoding="utf-8") if text is None else text)
    return path.as_uri()


def comments(writer: str, root: Path, functions: Sequence[Function]) -> list[tuple[float, str]]:
    """Time a comment for each function but the first, which waits for the model to load."""
    timed = []
    with session(writer, root) as client:
        uris = {path: opened(client, path) for path in {function.path for function in functions}}
        for path, line, _ in functions:
            start = time.perf_counter()
            comment = generate(client, uris[path], line)
            timed.append((time.perf_counter() - start, comment))
    return timed[1:]


def start(writer: str, root: Path, function: Function) -> Iterator[Row]:
    def initialize(command: Sequence[str]) -> None:
        with Client(command) as client:
            client.initialize([root])

    def first_comment() -> float:
        begun = time.perf_counter()
        with session(writer, root) as client:
            generate(client, opened(client, function.path), function.line)
            return time.perf_counter() - begun

    if writer == "tree":
        servers = [*SERVE, "--model", writer], [sys.executable, "-c", BARE]
        ours, bare = (min(seconds(initialize, s) for _ in range(5)) for s in servers)
        yield Row("`initialize`", ms(ours), f"{ours / bare:.2f} × bare pygls ({ms(bare)})")
    first = min(first_comment() for _ in range(2))
    torch = command_seconds([sys.executable, "-c", "import os, torch; os._exit(0)"])
    beside = f"{first / torch:.1f} × `import torch` ({ms(torch)})"
    yield Row(f"First comment after start, `{writer}`", ms(first), beside)


def typing(writer: str, root: Path, functions: list[Function], unindexed: Path) -> Iterator[Row]:
    """A keystroke has no answer, so it is timed with the listing of actions that follows it.

    `unindexed` is a project so large that indexing it outlasts the keystrokes.
    """
    text = long_file(functions, 10_000)
    lines = [n for n, line in enumerate(text.split("\n")) if re.match(r"def .*:$", line)]
    with session(writer, root) as client:
        uri, other = (opened(client, root / name, text) for name in ("long.py", "other.py"))
        generate(client, uri, lines[0])

        def keystroke(line: int) -> None:
            client.change(uri, (line, 200), (line, 200), " ")
            client.actions(uri, line, 0)

        def chosen(line: int) -> float:
            action = client.actions(uri, line, 0)[GENERATE]
            time.sleep(1.5)
            return seconds(client.edits, action)

        def paced(name: str) -> Row:
            listing, typed = [], []
            for line in lines[100:130]:
                time.sleep(0.05)
                listing.append(seconds(client.actions, uri, line, 0))
                typed.append(seconds(keystroke, line))
            what = f"10,000 lines, `{writer}` {name}: listing actions; a keystroke and listing"
            return Row(what, f"{ms(median(listing))}; {ms(median(typed))}")

        rested = median(chosen(line) for line in lines[1:6])
        yield Row(f"10,000 lines, `{writer}`: the action after the cursor has rested", ms(rested))
        yield paced("idle")
        client.ask("codeAction/resolve", client.actions(other, 0, 0)["Document this file"])
        yield paced("generating")
    with session(writer, root) as client:
        uri = opened(client, root / "long.py", text)
        generate(client, uri, lines[0])
        opened(client, unindexed / "new.py", "")
        yield paced("indexing")


def memory(writer: str, root: Path, functions: Sequence[Function]) -> Row:
    """Edit one file, with a comment after every 500 edits."""
    path, line, _ = functions[0]
    with session(writer, root) as client:
        uri, sizes = opened(client, path), []
        for edit in range(EDITS + 1):
            client.change(uri, (line + 1, 0), (line + (2 if edit else 1), 0), f"# {edit}\n")
            if edit % 500 == 0:
                generate(client, uri, line)
                sizes.append(psutil.Process(client.process.pid).memory_info().rss >> 20)
    return Row(
        f"Memory, `{writer}`: after 1,000 and {EDITS:,} edits", f"{sizes[2]}; {sizes[-1]} MB"
    )


def growth(root: Path, functions: list[Function]) -> Iterator[Row]:
    inputs = {
        "a file of 5,000; 50,000 lines": [long_file(functions, n) for n in (5_000, 50_000)],
        "a function of 500; 5,000 lines": [long_function(n) for n in (500, 5_000)],
    }
    with session("tree", root) as client:
        generate(client, opened(client, functions[0].path), functions[0].line)
        for number, (what, texts) in enumerate(inputs.items()):
            times = []
            for text in texts:
                begun = time.perf_counter()
                generate(client, opened(client, root / f"big{number}_{len(text)}.py", text), 0)
                times.append(time.perf_counter() - begun)
            yield Row(f"Opening and one comment, {what}", "; ".join(map(ms, times)))
