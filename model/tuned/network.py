"""The pretrained base with its typed adapters."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import Cache, LlamaModel
from transformers.utils import logging

from typegloss.model.device import has_fast_bfloat16
from typegloss.model.low_rank import LowRankSets
from typegloss.model.tuned.config import PROSE, SET_COUNT, Config
from typegloss.model.tuned.prompt import TRUNK, UNSEEN, Token

PADDING = Token(0, PROSE, UNSEEN, 0)


class Selection:
    """The adapter set of each token in the current pass, which transformers cannot hand down."""

    sets: Tensor


class Adapted(nn.Module):
    def __init__(self, base: nn.Linear, config: Config, selection: Selection) -> None:
        super().__init__()
        self.base, self.selection = base, selection
        self.adapter = LowRankSets(
            base.in_features, base.out_features, SET_COUNT, config.rank, config.shared
        )

    def forward(self, x: Tensor) -> Tensor:
        with torch.autocast(x.device.type, torch.bfloat16, enabled=x.dtype == torch.bfloat16):
            return self.base.forward(x) + self.adapter.forward(x, self.selection.sets)


class Network(nn.Module):
    def __init__(self, base: Path, config: Config, device: torch.device) -> None:
        super().__init__()
        logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        self.config, self.device, self.selection = config, device, Selection()
        self.dtype = torch.bfloat16 if has_fast_bfloat16(device) else torch.float32
        self.tokenizer = Tokenizer.from_file(str(base / "tokenizer.json"))
        self.tokenizer.encode_special_tokens = True  # in code, "<|endoftext|>" is only text
        self.base: Any = LlamaModel.from_pretrained(base, dtype=self.dtype, local_files_only=True)
        self.base.requires_grad_(False)
        for parent, name, linear in list(children(self.base.layers[-config.layers :], nn.Linear)):
            setattr(parent, name, Adapted(linear, config, self.selection))
        self.to(device)

    def forward(self, tokens: Tensor, branches: Tensor, cache: Cache | None = None) -> Tensor:
        """[B, n, 4] -> [B, n, d], where `branches` [B, m] covers the cached tokens, then these."""
        ids, self.selection.sets, own, positions = tokens.unbind(-1)
        new, total = ids.size(1), branches.size(1)
        earlier = torch.ones(new, total, dtype=torch.bool, device=ids.device).tril(total - new)
        visible = (branches == TRUNK).unsqueeze(1) | (branches.unsqueeze(1) == own.unsqueeze(2))
        mask = (visible & earlier).unsqueeze(1)
        hidden: Tensor = self.base(ids, mask, positions, cache, use_cache=False).last_hidden_state
        return hidden

    def logits(self, hidden: Tensor) -> Tensor:
        return nn.functional.linear(hidden, self.base.embed_tokens.weight).float()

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
