"""The encoder: an LSTM over words, a type-indexed Tree-LSTM, and an LSTM over statements."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from typegloss.model.low_rank import LowRankSets
from typegloss.model.tree.arrays import EXAMPLE_TAGS
from typegloss.model.tree.batch import Batch, Runs
from typegloss.model.tree.config import Config
from typegloss.model.tree.steady import Linear, steadily


class Encoding(NamedTuple):
    entries: Tensor  # [W + N, d]
    outlines: Tensor  # [B, d]


class Encoder(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self.tags = nn.Embedding(config.types + EXAMPLE_TAGS, config.size)
        nn.init.normal_(self.tags.weight, std=0.3)
        self.words = TwoWayLSTM(config.size)
        self.tree = TreeLSTM(config)
        self.statements = TwoWayLSTM(config.size) if config.statements else None
        self.norm = nn.LayerNorm(config.size)
        self.dropout = nn.Dropout(config.dropout)

    def forward(self, embedded: Tensor, batch: Batch) -> Encoding:
        words = self.dropout(embedded + self.tags(batch.tags))  # [W, d]
        words = 0.5 * words + self.words(words, batch.word_runs)

        # A node's input is the mean of its words. The last row collects the examples' words.
        count = len(batch.types) + 1
        sums = words.new_zeros(count, words.size(1)).index_add(0, batch.word_nodes, words)
        means = sums / batch.word_nodes.bincount(minlength=count).clamp(min=1).unsqueeze(1)
        nodes = self.tree(means[:-1] + self.tags(batch.types), batch)  # [N, d]

        statements = nodes.index_select(0, batch.roots)
        if self.statements:
            related = self.statements(statements, batch.statement_runs)
            nodes = nodes + related.index_select(0, batch.node_statements)
            statements = statements + related
        owners = batch.statement_outlines.unsqueeze(1).expand_as(statements)
        pooled = statements.new_zeros(batch.statement_runs.widths[0], statements.size(1))
        pooled = pooled.scatter_reduce(0, owners, statements, "amax", include_self=False)

        holders = nn.functional.pad(nodes, (0, 0, 0, 1)).index_select(0, batch.word_nodes)
        return Encoding(self.norm(torch.cat([words + holders, nodes])), pooled)


class TreeLSTM(nn.Module):
    """For node j with input x and children l, where t gives a node's type:

    i, o, u = σ, σ, tanh (W[t(j)] x + Σ_l U[t(l)] h_l)
    f_k     = σ (W_k[t(j)] x + Σ_l U_k[t(l)] h_l)    N-ary, for the child in place k
    f_l     = σ (W_f[t(j)] x + U_f[t(l)] h_l)        child-sum
    c = i u + Σ f c_l        h = o tanh c
    """

    def __init__(self, config: Config) -> None:
        super().__init__()
        self.size, self.arity = config.size, config.arity
        gates = (3 + (config.arity or 1)) * config.size
        self.w, self.u = TypedLinear(config, gates), TypedLinear(config, gates)

    def forward(self, x: Tensor, batch: Batch) -> Tensor:
        d = self.size
        lowest, *higher = self.w(x, batch.types).split(batch.level_sizes)
        h, c = self.cell(lowest[:, : 3 * d], 0.0)
        for inputs, level in zip(higher, batch.levels, strict=True):
            messages = self.u(h.index_select(0, level.children), batch.types[level.children])
            gates = inputs.index_add(0, level.parents, messages)
            if self.arity:
                by_place = gates[:, 3 * d :].unflatten(1, (self.arity, d))
                forget = by_place[level.parents, level.places.clamp(max=self.arity - 1)]
            else:
                forget = inputs[:, 3 * d :].index_select(0, level.parents) + messages[:, 3 * d :]
            kept = forget.sigmoid() * c.index_select(0, level.children)
            kept = kept.new_zeros(len(inputs), d).index_add(0, level.parents, kept)
            level_h, level_c = self.cell(gates[:, : 3 * d], kept)
            h, c = torch.cat([h, level_h]), torch.cat([c, level_c])
        return h

    @staticmethod
    def cell(gates: Tensor, kept: Tensor | float) -> tuple[Tensor, Tensor]:
        i, o, u = gates.chunk(3, -1)
        c = i.sigmoid() * u.tanh() + kept
        return o.sigmoid() * c.tanh(), c


class TypedLinear(nn.Module):
    """A linear map whose weights depend on the type of each input."""

    def __init__(self, config: Config, outputs: int) -> None:
        super().__init__()
        self.blocks = config.types if config.typed and config.rank is None else 1
        self.linear = nn.Linear(self.blocks * config.size, outputs)
        nn.init.uniform_(self.linear.weight, -(config.size**-0.5), config.size**-0.5)
        self.sets = None
        if config.typed and config.rank:
            self.sets = LowRankSets(config.size, outputs, config.types, config.rank)

    def forward(self, x: Tensor, types: Tensor) -> Tensor:
        if self.blocks > 1:  # each input goes into its own type's block of the matrix
            x = (nn.functional.one_hot(types, self.blocks).unsqueeze(2) * x.unsqueeze(1)).flatten(1)

        def product(rows: Tensor) -> Tensor:
            y = self.linear.forward(rows)
            padded = nn.functional.pad(types, (0, len(rows) - len(types)))
            return y + self.sets.forward(rows, padded) if self.sets else y

        return steadily(product, x)


class TwoWayLSTM(nn.Module):
    """A bidirectional LSTM over many short sequences, without padding."""

    def __init__(self, size: int) -> None:
        super().__init__()
        half = size // 2
        self.inputs = Linear(size, 2 * 4 * half)
        self.recurrent = nn.Parameter(torch.empty(2, half, 4 * half))
        nn.init.uniform_(self.recurrent, -(half**-0.5), half**-0.5)

    def forward(self, x: Tensor, runs: Runs) -> Tensor:
        rows = (2 * runs.order + torch.arange(2, device=x.device).unsqueeze(1)).flatten()
        inputs = self.inputs(x).view(2 * len(x), -1).index_select(0, rows).view(2, len(x), -1)
        h = c = inputs.new_zeros(2, runs.widths[0], self.recurrent.size(1))
        states = []
        for step in inputs.split(runs.widths, 1):  # [2, width, 4 * half]
            width = step.size(1)
            h, c = lstm_cell(step + steadily(self.recur, h[:, :width]), c[:, :width])
            states.append(h)
        return torch.cat(states, 1).flatten(0, 1).index_select(0, rows.argsort()).view(len(x), -1)

    def recur(self, h: Tensor) -> Tensor:
        return h @ self.recurrent


def lstm_cell(gates: Tensor, c: Tensor, from_below: Tensor | None = None) -> tuple[Tensor, Tensor]:
    i, f, o, u = gates.sigmoid().chunk(4, -1)
    c = f * c + i * (2 * u - 1)  # 2σ(z) - 1 is tanh(z / 2), so one pass serves all four gates
    if from_below is not None:
        c = c + from_below
    return o * c.tanh(), c
