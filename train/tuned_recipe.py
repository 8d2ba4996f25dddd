"""Training the `tuned` writer's adapters on mined samples."""

import random
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor

from typegloss.model.device import best_device
from typegloss.model.tuned.config import Config
from typegloss.model.tuned.line import END
from typegloss.model.tuned.network import Network
from typegloss.model.tuned.prompt import Token, continued, encode, plain, prompt
from typegloss.model.tuned.writer import TunedWriter
from typegloss.train.corpus.samples import Sample
from typegloss.train.loop import Task
from typegloss.train.tree_task import like_sized

BATCH = 6
SCORED = 100
MOST_SAMPLES = 30_000
FLOOR = 0.05  # added to each probability, so that a word which the code cannot predict is let go

Row = tuple[list[Token], list[int]]  # the tokens, and where those of the sentences stand


def new_writer(base: Path, config: Config) -> TunedWriter:
    torch.manual_seed(0)
    return TunedWriter(Network(base, config, best_device()))


def task(
    writer: TunedWriter, samples: Sequence[Sample], held_out: Sequence[Sample]
) -> Task[list[int]]:
    """The development score is the log likelihood of a token: writing would take too long."""
    network = writer.network
    drawn = random.Random(0).sample(samples, min(len(samples), MOST_SAMPLES))
    rows = [row(sample, network.tokenizer) for sample in drawn]
    sizes = [len(tokens) for tokens, _ in rows]

    @cache
    def held_out_rows() -> list[Row]:
        return [row(sample, network.tokenizer) for sample in held_out[:SCORED]]

    return Task(
        network,
        lambda epoch: like_sized(sizes, BATCH, str(epoch)),
        lambda indices: surprise(network, [rows[index] for index in indices]).mean(),
        lambda: -float(torch.cat([surprise(network, [r]) for r in held_out_rows()]).mean()),
    )


def row(sample: Sample, tokenizer: Tokenizer) -> Row:
    tokens, cues = prompt(sample.brief, tokenizer)
    places: list[int] = []
    for slot, cue in zip(sample.brief.slots, cues, strict=True):
        sentence = continued(cue[-1], encode(f" {plain(sample.targets[slot])}{END}", tokenizer))
        tokens += cue + sentence
        places += range(len(tokens) - len(sentence), len(tokens))
    return tokens, places


def surprise(network: Network, rows: Sequence[Row]) -> Tensor:
    """The negative log probability of each token of the sentences, over the floor."""
    tokens = network.table([tokens for tokens, _ in rows])
    places = [(index, place) for index, (_, own) in enumerate(rows) for place in own]
    row_of, column_of = torch.tensor(places, device=network.device).T
    logits = network.logits(network(tokens)[row_of, column_of - 1])
    chances = logits.softmax(-1).gather(1, tokens[row_of, column_of, :1]).squeeze(1)
    return -(chances + FLOOR).log()
