"""The decoder: a highway LSTM with attention that generates a word or copies one.

Shapes: S sentences, each with V entries in view; T positions, or hypotheses in a search.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from typegloss.model.tree.config import Config
from typegloss.model.tree.encoder import lstm_cell
from typegloss.model.tree.steady import Linear

NEVER = -1e4  # a score that softmax turns into zero
GENERATE, COPY = range(2)


class View(NamedTuple):
    """What each sentence is written from."""

    topic: Tensor  # [S, d]
    entries: Tensor  # [S, V, d]
    by_head: Tensor  # [S, heads, V, d / heads]: the same, laid out once for attention
    visible: Tensor  # [S, V]
    copies: Tensor  # [S, V]

    def rows(self, index: Tensor) -> "View":
        return View(*(part.index_select(0, index) for part in self))


class State(NamedTuple):
    lower_h: Tensor
    lower_c: Tensor
    upper_h: Tensor
    upper_c: Tensor


class Choices(NamedTuple):
    """The probabilities of the two levels of a decision."""

    operation: Tensor  # [..., 2]
    log_generate: Tensor  # [..., generated]; as a logarithm, half precision will do
    copy: Tensor  # [..., V]


class Decoder(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        d, self.config = config.size, config
        self.initial = Linear(d, 4 * d)
        self.read = Linear(d, d, bias=False)
        self.lower = Linear(2 * d, 4 * d)
        self.upper = Linear(2 * d, 4 * d)
        self.depth = Linear(d, d) if config.highway else None
        self.peepholes = nn.Parameter(torch.zeros(2, d))
        self.norm = nn.LayerNorm(d)
        self.question = Linear(d, d)
        self.combine = nn.Sequential(Linear(2 * d, 2 * d), nn.GELU("tanh"), Linear(2 * d, d))
        self.output_norm = nn.LayerNorm(d)
        self.pointer = Linear(d, d)
        self.operation = Linear(d, 2)
        self.dropout = nn.Dropout(config.dropout)

    def start(self, topic: Tensor) -> State:
        return State(*self.initial(topic).tanh().chunk(4, -1))

    def inputs(self, view: View, embedded: Tensor, sources: Tensor) -> Tensor:
        """Join the last word [S, T, d] with the entries [S, T, V] that it could be a copy of."""
        x = embedded + view.topic.unsqueeze(1)
        if self.config.copy:
            x = x + self.read(sources / sources.sum(-1, keepdim=True).clamp(min=1) @ view.entries)
        return self.dropout.forward(x)

    def step(self, x: Tensor, state: State) -> State:
        lower_h, lower_c = lstm_cell(self.lower(torch.cat([x, state.lower_h], -1)), state.lower_c)
        carried = None
        if self.depth:
            seen = self.peepholes[0] * state.upper_c + self.peepholes[1] * lower_c
            carried = (self.depth(lower_h) + seen).sigmoid() * lower_c
        gates = self.upper(torch.cat([lower_h, state.upper_h], -1))
        return State(lower_h, lower_c, *lstm_cell(gates, state.upper_c, carried))

    def decayed(self, rates: Tensor, sources: Tensor) -> Tensor:
        """λ becomes 1 for what was just copied, and shrinks by γ at each step."""
        return self.config.decay * torch.maximum(rates, sources)

    def attend(self, view: View, x: Tensor, h: Tensor, rates: Tensor) -> tuple[Tensor, Tensor]:
        """Give the attention vectors [S, T, d] and the scores for copying [S, T, V]."""
        z = self.norm(h + 0.25 * x)
        entries, hidden = view.by_head, ~view.visible[:, None, None]
        question = self.heads(self.question(z)) * entries.size(-1) ** -0.5
        found = (question @ entries.mT).masked_fill_(hidden, NEVER).softmax(-1) @ entries
        q = z + self.combine(torch.cat([z, found.transpose(1, 2).flatten(2)], -1))
        q = self.dropout(self.output_norm(q))
        scores = self.pointer(q) @ view.entries.mT * self.config.size**-0.5
        return q, scores + (view.copies < 0).unsqueeze(1) * NEVER + torch.log1p(-rates)

    def heads(self, x: Tensor) -> Tensor:
        return torch.unflatten(x, -1, (self.config.heads, -1)).transpose(1, 2).contiguous()

    def choose(self, q: Tensor, word_scores: Tensor, copy_scores: Tensor) -> Choices:
        operation = self.operation(q).float()
        impossible = (copy_scores.amax(-1) < NEVER / 2) | (not self.config.copy)
        barred = torch.stack([torch.zeros_like(impossible), impossible], -1)
        return Choices(
            (operation + barred * NEVER).softmax(-1),
            word_scores.log_softmax(-1),
            copy_scores.softmax(-1, dtype=torch.float32),
        )
