"""Where typegloss keeps what it can fetch or build again."""

import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path


def cache_dir(*subfolders: str) -> Path:
    """Return the cache, or a folder in it, made for its owner alone.

    A cache that cannot be made is no error here: whoever writes to it finds out.
    """
    root = Path(os.environ.get("TYPEGLOSS_CACHE") or user_cache_path("typegloss", appauthor=False))
    root = root.expanduser()
    with suppress(OSError):
        for depth in range(len(subfolders) + 1):
            root.joinpath(*subfolders[:depth]).mkdir(mode=0o700, parents=True, exist_ok=True)
    return root.joinpath(*subfolders)
