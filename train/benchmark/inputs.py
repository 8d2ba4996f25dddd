"""What is timed: a real package without its comments, and inputs of any size made from it."""

import random
import re
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

from typegloss.grammars.declaration import Declaration, Kind
from typegloss.grammars.languages import named
from typegloss.grammars.source import Source


class Function(NamedTuple):
    path: Path
    line: int  # from 0
    code: str


def strip_package(package: Path, copy: Path) -> list[Function]:
    """Copy the Python files without docstrings, so that no sentence can be reused."""
    functions = []
    (copy / ".git").mkdir(parents=True)
    for original in sorted(package.rglob("*.py")):
        source = _python(original.read_text(encoding="utf-8"))
        data = bytearray(source.data)
        for start, end in sorted(
            (d.comment for d in source.declarations() if d.comment), reverse=True
        ):
            data[start:end] = b"pass"
        path = copy / original.relative_to(package)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(re.sub(rb"(?m)^( +)pass\n+(?=\1\S)", b"", data))
        source = _python(path.read_text(encoding="utf-8"))
        functions += [Function(path, d.line - 1, _code(source, d)) for d in _functions(source)]
    return random.Random(0).sample(functions, len(functions))


def long_file(functions: list[Function], lines: int) -> str:
    parts, chosen = [], cycle(f.code for f in functions if not _python(f.code).has_errors)
    while lines > 0:
        parts.append(next(chosen) + "\n\n\n")
        lines -= parts[-1].count("\n")
    return "".join(parts)


def long_function(lines: int) -> str:
    steps = (f"    total = adjust(total, rates[{step}])\n" for step in range(lines))
    return f"def settle(total, rates):\n{''.join(steps)}    return total\n"


def documented_files(package: Path, functions: int) -> Iterator[tuple[str, Source]]:
    """Yield the package's files, again and again in new folders, up to so many comments."""
    sources = [
        (p.name, _python(p.read_text(encoding="utf-8"))) for p in sorted(package.rglob("*.py"))
    ]
    for number, (name, source) in enumerate(cycle(sources)):
        yield f"part{number}/{name}", source
        functions -= sum(bool(found.comment) for found in source.declarations())
        if functions <= 0:
            return


def large_project(package: Path, folder: Path) -> Path:
    (folder / ".git").mkdir(parents=True)
    for name, source in documented_files(package, 20_000):
        (folder / name).parent.mkdir()
        (folder / name).write_bytes(source.data)
    return folder


def _python(text: str) -> Source:
    return Source(text, named("python"))


def _functions(source: Source) -> list[Declaration]:
    return [d for d in source.declarations() if d.kind is not Kind.TYPE and not d.local]


def _code(source: Source, declaration: Declaration) -> str:
    start, end = declaration.span
    return dedent(source.data[source.data.rfind(b"\n", 0, start) + 1 : end].decode())
