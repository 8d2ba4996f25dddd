"""Damage real files at random, and see that no feature crashes or offers an edit that changes code.

As a script: mutations.py COUNT FOLDER...
"""

import random
import sys
from collections import Counter
from pathlib import Path
from threading import Event
from types import SimpleNamespace

from command_line import describe, sentence
from fingerprints import lexed_code, python_code

from typegloss.grammars.declaration import apply
from typegloss.grammars.languages import for_path
from typegloss.grammars.source import Source
from typegloss.server import check, convert, generate, update, whole_file
from typegloss.server.workspace import Workspace

AUTHOR = SimpleNamespace(describe=lambda *arguments: describe(None, *arguments))
SCRAPS = [
    '"""',
    "/*",
    "*/",
    "//",
    "\r\n",
    "\\\n",
    ", extra",
    "😀",
    *"\"'`#(){}[]<>:;,=@\\\t\f\r\n ",
]


def mutate(text, chance):
    at = chance.randrange(len(text) + 1)
    lines = text.splitlines(keepends=True) or [""]
    row = chance.randrange(len(lines))
    return chance.choice(
        [
            text[:at],
            text[:at] + chance.choice(SCRAPS) + text[at:],
            text[:at] + text[at + chance.randrange(1, 12) :],
            "".join(lines[:row] + lines[row + 1 :]),
            "".join(lines[: row + 1] + lines[row:]),
            "".join([*lines[:row], lines[row].rstrip() + " ", *lines[row + 1 :]]),
            "".join([*lines[:row], lines[row].lstrip(), *lines[row + 1 :]]),
        ]
    )


def offers(document, chance):
    """Yield the edits of `write --update`, and of each action at one declaration."""
    check.check(document)
    if not document.is_broken:
        [outcome] = whole_file.document_files([document], AUTHOR, Event(), update=True)
        yield "write", outcome.edits
    if declarations := document.source.declarations():
        found = document.source.declaration_at(chance.choice(declarations).name_span.start)
        for feature in (generate, update) if found else ():
            if feature.applies(document, found):
                sentences = {slot: sentence(found, slot) for slot in feature.slots(document, found)}
                name = feature.__name__.rpartition(".")[2]
                draft = getattr(feature, name)(document, found, sentences)
                yield name, [draft.edit] if draft else []
        for style in convert.targets(document, found) if found else ():
            yield "convert", list(filter(None, [convert.convert(document, found, style)]))


def changes_code(name, old, new):
    """Python judges what it can parse, and Pygments the rest."""
    if name.endswith(".py") and (code := python_code(old)):
        return code != python_code(new)
    return lexed_code(name, old) != lexed_code(name, new)


def trial(path, seed):
    """Yield (feature, old text, new text) for each edit that is offered in one mutant of a file."""
    chance, text = random.Random(seed), path.read_text("utf-8-sig", errors="replace")
    for _ in range(chance.randint(1, 3)):
        text = mutate(text, chance)
    source = Source(text, for_path(path))
    for feature, edits in offers(Workspace().document(None, source), chance):
        if edits:
            yield feature, text, apply(source.data, edits).decode()


def small_sources(folder):
    paths = (path for path in folder.rglob("*") if for_path(path) and path.is_file())
    return sorted(path for path in paths if 500 < path.stat().st_size < 4000)


def main(count, *folders):
    groups, tally = [small_sources(Path(folder)) for folder in folders], Counter()
    for seed in range(int(count)):
        path = random.Random(seed).choice(groups[seed % len(groups)])
        try:
            for feature, old, new in trial(path, seed):
                tally[feature] += 1
                if changes_code(path.name, old, new):
                    tally["changed code"] += 1
                    print(f"{path} {seed}: {feature} changed code")
        except Exception as error:
            tally["crashed"] += 1
            print(f"{path} {seed}: {error!r}")
    print(dict(tally))
    return bool(tally["changed code"] or tally["crashed"])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
