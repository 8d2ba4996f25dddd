"""SQL samples from WikiSQL (Zhong, Xiong and Socher), whose questions are reworded as commands."""

import gzip
import json
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random

from typegloss.grammars.declaration import SUMMARY
from typegloss.grammars.languages import named
from typegloss.grammars.source import Source
from typegloss.model.brief import Brief
from typegloss.train.corpus.samples import Sample
from typegloss.train.corpus.targets import is_fit

PROJECT = "wikisql"

# Only the questions that stay grammatical when their opening is replaced.
_OPENINGS = {
    re.compile(r"(?i)(?:(?:what|who)(?:'s| is| are| was| were)|name|list|(?:tell|give) me) the "): (
        "Find the "
    ),
    re.compile(r"(?i)how many (?=\w+s (?:have|had|has|with) )"): "Find how many ",
    re.compile(r"(?i)which (?=(?:\w+ ){1,2}(?:has|have|had) an? )"): "Find which ",
}
_STRING_OR_COLUMN = re.compile(r"""'(?:[^']|'')*'|"((?:[^"]|"")*)\"""")


def mine_wikisql(folder: Path, limit: int) -> Iterator[Sample]:
    """Yield up to `limit` samples from `train.jsonl.gz`, whose rows have `code` and `text`."""
    with gzip.open(folder / "train.jsonl.gz", "rt", encoding="utf-8") as file:
        lines = list(file)
    Random(PROJECT).shuffle(lines)
    rows = map(json.loads, lines)
    return islice(filter(None, (_sample(row["code"], row["text"]) for row in rows)), limit)


def _sample(query: str, question: str) -> Sample | None:
    summary = _as_command(question)
    if not is_fit(summary, SUMMARY):
        return None
    source = Source(_STRING_OR_COLUMN.sub(_unquoted_column, query) + ";\n", named("sql"))
    if source.has_errors or len(source.declarations()) != 1:
        return None
    [declaration] = source.declarations()
    brief = Brief("sql", "query", declaration, source.typed_tree(declaration), [SUMMARY])
    return Sample(PROJECT, brief, {SUMMARY: summary})


def _as_command(question: str) -> str:
    for opening, command in _OPENINGS.items():
        if found := opening.match(question):
            return command + " ".join(question[found.end() :].split()).rstrip("?., ") + "."
    return ""


def _unquoted_column(match: re.Match[str]) -> str:
    """Spell the column "home team" as people's schemas do: home_team."""
    return match[0] if match[1] is None else "_".join(re.findall(r"\w+", match[1]))
