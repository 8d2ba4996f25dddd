"""Linear maps in 8-bit integers on x86 processors, which halve the time and the memory."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

ZERO = 128  # of the unsigned inputs


def is_available(device: torch.device) -> bool:
    return device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx2"))


class Int8Linear(nn.Module):
    """Weights have a scale for each output, and inputs one for each token.

    `spread` is the usual size of each input. Its square root moves from the inputs to the
    weights, so that a few large channels do not drown the others.
    """

    def __init__(self, weight: Tensor, spread: Tensor, bias: Tensor | None = None) -> None:
        super().__init__()
        self.bias = None if bias is None else bias.detach()
        # Without VNNI, pairs of products are summed in 16 bits, which 8-bit weights overflow.
        has = torch.cpu.get_capabilities()
        levels = 127 if has.get("avx512_vnni") or has.get("avx_vnni") else 63
        self.smoothing = spread.clamp(min=1e-4).rsqrt()
        rows, scales, sums = [], [], []
        for block in torch.split(weight, 512):  # small enough to stay in the processor's cache
            block = block / self.smoothing
            scales.append(block.abs().amax(1).clamp(min=1e-12) / levels)
            rows.append(block.div_(scales[-1].unsqueeze(1)).round_().to(torch.int8))
            sums.append(block.sum(1))
        self.packed = torch.ops.onednn.qlinear_prepack(torch.cat(rows), None)
        self.scales, self.zeros = torch.cat(scales), torch.zeros(len(weight), dtype=torch.long)
        # Given the inputs' zero, the kernel would work this out at every call.
        self.offsets = torch.cat(sums) * self.scales * (-ZERO / 127)
        self.middle = torch.tensor(ZERO + 0.5)  # the half makes truncation round

    def forward(self, x: Tensor) -> Tensor:
        x = x * self.smoothing
        top = x.abs().amax(-1, keepdim=True).add_(1e-12)
        steps = torch.addcdiv(self.middle, x, top, value=127).to(torch.uint8)
        weights = self.packed, self.scales, self.zeros
        y: Tensor = torch.ops.onednn.qlinear_pointwise.default(
            steps, 1 / 127, 0, *weights, self.offsets, 1.0, 0, torch.float32, "none", [], ""
        )
        return y.mul_(top) if self.bias is None else torch.addcmul(self.bias, y, top)


class Share(nn.Module):
    """One of several maps of the same input, which the first computes for all in one product."""

    def __init__(
        self, joint: Int8Linear, sizes: Sequence[int], index: int, left: list[Tensor]
    ) -> None:
        super().__init__()
        self.joint, self.sizes, self.index, self.left = joint, sizes, index, left

    def forward(self, x: Tensor) -> Tensor:
        if self.index == 0:
            self.left[:] = self.joint.forward(x).split_with_sizes(self.sizes, -1)
        return self.left.pop(0)


def quantised(weights: Sequence[Tensor], spread: Tensor) -> list[nn.Module]:
    """Replace maps that are always applied to one input, in this order."""
    if len(weights) == 1:
        return [Int8Linear(weights[0], spread)]
    joint, sizes = Int8Linear(torch.cat(list(weights)), spread), [len(w) for w in weights]
    left: list[Tensor] = []
    return [Share(joint, sizes, index, left) for index in range(len(weights))]
