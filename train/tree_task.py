"""Training the tree network, by likelihood and by reinforcement."""

import random
from collections.abc import Callable, Sequence
from functools import cache

from torch import Tensor

from typegloss.model.tree.arrays import Arrays
from typegloss.model.tree.batch import collate
from typegloss.model.tree.network import Network
from typegloss.train.loop import Task
from typegloss.train.reinforce import Reward, policy_loss

LIKELIHOOD_SHARE = 0.3  # of the loss, under reinforcement
POOL = 8  # batches that are drawn together and then sorted by size


def tree_task(
    network: Network,
    arrays: Callable[[int], Arrays],
    sizes: Sequence[int],
    score: Callable[[], float],
    batch_size: int = 64,
    reward: Reward | None = None,
    seed: int = 0,
) -> Task[list[int]]:
    """`arrays` numbers the sample at an index, once; `sizes` say roughly how large each is."""
    numbered = cache(arrays)

    def loss(indices: list[int]) -> Tensor:
        items = [numbered(index) for index in indices]
        batch = collate(items, network.words.device)
        view = network.view(batch)
        likelihood = -(network.force(view, batch.targets).sum(1) + 1e-9).log().mean()
        if reward is None:
            return likelihood
        policy = policy_loss(network, view, items, reward)
        return LIKELIHOOD_SHARE * likelihood + (1 - LIKELIHOOD_SHARE) * policy

    return Task(
        network, lambda epoch: like_sized(sizes, batch_size, f"{seed} {epoch}"), loss, score
    )


def like_sized(sizes: Sequence[int], batch_size: int, seed: str) -> list[list[int]]:
    """Shuffle the indices into batches that need little padding."""
    chance = random.Random(seed)
    order = chance.sample(range(len(sizes)), len(sizes))
    batches = []
    for start in range(0, len(order), POOL * batch_size):
        pool = sorted(order[start : start + POOL * batch_size], key=sizes.__getitem__)
        drawn = [pool[first : first + batch_size] for first in range(0, len(pool), batch_size)]
        batches += chance.sample(drawn, len(drawn))
    return batches
