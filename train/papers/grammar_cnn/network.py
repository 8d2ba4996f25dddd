"""The four CNNs, attentive pooling, and the choice of the next rule or copied word.

Every convolution over the code looks only backwards, so one pass scores all steps of a derivation.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy
import torch
from torch import Tensor, nn
from torch.nn import functional

from typegloss.train.papers.grammar_cnn.derivation import Derivation
from typegloss.train.papers.grammar_cnn.grammar import END, UNLISTED, Grammar
from typegloss.train.papers.vocabulary import PADDING, UNKNOWN, Vocabulary

POSITIONS = 8  # later items of a list share the last embedding
MOST_WORDS = 128
FORBIDDEN = -1e4
NEVER = 1_000_000


@dataclass(frozen=True)
class Settings:
    data_set: str
    words: list[str]
    grammar: Grammar
    size: int = 128
    blocks: int = 2  # in each CNN; a block is two convolutions and a shortcut
    heads: int = 4
    dropout: float = 0.2
    word_dropout: float = 0.05
    coverage: float = 3.0  # what the search charges for each name or number left out or made up
    members: int = 1  # networks that are trained apart, and whose probabilities are averaged


class Inputs(NamedTuple):
    """One derivation, or with a first dimension more, a padded batch of them."""

    words: Tensor  # [word]
    first_uses: Tensor  # [word]: the step that first put the word into the code
    steps: Tensor  # [step, 7]: nonterminal, position, parent, scope, rule, entered, left
    walk: Tensor  # [place]


class GrammarCnn(nn.Module):
    legal: Tensor
    copying: Tensor

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings, self.vocabulary = settings, Vocabulary(settings.words)
        grammar, size = settings.grammar, settings.size
        self.word = nn.Embedding(len(self.vocabulary), size)
        self.word_position = nn.Embedding(MOST_WORDS, size)
        self.rule = nn.Embedding(len(grammar.rules), size)
        self.nonterminal = nn.Embedding(len(grammar.choices), size)
        self.position = nn.Embedding(POSITIONS, size)
        for embedding in self.children():
            nn.init.normal_(next(embedding.parameters()), std=0.3)
        self.dropout = nn.Dropout(settings.dropout)
        self.description_cnn = Cnn(settings, window=3)
        self.rule_cnn, self.walk_cnn, self.path_cnn = (Cnn(settings, window=2) for _ in range(3))
        self.tree_convolution = nn.Linear(3 * size, size)
        self.current = nn.Linear(3 * size, size)
        self.pools = nn.ModuleList(AttentivePool(settings) for _ in range(4))
        self.use_bias = nn.Parameter(torch.zeros(settings.heads + 1, 1, 1))
        self.hidden = nn.Linear(7 * size, 2 * size)
        self.rule_output = nn.Linear(2 * size, len(grammar.rules))
        self.copy_output = nn.Linear(2 * size, size)
        copying = torch.tensor([name in grammar.copying for name in grammar.choices])
        self.register_buffer("legal", legal_rules(grammar), persistent=False)
        self.register_buffer("copying", copying, persistent=False)

    def number(self, words: list[str], first_uses: list[int], derivation: Derivation) -> Inputs:
        grammar = self.settings.grammar
        places = {mark: place for place, mark in enumerate(derivation.walk)}
        steps = [
            (
                grammar.nonterminal_numbers.get(node.nonterminal, 0),
                min(node.position, POSITIONS - 1),
                node.parent,
                node.scope,
                grammar.number(rule),
                places[2 * step],
                places.get(2 * step + 1, NEVER),
            )
            for step, (node, rule) in enumerate(
                zip(derivation.nodes, (*derivation.rules, UNLISTED), strict=False)
            )
        ]
        parts = self.vocabulary.encode(words), first_uses, steps, derivation.walk
        return Inputs(*(torch.from_numpy(numpy.array(part)) for part in parts))

    def read(self, words: Tensor) -> Tensor:  # [batch, word, size]
        present = (words != PADDING)[..., None]
        if self.training:
            words = words.masked_fill(torch.rand(words.shape) < self.settings.word_dropout, UNKNOWN)
        vectors = self.word(words) + self.word_position.weight[: words.shape[1]]
        description: Tensor = self.description_cnn(
            self.dropout(vectors), lambda x: [shift(x, 1), shift(x * present, -1)]
        )
        return description

    def forward(self, inputs: Inputs, description: Tensor, start: int = 0) -> Tensor:
        """Log-probabilities of each rule, then each word, at the steps from `start` on."""
        nonterminals, positions, _, scopes, rules, entered, left = inputs.steps.unbind(-1)
        history, walk, path = self.encode_code(inputs)
        steps = torch.arange(rules.shape[1])
        here, earlier = entered[:, start:], steps <= steps[start:, None]
        walked = torch.arange(walk.shape[1]) <= here[..., None]
        ancestors = earlier & (left[:, None] >= here[..., None]) | (steps == steps[start:, None])
        present = (inputs.words != PADDING)[:, None]
        used = inputs.first_uses[:, None] < steps[start:, None]  # [batch, step, word]
        bias = 10 * self.use_bias * used[:, None] + FORBIDDEN * ~present[:, None]

        gist = centred(description.masked_fill(~present.mT, FORBIDDEN).amax(1, keepdim=True))
        scope = self.rule(rules.gather(1, scopes.clamp(min=0))) * (scopes >= 0)[..., None]
        latest = [history[:, start:], pick(walk, here), path[:, start:]]
        current = self.current(torch.cat(latest, -1))
        by_gist, by_scope = current + gist, current + scope[:, start:]
        pooled = [
            self.pools[0](by_gist, history, earlier),
            self.pools[1](by_gist, path, ancestors[:, None]),
            self.pools[2](by_scope, walk, walked[:, None]),
        ]
        pooled.append(self.pools[3](by_scope + sum(pooled), description, bias[:, 1:]))
        maxima = [gist.expand_as(current), centred(pick(running_maximum(walk), here))]
        features = torch.cat([current, *pooled, *maxima], -1)
        hidden = self.dropout(functional.gelu(self.hidden(self.dropout(features))))

        copies = self.copy_output(hidden) @ description.mT / self.settings.size**0.5 + bias[:, 0]
        logits = torch.cat([self.rule_output(hidden).float(), copies], -1)
        legal = self.legal[nonterminals[:, start:], positions[:, start:].clamp(max=1)]
        copyable = self.copying[nonterminals[:, start:], None] & present
        return logits.masked_fill(~torch.cat([legal, copyable], -1), FORBIDDEN).log_softmax(-1)

    def encode_code(self, inputs: Inputs) -> tuple[Tensor, Tensor, Tensor]:
        """The CNNs over the rules so far, the pre-order walk, and the path from the root."""
        nonterminals, positions, parents, _, rules, _, _ = inputs.steps.unbind(-1)

        def above(vectors: Tensor) -> Tensor:
            return pick(vectors, parents.clamp(min=0)) * (parents >= 0)[..., None]

        node, rule = self.nonterminal(nonterminals) + self.position(positions), self.rule(rules)
        parent = above(node + rule)
        entering = self.tree_convolution(torch.cat([node, parent, above(parent)], -1)).relu()
        entering, rule = self.dropout(entering), self.dropout(rule)
        marks = torch.stack([entering, entering + rule], 2).flatten(1, 2)
        return (
            self.rule_cnn(shift(rule, 1), lambda x: [shift(x, 1)]),
            self.walk_cnn(pick(marks, inputs.walk), lambda x: [shift(x, 1)]),
            self.path_cnn(entering, lambda x: [above(x)]),
        )


class Cnn(nn.Module):
    """Convolutions with a shortcut around every two. The caller says what is next to what."""

    def __init__(self, settings: Settings, window: int) -> None:
        super().__init__()
        size, blocks = settings.size, range(settings.blocks)
        self.firsts = nn.ModuleList(nn.Linear(window * size, size) for _ in blocks)
        self.seconds = nn.ModuleList(nn.Linear(window * size, size) for _ in blocks)
        self.norm = nn.LayerNorm(size)

    def forward(self, x: Tensor, neighbours: Callable[[Tensor], list[Tensor]]) -> Tensor:
        for first, second in zip(self.firsts, self.seconds, strict=True):
            inner = first(torch.cat([x, *neighbours(x)], -1)).relu()
            x = x + second(torch.cat([inner, *neighbours(inner)], -1))
        normal: Tensor = self.norm(x.float())
        return normal


class AttentivePool(nn.Module):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.heads = settings.heads
        self.query = nn.Linear(settings.size, settings.size)
        self.key = nn.Linear(settings.size, settings.size)

    def forward(self, controller: Tensor, features: Tensor, mask: Tensor) -> Tensor:
        query, key, value = (
            part.unflatten(-1, (self.heads, -1)).transpose(1, 2)
            for part in (self.query(controller), self.key(features), features)
        )
        pooled = functional.scaled_dot_product_attention(query, key, value, mask)
        return pooled.transpose(1, 2).flatten(2)


def legal_rules(grammar: Grammar) -> Tensor:  # [nonterminal, has an item before it, rule]
    legal = torch.zeros(len(grammar.choices), 2, len(grammar.rules), dtype=torch.bool)
    for nonterminal, rules in enumerate(grammar.choices.values()):
        legal[nonterminal, :, rules] = True
    legal[:, 1, grammar.number(END)] = True
    return legal


def batched(examples: Sequence[Inputs]) -> Inputs:
    parts = zip(*examples, strict=True)
    return Inputs(*(nn.utils.rnn.pad_sequence(list(part), batch_first=True) for part in parts))


def shift(vectors: Tensor, by: int) -> Tensor:
    return functional.pad(vectors, (0, 0, by, -by))


def pick(vectors: Tensor, places: Tensor) -> Tensor:
    """`vectors[b, places[b, n]]`."""
    offsets = torch.arange(len(vectors))[:, None] * vectors.shape[1]
    rows = vectors.flatten(0, 1).index_select(0, (places + offsets).flatten())
    return torch.unflatten(rows, 0, places.shape)


def running_maximum(vectors: Tensor) -> Tensor:
    return vectors.mT.contiguous().cummax(-1).values.mT


def centred(maxima: Tensor) -> Tensor:
    """Maxima share a large mean, which dropout would turn into noise."""
    return maxima - maxima.mean(-1, keepdim=True)
