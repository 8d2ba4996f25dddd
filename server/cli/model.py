"""`typegloss model`: download, list or remove the base of the `tuned` writer."""

import sys
from argparse import Namespace
from threading import Event

from tqdm import tqdm

from typegloss.model.cache import cache_dir
from typegloss.model.download import BASE, base_folder, download, remove
from typegloss.server.cli.console import say

_BASE = f"{BASE.name} ({BASE.size / 1e6:,.0f} MB)"


def run(args: Namespace) -> int:
    {"download": _download, "list": _list, "remove": _remove}[args.action]()
    return 0


def _download() -> None:
    say(f"Fetching {_BASE}. If this is interrupted, the same command resumes it.")
    interval = 0.1 if sys.stderr.isatty() else 1  # editors read the percentage from a pipe
    with tqdm(total=BASE.size, unit="B", unit_scale=True, mininterval=interval) as bar:

        def progress(done: int, total: int) -> None:
            bar.update(done - bar.n)

        folder = download(progress, Event())
    say(f"The tuned writer is ready, and `auto` now picks it. Its base is in {folder}.")


def _list() -> None:
    folder = base_folder()
    state = f"in {folder}" if folder else "not downloaded; run `typegloss model download`"
    print("tree   built in")
    print(f"tuned  on {_BASE}, {state}")
    print(f"auto   picks {'tuned' if folder else 'tree'}")
    print(f"cache  {cache_dir()}")


def _remove() -> None:
    remove()
    say(f"{BASE.name} is no longer in the cache, and `auto` picks the tree writer.")
