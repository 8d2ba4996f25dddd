"""`typegloss evaluate`: summaries of CodeXGLUE's functions, written as the server writes them."""

import gzip
import json
import math
import random
import re
from argparse import Namespace
from collections import Counter
from pathlib import Path
from statistics import fmean
from textwrap import dedent
from threading import Event
from typing import Any

from typegloss.grammars.declaration import SUMMARY
from typegloss.grammars.languages import named
from typegloss.grammars.source import Source
from typegloss.model.author import Author, Subject
from typegloss.train.scoring import Pair, rouge_l

# A row holds a function alone. These give it the least surroundings in which it parses.
SURROUNDINGS = {
    "python": "{code}\n",
    "java": "class {owner} {{\n{code}\n}}\n",
    "javascript": "{code}\n",
    "go": "package main\n\n{code}\n",
    "php": "<?php\nclass {owner} {{\n{code}\n}}\n",
    "ruby": "class {owner}\n{code}\nend\n",
}


def evaluate(args: Namespace) -> int:
    author, figures = Author(args.model), {}
    for language in SURROUNDINGS:
        with gzip.open(args.data / f"test_{language}.jsonl.gz") as lines:
            rows = [json.loads(line) for line in lines]
        rows = random.Random(0).sample(rows, min(args.most or len(rows), len(rows)))
        pairs = summarise(rows, language, author)
        for said, wanted in pairs[: args.show]:
            print(f"{language}: {said!r} | authors: {wanted!r}")
        figures[language] = {
            "rouge_l": round(rouge_l(pairs), 1),
            "smoothed_bleu": round(100 * fmean(smoothed_bleu(*pair) for pair in pairs), 1),
            "unanswered": round(100 * fmean(not said for said, _ in pairs), 1),
        }
    mean = {key: round(fmean(f[key] for f in figures.values()), 1) for key in figures["go"]}
    print(json.dumps(figures | {"mean": mean}))
    return 0


def summarise(rows: list[dict[str, Any]], language: str, author: Author) -> list[Pair]:
    """A row in which no declaration is found gets an empty summary."""
    subjects = [subject(row, language) for row in rows]
    said = iter(author.describe([found for found in subjects if found], None, Event()))
    return [
        (next(said)[SUMMARY] if found else "", row["text"])
        for row, found in zip(rows, subjects, strict=True)
    ]


def subject(row: dict[str, Any], language: str) -> Subject | None:
    """The typed tree leaves out a docstring that the row's code still holds."""
    owner = row["func_name"].rpartition(".")[0].rpartition(".")[2]
    code = re.sub(r"^(?=function\s*\*?\s*\()", "const _ = ", dedent(row["code"]))
    template = SURROUNDINGS[language]
    source = Source(template.format(owner=owner or "Main", code=code), named(language))
    found = source.declarations()[template.count("class") :]
    return Subject(Path(row["path"]), source, found[0], [SUMMARY]) if found else None


def smoothed_bleu(said: str, wanted: str) -> float:
    """CodeXGLUE's own sentence BLEU-4, whose brevity penalty differs from sacrebleu's."""
    ours, theirs = (re.findall(r"[^\W_]+|[^\s\w]|_", text.lower()) for text in (said, wanted))
    product = 1.0
    for n in range(1, 5):
        a, b = (Counter(tuple(w[i : i + n]) for i in range(len(w) - n + 1)) for w in (ours, theirs))
        product *= ((a & b).total() + (n > 1)) / max(a.total() + (n > 1), 1)
    return math.sqrt(math.sqrt(product)) * math.exp(min(0, 1 - (len(theirs) + 1) / (len(ours) + 1)))
