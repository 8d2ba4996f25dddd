"""CCG-TG: the encoder and the decoder, joined by one table of words."""

import math
from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor, nn

from typegloss.model.tree.batch import Batch
from typegloss.model.tree.config import Config
from typegloss.model.tree.decoder import COPY, GENERATE, Choices, Decoder, State, View
from typegloss.model.tree.encoder import Encoder
from typegloss.model.tree.outline import PARTS
from typegloss.model.tree.steady import Linear, steadily
from typegloss.model.tree.vocabulary import PAD, START, UNKNOWN, Vocabulary


class Progress(NamedTuple):
    """Where K hypotheses for each of S sentences stand."""

    words: Tensor  # [S, K]: the last of each
    rates: Tensor  # [S, K, V]: copy decay's λ
    state: State  # each [S, K, d]


class Network(nn.Module):
    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        super().__init__()
        d, self.config, self.vocabulary = config.size, config, vocabulary
        self.generated = min(config.generated, len(vocabulary))
        self.words = nn.Parameter(torch.randn(len(vocabulary), d) * d**-0.5)
        self.word_bias = nn.Parameter(torch.zeros(self.generated))
        self.encoder, self.decoder = Encoder(config), Decoder(config)
        self.parts = nn.Embedding(len(PARTS), d)
        self.roles = nn.Parameter(torch.randn(3, d) * 0.3)
        self.topic = Linear(2 * d, d)
        self.word_scores: Callable[[Tensor], Tensor] = self.tied_scores

    def view(self, batch: Batch) -> View:
        """Encode once, then give each sentence its own view of the result."""
        entries, outlines = self.encoder(self.embed(batch.words), batch)
        subjects = entries[len(batch.words) + batch.subjects]
        topic = self.topic(torch.cat([outlines[batch.outlines], subjects], -1))
        seen = entries.to(topic.dtype).index_select(0, batch.views.flatten())
        roles = nn.functional.one_hot(batch.roles.flatten(), len(self.roles)).to(topic.dtype)
        seen = torch.addmm(seen, roles, self.roles).view(*batch.views.shape, -1)
        topic = topic + 0.3 * self.parts(batch.parts)
        return View(topic, seen, self.decoder.heads(seen), batch.visible, batch.copies)

    def force(self, view: View, targets: Tensor) -> Tensor:
        """Give p(operation, word) [words, 2] for each word of `targets` [S, T] but the padding."""
        real = targets != PAD
        before = nn.functional.pad(targets[:, :-1], (1, 0), value=START)
        sources = (view.copies.unsqueeze(1) == before.unsqueeze(2)).float()  # [S, T, V]
        x = self.decoder.inputs(view, self.embed(before), sources)

        # Longest first, so that each step runs only the sentences that have not ended.
        order = real.sum(1).argsort(descending=True)
        state, states = self.decoder.start(view.topic[order]), []
        for step, width in zip(x[order].unbind(1), real.sum(0).tolist(), strict=True):
            state = self.decoder.step(step[:width], State(*(part[:width] for part in state)))
            states.append(nn.functional.pad(state.upper_h, (0, 0, 0, len(x) - width)))
        rates = [torch.zeros_like(sources[:, 0])]
        for step in sources.unbind(1)[1:]:
            rates.append(self.decoder.decayed(rates[-1], step))
        h = torch.stack(states, 1).index_select(0, order.argsort())
        q, copy_scores = self.decoder.attend(view, x, h, torch.stack(rates, 1))

        choices, words = self.choose(q[real], copy_scores[real]), targets[real]
        matches = (view.copies.unsqueeze(1) == targets.unsqueeze(2))[real]
        known = words < self.generated
        generated = choices.log_generate.gather(1, words.where(known, UNKNOWN).unsqueeze(1))
        generated = generated.squeeze(1).float().exp()
        copyable = matches.any(1) & self.config.copy  # only what cannot be copied is unknown
        by_operation = [generated * (known | ~copyable), (choices.copy * matches).sum(1)]
        return choices.operation * torch.stack(by_operation, 1)

    def begin(self, view: View, width: int) -> Progress:
        sentences, entries = view.copies.shape
        return Progress(
            view.copies.new_full((sentences, width), START),
            torch.zeros(sentences, width, entries, device=view.copies.device),
            self.decoder.start(view.topic.unsqueeze(1).expand(-1, width, -1)),
        )

    def advance(self, view: View, progress: Progress) -> tuple[Choices, Progress]:
        """Read each hypothesis's last word, and give the choices for its next one."""
        sources = (view.copies.unsqueeze(1) == progress.words.unsqueeze(2)).float()
        x = self.decoder.inputs(view, self.embed(progress.words), sources)
        state = self.decoder.step(x, progress.state)
        rates = self.decoder.decayed(progress.rates, sources)
        choices = self.choose(*self.decoder.attend(view, x, state.upper_h, rates))
        return choices, Progress(progress.words, rates, state)

    def word_probabilities(self, view: View, choices: Choices, words: int) -> Tensor:
        """Sum over the operations: [S, K, words]."""
        total = choices.log_generate.exp() * choices.operation[..., GENERATE, None]
        total = nn.functional.pad(total, (0, words - self.generated))
        ids = view.copies.clamp(min=PAD).unsqueeze(1).expand_as(choices.copy)
        return total.scatter_add_(2, ids, choices.copy * choices.operation[..., COPY, None])

    def embed(self, ids: Tensor) -> Tensor:
        known = ids.where(ids < len(self.words), UNKNOWN)
        return nn.functional.embedding(known, self.words) * math.sqrt(self.config.size)

    def choose(self, q: Tensor, copy_scores: Tensor) -> Choices:
        return self.decoder.choose(q, steadily(self.word_scores, q), copy_scores)

    def tied_scores(self, q: Tensor) -> Tensor:
        return nn.functional.linear(q, self.words[: self.generated], self.word_bias)
