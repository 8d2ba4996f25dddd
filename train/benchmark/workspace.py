"""Whole packages: `write`, `check`, and the project's memory."""

import random
import re
import shutil
import subprocess
import time
from pathlib import Path
from statistics import median

import psutil

from typegloss.model.memory.index import Memory
from typegloss.train.benchmark.inputs import documented_files
from typegloss.train.benchmark.timing import Row, command_seconds, ms, seconds
from typegloss.train.lsp_client import SERVE

TYPEGLOSS = SERVE[0]


def write(writer: str, root: Path, peer: float, most_files: int | None) -> Row:
    """Count the whole process, with loading the model."""
    copy = shutil.copytree(root, root.with_name(f"written-{writer}"))
    files = sorted(copy.rglob("*.py"))
    places = random.Random(0).sample(files, min(most_files or len(files), len(files)))
    begun = time.perf_counter()
    command = [TYPEGLOSS, "write", "--private", "--model", writer, *map(str, places)]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    count = int(re.findall(r"Wrote ([\d,]+)", said)[0].replace(",", ""))
    rate = count / (time.perf_counter() - begun)
    beside = f"{rate * peer:.1f} × the peer's {1 / peer:.2f}"
    return Row(f"`write`, `{writer}`, {count:,} comments", f"{rate:.1f} a second", beside)


def check(package: Path) -> Row:
    ours = command_seconds([TYPEGLOSS, "check", package])
    pydoclint = command_seconds(["pydoclint", "--quiet", "--style=google", package])
    ruff = command_seconds(["ruff", "check", "--no-cache", "--isolated", "--select=D", package])
    beside = f"{pydoclint / ours:.1f} × as fast as pydoclint ({ms(pydoclint)}); ruff {ms(ruff)}"
    return Row(f"`check`, {len(list(package.rglob('*.py')))} files", ms(ours), beside)


def examples(package: Path, functions: int) -> Row:
    """The index is timed in this process and without parsing, which grows with the files."""
    files, memory = list(documented_files(package, functions)), Memory(None)
    before = psutil.Process().memory_info().rss
    learning = sum(seconds(memory.learn, Path(name), source) for name, source in files)
    asked = [(Path(name), s, d) for name, s in files[:200] for d in s.declarations()]
    lookups = [seconds(memory.examples, *a) for a in random.Random(0).sample(asked, 100)]
    size = (psutil.Process().memory_info().rss - before) >> 20
    what = f"{functions:,} documented functions: indexing; its memory; looking up examples"
    return Row(what, f"{learning:.1f} s; {size} MB; {ms(median(lookups))}")
