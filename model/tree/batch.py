"""Many outlines as one set of tensors, with the nodes ordered level by level."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from typegloss.model.tree.arrays import NONE, Arrays
from typegloss.model.tree.vocabulary import PAD

Ints = NDArray[np.integer[Any]]


@dataclass(frozen=True)
class Runs:
    """Sequences that lie end to end, ordered for reading step by step in both directions."""

    order: Tensor  # [2, items]: the items of step 0, then step 1 ..., forwards and backwards
    widths: list[int]  # how many sequences last to each step


@dataclass(frozen=True)
class Level:
    """The edges from the nodes of one height down to their children."""

    children: Tensor
    parents: Tensor  # counted from the level's first node
    places: Tensor


@dataclass(frozen=True)
class Batch:
    words: Tensor  # [W]
    tags: Tensor  # [W]
    word_nodes: Tensor  # [W]; N for a word that belongs to no node
    word_runs: Runs
    types: Tensor  # [N]
    level_sizes: list[int]
    levels: list[Level]  # from height 1 up
    node_statements: Tensor  # [N]
    roots: Tensor  # [statements]
    statement_runs: Runs
    statement_outlines: Tensor  # [statements]
    parts: Tensor  # [S], one row for each sentence
    subjects: Tensor  # [S]
    outlines: Tensor  # [S]
    views: Tensor  # [S, V]: entries among the W + N
    roles: Tensor  # [S, V]
    visible: Tensor  # [S, V]
    copies: Tensor  # [S, V]: the id that copying an entry gives, or NONE
    targets: Tensor  # [S, T]


def collate(items: Sequence[Arrays], device: torch.device) -> Batch:
    def tensor(values: Ints) -> Tensor:
        return torch.from_numpy(values.astype(np.int64)).to(device)

    def runs(lengths: Ints) -> Runs:
        order, widths = step_order(lengths)
        return Runs(tensor(order), widths)

    word_counts, node_counts = np.array([(len(a.words), len(a.nodes)) for a in items]).T
    statement_counts = np.array([a.nodes[-1, 4] + 1 for a in items])
    word_starts, node_starts = starts(word_counts), starts(node_counts)
    words, tags, word_nodes, word_copies = np.concatenate([a.words for a in items]).T
    nodes = np.concatenate([a.nodes for a in items])

    order = np.argsort(nodes[:, 3], kind="stable")
    moved = np.argsort(order)  # where each node is after the sort
    types, parents, places, heights, statements, node_copies = nodes[order].T
    statements = statements + starts(statement_counts).repeat(node_counts)[order]
    inner = parents != NONE
    parents = np.where(inner, moved[parents + node_starts.repeat(node_counts)[order]], NONE)
    holders = moved[word_nodes + node_starts.repeat(word_counts)]
    level_sizes = np.bincount(heights)
    levels = []
    for height, first in list(enumerate(starts(level_sizes)))[1:]:
        below = np.flatnonzero(inner & (heights[parents] == height))
        levels.append(Level(tensor(below), tensor(parents[below] - first), tensor(places[below])))

    outlines = np.arange(len(items)).repeat([len(a.queries) for a in items])
    parts, subjects = np.concatenate([a.queries for a in items]).T
    entries = padded([view[:, 0] for a in items for view in a.views], NONE)
    visible, past_words = entries != NONE, entries - word_counts[outlines, None]
    views = np.where(
        past_words < 0,
        entries.clip(0) + word_starts[outlines, None],
        len(words) + moved[past_words.clip(0) + node_starts[outlines, None]],
    )
    return Batch(
        words=tensor(words),
        tags=tensor(tags),
        word_nodes=tensor(np.where(word_nodes == NONE, len(nodes), holders)),
        word_runs=runs(np.concatenate([a.runs for a in items])),
        types=tensor(types),
        level_sizes=level_sizes.tolist(),
        levels=levels,
        node_statements=tensor(statements),
        roots=tensor(moved[nodes[:, 1] == NONE]),
        statement_runs=runs(statement_counts),
        statement_outlines=tensor(np.arange(len(items)).repeat(statement_counts)),
        parts=tensor(parts),
        subjects=tensor(moved[subjects + node_starts[outlines]]),
        outlines=tensor(outlines),
        views=tensor(views),
        roles=tensor(padded([view[:, 1] for a in items for view in a.views], 0)),
        visible=tensor(visible).bool(),
        copies=tensor(np.where(visible, np.r_[word_copies, node_copies][views], NONE)),
        targets=tensor(padded([target for a in items for target in a.targets], PAD)),
    )


def step_order(lengths: Ints) -> tuple[Ints, list[int]]:
    longest_first = np.argsort(-lengths, kind="stable")
    firsts, lengths = starts(lengths)[longest_first], lengths[longest_first]
    steps = np.arange(lengths[0])[:, None]
    alive = steps < lengths
    order = np.stack([(firsts + steps)[alive], (firsts + lengths - 1 - steps)[alive]])
    return order, alive.sum(1).tolist()


def starts(counts: Ints) -> Ints:
    return np.cumsum(counts) - counts


def padded(rows: Sequence[Ints], filler: int) -> Ints:
    result = np.full((len(rows), max(map(len, rows), default=0)), filler)
    for index, row in enumerate(rows):
        result[index, : len(row)] = row
    return result
