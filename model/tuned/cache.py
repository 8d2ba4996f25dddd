"""The keys and values of the briefs that are being written, one row each."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import pad
from transformers import DynamicCache

from typegloss.model.tuned.prompt import TRUNK, UNSEEN

ROOM = 64  # further columns, each time that they run out


class Cache(DynamicCache):
    """It is written in place, so a pass copies nothing, and a row is reused as soon as it is free.

    `opening` holds each layer's keys and values of the tokens with which every row starts.
    """

    def __init__(self, rows: int, opening: Sequence[Tensor], device: torch.device) -> None:
        super().__init__()
        self.opened = opening[0].size(1) if opening else 0
        self.lengths: list[int] = []  # of the rows in use
        self.branches = torch.full((rows, self.opened), TRUNK, device=device)
        # By layer: [2, row, column, head, d]
        self.stores = {n: o.unsqueeze(1).repeat(1, rows, 1, 1, 1) for n, o in enumerate(opening)}

    def add_row(self) -> None:
        self.branches[len(self.lengths), self.opened :] = UNSEEN
        self.lengths.append(self.opened)

    def drop_row(self, row: int) -> None:
        """The last row takes its place."""
        length = self.lengths.pop()
        if row < (last := len(self.lengths)):
            self.lengths[row], self.branches[row] = length, self.branches[last]
            for store in self.stores.values():
                store[:, row, :length] = store[:, last, :length]

    def place(self, branches: Tensor) -> tuple[Tensor, Tensor]:
        """Put tokens [B, n] after those of the last B rows; give all branches, and the columns."""
        count, new = branches.shape
        self.rows = slice(len(self.lengths) - count, len(self.lengths))
        lengths = self.lengths[self.rows]
        self.end = max(lengths) + new
        if (lacking := self.end - self.branches.size(1)) > 0:
            self.branches = pad(self.branches, (0, lacking + ROOM), value=UNSEEN)
        columns = branches.new_tensor(lengths).unsqueeze(1) + torch.arange(new).to(branches)
        self.branches[self.rows].scatter_(1, columns, branches)
        starts = torch.arange(self.rows.start, self.rows.stop).to(branches) * self.branches.size(1)
        self.places = (starts.unsqueeze(1) + columns).flatten()
        self.lengths[self.rows] = (columns[:, 0] + (branches != UNSEEN).sum(1)).tolist()
        return self.branches[self.rows, : self.end], columns

    def forget(self, row: int, columns: slice) -> None:
        self.branches[row, columns] = UNSEEN

    def update(
        self, key_states: Tensor, value_states: Tensor, layer_idx: int, *args: Any, **kwargs: Any
    ) -> tuple[Tensor, Tensor]:
        new = torch.stack([key_states.transpose(1, 2), value_states.transpose(1, 2)]).flatten(1, 2)
        store = self.stores.get(layer_idx)
        if store is None or store.size(2) < self.branches.size(1):
            larger = new.new_zeros(2, *self.branches.shape, *new.shape[2:])
            if store is not None:
                larger[:, :, : store.size(2)] = store
            store = self.stores[layer_idx] = larger
        store.flatten(1, 2).index_copy_(1, self.places, new)
        keys, values = store[:, self.rows, : self.end].transpose(2, 3).unbind()
        return keys, values
