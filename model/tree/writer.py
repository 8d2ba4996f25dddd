"""The `tree` writer, and how its network is stored."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from itertools import islice, pairwise
from pathlib import Path
from threading import Event
from typing import Any

import torch
from torch import nn

from typegloss.grammars.declaration import Slot
from typegloss.model import int8
from typegloss.model.brief import Brief, Piece, Sentence, in_batches
from typegloss.model.english import with_right_articles
from typegloss.model.store import read_weights
from typegloss.model.tree.arrays import Arrays, Numberer
from typegloss.model.tree.batch import collate
from typegloss.model.tree.config import Config
from typegloss.model.tree.network import Network
from typegloss.model.tree.outline import outline
from typegloss.model.tree.search import Hypothesis, search
from typegloss.model.tree.vocabulary import Vocabulary, spaced

BATCH = 16


class TreeWriter:
    name = "tree"

    def __init__(self, network: Network) -> None:
        self.network = network

    @classmethod
    def load(cls, folder: Path, settings: Mapping[str, Any], device: torch.device) -> "TreeWriter":
        network = Network(Config(**settings["config"]), Vocabulary(settings["vocabulary"]))
        network.load_state_dict(read_weights(folder))
        return cls(network.to(device).eval())

    @torch.no_grad()
    def hasten(self) -> None:
        """Quantise the maps that run at every step, where the processor gains."""
        network = self.network
        if not int8.is_available(network.words.device):
            return
        for name, old in list(network.decoder.named_modules()):
            if isinstance(old, nn.Linear) and old.out_features >= network.config.size:
                faster = int8.Int8Linear(old.weight, torch.ones(old.in_features), old.bias)
                network.decoder.set_submodule(name, faster)
        words = network.words[: network.generated]
        network.word_scores = int8.Int8Linear(words, torch.ones(words.size(1)), network.word_bias)

    def settings(self) -> dict[str, Any]:
        network = self.network
        return {"config": asdict(network.config), "vocabulary": network.vocabulary.spellings}

    def write(self, briefs: Sequence[Brief], stop: Event) -> list[dict[Slot, Sentence]]:
        def write_batch(some: list[Brief]) -> list[list[Sentence]]:
            vocabulary, config = self.network.vocabulary, self.network.config
            items = [Numberer(vocabulary, config).number(outline(brief)) for brief in some]
            return [
                [sentence_of(hypothesis, vocabulary, item) for hypothesis in hypotheses]
                for item, hypotheses in zip(items, self.decode(items, stop), strict=True)
            ]

        return in_batches(briefs, BATCH, write_batch)

    @torch.inference_mode()
    def decode(self, items: Sequence[Arrays], stop: Event) -> list[list[Hypothesis]]:
        """Give the best hypothesis for each query."""
        network = self.network
        found = iter(search(network, network.view(collate(items, network.words.device)), stop))
        return [list(islice(found, len(item.queries))) for item in items]


def sentence_of(hypothesis: Hypothesis, vocabulary: Vocabulary, item: Arrays) -> Sentence:
    words = spaced(with_right_articles(vocabulary.spell(hypothesis.words, item.extra)))
    steps = zip(words, pairwise(hypothesis.totals), strict=False)
    return Sentence([Piece(word, now - then, end - now) for word, ((then, _), (now, end)) in steps])
