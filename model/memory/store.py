"""A project's index in the cache: gzipped JSON, a line a file, whose checksum shows damage."""

import gzip
import json
import tempfile
import zlib
from collections.abc import Mapping
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from sys import intern
from typing import Any, NamedTuple

from typegloss.model.memory.entry import Entry
from typegloss.model.memory.lineage import Outline

_FORMAT = 2

Stamp = tuple[int, ...]  # changes when a file does


class Record(NamedTuple):
    """What one file gave."""

    stamp: Stamp  # empty where the text came from an editor
    outline: Outline = Outline()
    entries: tuple[Entry, ...] = ()


def read_records(path: Path) -> dict[str, Record]:
    """Return the saved records; none if they are missing, damaged or of another version."""
    try:
        with gzip.open(path, "rt", encoding="ascii") as lines:
            if lines.readline() != _header():
                return {}
            return dict(_record(*json.loads(line)) for line in lines)
    except (OSError, EOFError, zlib.error, ValueError, TypeError):
        return {}


def write_records(path: Path, records: Mapping[str, Record]) -> None:
    """Replace the saved records all at once, or leave them where the cache is unwritable."""
    with suppress(OSError), tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.touch(mode=0o600)
        with gzip.open(draft, "wt", compresslevel=1, encoding="ascii") as lines:
            lines.write(_header())
            for file, record in records.items():
                if record.stamp:
                    lines.write(json.dumps([file, *record], separators=(",", ":")) + "\n")
        draft.replace(path)


def _header() -> str:
    return f"typegloss {version('typegloss')} index {_FORMAT}\n"


def _record(file: str, stamp: Any, outline: Any, entries: Any) -> tuple[str, Record]:
    frozen = tuple(Entry(*_frozen(entry)) for entry in entries)
    return file, Record(tuple(stamp), Outline(*_frozen(outline)), frozen)


def _frozen(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(map(_frozen, value))
    return intern(value) if isinstance(value, str) else value
