"""The `tuned` writer."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from threading import Event
from typing import Any

import torch

from typegloss.grammars.declaration import Slot
from typegloss.model.brief import Brief, Sentence, in_batches
from typegloss.model.store import read_weights
from typegloss.model.tuned.config import Config
from typegloss.model.tuned.hasten import hasten
from typegloss.model.tuned.network import Network
from typegloss.model.tuned.search import search


class TunedWriter:
    name = "tuned"

    def __init__(self, network: Network) -> None:
        self.network = network

    @classmethod
    def load(
        cls, folder: Path, settings: Mapping[str, Any], device: torch.device, base: Path
    ) -> "TunedWriter":
        network = Network(base, Config(**settings["config"]), device)
        stored = read_weights(folder)
        for name, weight in network.adapters().items():
            weight.data.copy_(stored[name])
        return cls(network.eval())

    def hasten(self) -> None:
        hasten(self.network)

    def settings(self) -> dict[str, Any]:
        return {"config": asdict(self.network.config)}

    @torch.inference_mode()
    def write(self, briefs: Sequence[Brief], stop: Event) -> list[dict[Slot, Sentence]]:
        return in_batches(briefs, len(briefs) or 1, lambda some: search(self.network, some, stop))
