"""Made-up data sets in the form that `typegloss reproduce` reads."""

import gzip
import json
import random
import string

from command_line import typegloss


def write_splits(folder, row, **sizes):
    """Each split gets its number of rows, drawn by `row(chance)`."""
    chance = random.Random(0)
    for split, size in sizes.items():
        lines = "".join(json.dumps(row(chance)) + "\n" for _ in range(size))
        (folder / f"{split}.jsonl.gz").write_bytes(gzip.compress(lines.encode()))


def new_word(chance):
    return "".join(chance.choices(string.ascii_lowercase, k=7))


def reproduce(folder, *arguments):
    """Train on the data in `folder`, keep the model below it, and give the figures."""
    result = typegloss(folder, "reproduce", *arguments, "--data", ".", "--out", "model")
    assert result.status == 0, result.err
    return json.loads(result.out.splitlines()[-1])


def predict(folder, *inputs):
    result = typegloss(folder, "predict", "model", *inputs)
    assert result.status == 0, result.err
    return result.out.removesuffix("\n")
