"""CCG-TG's two-level reinforcement learning: sample an operation, then a word."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor

from typegloss.model.tree.arrays import Arrays
from typegloss.model.tree.decoder import COPY, View
from typegloss.model.tree.network import Network
from typegloss.model.tree.vocabulary import END, PAD

Reward = Callable[[Sequence[str], Sequence[str]], float]  # of words against the author's, 0 to 1

SAMPLES = 2  # of each sentence; each is judged against the mean of the others
SCALE = 4.0  # brings the rewards' differences near to 1


def policy_loss(network: Network, view: View, items: Sequence[Arrays], reward: Reward) -> Tensor:
    """Step m earns R(y_1..m) - R(y_1..m-1), so its undiscounted return is R(y) - R(y_1..m-1).

    The last term does not depend on the step's action and goes into the baseline, which leaves the
    whole sentence's reward against that of the other samples.
    """
    words, operations = sample(network, view)  # [S * SAMPLES, T]
    spell = network.vocabulary.spell
    wanted = [(item, target) for item in items for target in item.targets for _ in range(SAMPLES)]
    earned = [
        reward(spell(row, item.extra), spell(target.tolist(), item.extra))
        for row, (item, target) in zip(words.tolist(), wanted, strict=True)
    ]
    rewards = torch.tensor(earned, device=words.device).view(-1, SAMPLES)
    advantages = (rewards - rewards.mean(1, keepdim=True)) * SCALE * SAMPLES / (SAMPLES - 1)
    real = words != PAD
    rows = torch.arange(len(view.topic), device=words.device).repeat_interleave(SAMPLES)
    taken = network.force(view.rows(rows), words).gather(1, operations[real].unsqueeze(1))
    weights = advantages.view(-1, 1).expand_as(words)[real]
    return -(weights * (taken.squeeze(1) + 1e-9).log()).mean()


@torch.no_grad()
def sample(network: Network, view: View) -> tuple[Tensor, Tensor]:
    progress = network.begin(view, SAMPLES)
    ended = torch.zeros_like(progress.words, dtype=torch.bool)
    words: list[Tensor] = []
    operations = []
    while len(words) < network.config.longest and not ended.all():
        choices, progress = network.advance(view, progress)
        operation = gumbel_max(choices.operation)
        copied = view.copies.gather(1, gumbel_max(choices.copy))
        word = copied.where(operation == COPY, gumbel_max(choices.log_generate.float().exp()))
        word = word.masked_fill(word <= PAD, END).masked_fill(ended, PAD)
        ended |= word == END
        progress = progress._replace(words=word)
        words.append(word)
        operations.append(operation)
    return torch.stack(words, 2).flatten(0, 1), torch.stack(operations, 2).flatten(0, 1)


def gumbel_max(probabilities: Tensor) -> Tensor:
    """The argmax of log p - log(-log u), computed as that of p / -log u."""
    return (probabilities / -torch.rand_like(probabilities).log()).argmax(-1)
