"""Matrix products in few shapes.

The CPU compiles a bfloat16 kernel for each new shape, and in training that would take longer than
the products themselves. So rows are padded to one of four counts in each octave.
"""

from collections.abc import Callable

import torch
from torch import Tensor, nn


def steadily(product: Callable[[Tensor], Tensor], x: Tensor) -> Tensor:
    """Apply `product` to the rows of `x` [..., rows, inputs]."""
    if not torch.is_autocast_enabled("cpu"):
        return product(x)
    rows = x.size(-2)
    spare = -rows % max(8, 1 << max(rows.bit_length() - 3, 0))
    padded = torch.cat([x.bfloat16(), x.new_zeros(*x.shape[:-2], spare, x.size(-1)).bfloat16()], -2)
    return product(padded).split_with_sizes([rows, spare], -2)[0]


class Linear(nn.Linear):
    def forward(self, input: Tensor) -> Tensor:
        if not self.training:
            return super().forward(input)
        return steadily(super().forward, input.flatten(0, -2)).view(*input.shape[:-1], -1)
