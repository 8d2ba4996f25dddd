"""The recursive statement encoder, the bidirectional GRU over statements, and the two heads."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from typegloss.train.papers.astnn.statements import Statements
from typegloss.train.papers.vocabulary import UNKNOWN, Vocabulary


@dataclass(frozen=True)
class Settings:
    symbols: list[str]
    labels: list[int]  # none for clone detection
    size: int = 128
    hidden: int = 100
    dropout: float = 0.2
    symbol_dropout: float = 0.05


class Program(NamedTuple):
    nodes: Tensor  # [4, node]: symbols, parents, depths, owners
    length: int  # in statements


class Astnn(nn.Module):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.vocabulary = Vocabulary(settings.symbols)
        self.embedding = nn.Embedding(len(self.vocabulary), settings.size)
        nn.init.normal_(self.embedding.weight, std=0.3)
        self.node = nn.Linear(settings.size, settings.size)
        self.forwards = nn.GRU(settings.size, settings.hidden)
        self.backwards = nn.GRU(settings.size, settings.hidden)
        self.dropout = nn.Dropout(settings.dropout)
        self.head = nn.Linear(2 * settings.hidden, len(settings.labels) or 1)

    def number(self, tree: Statements) -> Program:
        symbols = self.vocabulary.encode(tree.symbols)
        return Program(torch.tensor([symbols, tree.parents, tree.depths, tree.owners]), tree.count)

    def classify(self, vectors: Tensor) -> Tensor:
        logits: Tensor = self.head(self.dropout(vectors))
        return logits

    def compare(self, first: Tensor, second: Tensor) -> Tensor:
        """The logit that two programs solve the same problem."""
        logits: Tensor = self.head((first - second).abs())
        return logits.squeeze(-1)

    def forward(self, programs: Sequence[Program]) -> Tensor:  # [program, 2 * hidden]
        statements = self.encode_statements(programs)
        lengths = torch.tensor([program.length for program in programs])
        ends, times = lengths.cumsum(0), torch.arange(int(lengths.max()))[:, None]
        padding, times = times >= lengths, times % lengths  # [time, program]
        ahead, _ = self.forwards(functional.embedding(ends - lengths + times, statements))
        behind, _ = self.backwards(functional.embedding(ends - 1 - times, statements))
        states = torch.cat([ahead, behind], -1)
        return states.masked_fill(padding[..., None], -torch.inf).max(0).values

    def encode_statements(self, programs: Sequence[Program]) -> Tensor:  # [statement, size]
        """h = W v + Σ h_child + b for all nodes of one depth at once, then each tree's maximum."""
        symbols, parents, depths, owners = join(programs)
        if self.training:
            dropped = torch.rand(len(symbols)) < self.settings.symbol_dropout
            symbols = symbols.masked_fill(dropped, UNKNOWN)
        order = depths.argsort(stable=True)
        places = order.argsort()
        widths = depths.bincount()
        starts = widths.cumsum(0) - widths
        distinct, repeats = symbols[order].unique(return_inverse=True)
        inputs = self.node(self.embedding(distinct)).float().index_select(0, repeats)
        levels = list(inputs.split(widths.tolist()))
        above = places[parents[order]].split(widths.tolist())
        for depth in range(len(levels) - 1, 0, -1):
            targets = above[depth] - starts[depth - 1]
            levels[depth - 1] = levels[depth - 1].index_add(0, targets, levels[depth])
        sizes = owners.bincount()
        members = places[owners.argsort(stable=True)]
        offsets = sizes.cumsum(0) - sizes
        return functional.embedding_bag(members, torch.cat(levels), offsets, mode="max")


def join(programs: Sequence[Program]) -> Tensor:
    """Lay programs end to end, numbering their nodes and statements through."""
    shifted, nodes, statements = [], 0, 0
    for program in programs:
        shifted.append(program.nodes + torch.tensor([[0], [nodes], [0], [statements]]))
        nodes += program.nodes.shape[1]
        statements += program.length
    return torch.cat(shifted, 1)
