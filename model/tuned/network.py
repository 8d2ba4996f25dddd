"""The pretrained base with its typed adapters."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import AttentionInterface, LlamaModel
from transformers.utils import logging

from typegloss.model.device import has_fast_bfloat16
from typegloss.model.low_rank import LowRankSets
from typegloss.model.tuned.cache import Cache
from typegloss.model.tuned.config import PROSE, SET_COUNT, Config
from typegloss.model.tuned.prompt import TRUNK, UNSEEN, Token

PADDING = Token(0, PROSE, UNSEEN, 0)
PROBED = 5 / 8  # of the way up, the states tell best whether a sentence is true


def grouped_attention(
    module: nn.Module, query: Tensor, key: Tensor, value: Tensor, mask: Tensor, **_: Any
) -> tuple[Tensor, None]:
    """Given a mask, the default would copy the whole cache for each group of heads."""
    if torch.is_grad_enabled() and query.is_cpu:  # the fused kernel is slow there in bfloat16
        scores = (query * query.size(-1) ** -0.5).reshape(*key.shape[:2], -1, key.size(-1)) @ key.mT
        weights = scores.view(*query.shape[:3], -1).masked_fill(~mask, -torch.inf).softmax(-1)
        return (weights.view_as(scores) @ value).view(query.shape).transpose(1, 2), None
    found = nn.functional.scaled_dot_product_attention(query, key, value, mask, enable_gqa=True)
    return found.transpose(1, 2), None


AttentionInterface.register("grouped", grouped_attention)


class Selection:
    """The adapter set of each token in the current pass, which transformers cannot hand down."""

    sets: Tensor
    has_code: bool


class Adapted(nn.Module):
    def __init__(self, base: nn.Linear, config: Config, selection: Selection) -> None:
        super().__init__()
        self.base, self.selection = base, selection
        self.adapter = LowRankSets(
            base.in_features, base.out_features, SET_COUNT, config.rank, config.shared
        )

    def forward(self, x: Tensor) -> Tensor:
        y = self.base.forward(x)
        if not self.adapter.shared and not self.selection.has_code:
            return y
        with torch.autocast(x.device.type, torch.bfloat16, enabled=x.dtype == torch.bfloat16):
            return y + self.adapter.forward(x, self.selection.sets)

    def merge(self) -> Tensor:
        """Give the base's weights plus the shared ranks, which leave the adapter."""
        up, down = self.adapter.pop_shared()
        return self.base.weight.float().addmm_(up, down)


class Network(nn.Module):
    probed: Tensor  # [B, n, d]: one layer's output in the last pass

    def __init__(self, base: Path, config: Config, device: torch.device) -> None:
        super().__init__()
        logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        self.config, self.device, self.selection = config, device, Selection()
        dtype = torch.bfloat16 if has_fast_bfloat16(device) else torch.float32
        self.tokenizer = Tokenizer.from_file(str(base / "tokenizer.json"))
        self.tokenizer.encode_special_tokens = True  # in code, "<|endoftext|>" is only text
        self.base: Any = LlamaModel.from_pretrained(
            base, dtype=dtype, attn_implementation="grouped", local_files_only=True
        )
        self.base.requires_grad_(False)
        for parent, name, linear in list(children(self.base.layers[-config.layers :], nn.Linear)):
            setattr(parent, name, Adapted(linear, config, self.selection))
        self.head: nn.Module = nn.Linear(1, 1, bias=False)
        self.head.weight = self.base.embed_tokens.weight
        self.opening: list[Tensor] = []  # the first token's keys and values by layer, if kept
        layer = self.base.layers[int(PROBED * len(self.base.layers)) - 1]
        layer.register_forward_hook(lambda module, inputs, output: setattr(self, "probed", output))
        self.to(device)

    def forward(self, tokens: Tensor, cache: Cache | None = None) -> Tensor:
        """[B, n, 4] -> [B, n, d], after the tokens in the cache's last B rows."""
        ids, self.selection.sets, own, positions = tokens.unbind(-1)
        self.selection.has_code = bool((self.selection.sets != PROSE).any())
        branches, columns = (own, torch.arange(own.size(1))) if cache is None else cache.place(own)
        earlier = torch.arange(branches.size(1)).to(own) <= columns.to(own).unsqueeze(-1)
        visible = (branches == TRUNK).unsqueeze(1) | (branches.unsqueeze(1) == own.unsqueeze(2))
        mask = (visible & earlier).unsqueeze(1)
        hidden: Tensor = self.base(ids, mask, positions, cache, use_cache=False).last_hidden_state
        return hidden

    def logits(self, hidden: Tensor) -> Tensor:
        return torch.as_tensor(self.head(hidden)).float()

    def table(self, rows: Sequence[Sequence[Token]]) -> Tensor:
        width = max(map(len, rows))
        padded = [[*row, *[PADDING] * (width - len(row))] for row in rows]
        return torch.tensor(padded, device=self.device)

    def adapters(self) -> dict[str, Tensor]:
        return {name: weight for name, weight in self.named_parameters() if ".adapter." in name}


def children(root: nn.Module, kind: type[nn.Module]) -> Iterator[tuple[nn.Module, str, Any]]:
    """Yield each module of a kind below `root`, with its parent and its name there."""
    for parent in root.modules():
        for name, child in parent.named_children():
            if isinstance(child, kind):
                yield parent, name, child
