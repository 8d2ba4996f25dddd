"""Parameter sets selected by node type, as both writers use them."""

import torch
from torch import Tensor, nn


class LowRankSets(nn.Module):
    """A low-rank map with `shared` ranks for every input, and `rank` more for each type."""

    owner: Tensor

    def __init__(self, inputs: int, outputs: int, types: int, rank: int, shared: int = 0) -> None:
        super().__init__()
        self.shared = shared
        self.down = nn.Linear(inputs, shared + types * rank, bias=False)
        self.up = nn.Linear(shared + types * rank, outputs, bias=False)
        nn.init.zeros_(self.up.weight)
        owner = torch.cat([torch.full([shared], -1), torch.arange(types).repeat_interleave(rank)])
        self.register_buffer("owner", owner, persistent=False)

    def forward(self, x: Tensor, types: Tensor) -> Tensor:
        """[..., inputs], [...] -> [..., outputs]. A negative type selects no set of its own."""
        selected = (self.owner == types.unsqueeze(-1)) | (self.owner < 0)
        return self.up.forward(self.down(x) * selected)

    def pop_shared(self) -> tuple[Tensor, Tensor]:
        """Remove the shared ranks, and give their up and down matrices."""
        up, down, count = self.up.weight.data, self.down.weight.data, self.shared
        self.up.weight.data, self.down.weight.data = up[:, count:].clone(), down[count:].clone()
        self.owner, self.shared = self.owner[count:], 0
        return up[:, :count], down[:count]
