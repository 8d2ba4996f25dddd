"""Small projects for the memory's tests."""

from pathlib import Path
from textwrap import dedent

from typegloss.grammars.languages import for_path
from typegloss.grammars.source import Source
from typegloss.model.memory.index import Memory


def parse(path, text):
    return Source(dedent(text), for_path(Path(path)))


def load(path):
    return parse(path, path.read_text())


def last_undocumented(source):
    return [found for found in source.declarations() if not found.comment][-1]


def examples_for(text, name="new.py", others=None):
    """Give the examples for the last declaration in `text` that has no comment."""
    memory, source = Memory(None), parse(name, text)
    for other, other_text in (others or {}).items():
        memory.learn(Path(other), parse(other, other_text))
    memory.learn(Path(name), source)
    return memory.examples(Path(name), source, last_undocumented(source))
