import random
from dataclasses import replace
from threading import Event

import pytest
import torch

from typegloss.model.brief import Stopped
from typegloss.model.tree.arrays import Numberer
from typegloss.model.tree.batch import collate
from typegloss.model.tree.config import Config
from typegloss.model.tree.network import Network
from typegloss.model.tree.outline import Outline, Query, Twig
from typegloss.model.tree.search import search
from typegloss.model.tree.vocabulary import END, RESERVED, Vocabulary

CPU = torch.device("cpu")
WORDS = ["red", "green", "blue", "box", "the"]
TINY = Config(size=16, heads=2, dropout=0, types=3, copyable=(1,), longest=6)
FORMS = {
    "product": TINY,
    "paper": replace(TINY, rank=None, arity=3, statements=False, heads=1),
    "plain": replace(TINY, typed=False, highway=False, mask=False, decay=0),
    "no copying": replace(TINY, copy=False),
}


def network_of(config):
    torch.manual_seed(0)
    network = Network(config, Vocabulary([*RESERVED, *WORDS])).eval()
    for name, weight in network.named_parameters():
        if name.endswith("up.weight"):
            torch.nn.init.normal_(weight)
    return network


def random_twig(chance, depth=3):
    if depth == 0 or chance.random() < 0.25:
        return Twig(chance.randrange(3), chance.choices([*WORDS, "rare"], k=chance.randint(1, 3)))
    children = [random_twig(chance, depth - 1) for _ in range(chance.randint(1, 4))]
    return Twig(chance.randrange(3), children=children)


def random_outline(seed):
    chance = random.Random(seed)
    queries = [Query(1, "", [(3, ["the", "odd", "box"])]), Query()]
    return Outline([random_twig(chance) for _ in range(chance.randint(1, 3))], queries)


def batch_of(network, outlines, target=()):
    items = [
        Numberer(network.vocabulary, network.config).number(o, [target] * len(o.queries))
        for o in outlines
    ]
    return collate(items, CPU)


@pytest.mark.parametrize("form", ["product", "paper"])
@pytest.mark.parametrize("seed", range(3))
def test_the_batched_tree_lstm_follows_its_equations_node_by_node(form, seed):
    network = network_of(FORMS[form])
    tree, d, arity = network.encoder.tree, TINY.size, FORMS[form].arity
    inputs, outline = torch.randn(3, d), random_outline(seed)

    def by_hand(twig):
        gates = own = tree.w(inputs[[twig.type]], torch.tensor([twig.type]))[0]
        below = [by_hand(child) for child in twig.children]
        messages = [
            tree.u(h[None], torch.tensor([child.type]))[0]
            for child, (h, _) in zip(twig.children, below, strict=True)
        ]
        gates = gates + sum(messages)
        c = gates[:d].sigmoid() * gates[2 * d : 3 * d].tanh()
        for k, (message, (_, child_c)) in enumerate(zip(messages, below, strict=True)):
            forget = gates.view(-1, d)[3 + min(k, arity - 1)] if arity else (own + message)[3 * d :]
            c = c + forget.sigmoid() * child_c
        return gates[d : 2 * d].sigmoid() * c.tanh(), c

    batch = batch_of(network, [outline])
    expected = torch.stack([by_hand(twig)[0] for twig in outline.statements])
    torch.testing.assert_close(tree(inputs[batch.types], batch)[batch.roots], expected)


@pytest.mark.parametrize("form", FORMS)
def test_a_sentence_does_not_depend_on_the_rest_of_its_batch(form):
    network, outlines = network_of(FORMS[form]), [random_outline(seed) for seed in range(4)]

    def likelihoods(some):
        batch = batch_of(network, some, ["the", "rare", "box"])
        return network.force(network.view(batch), batch.targets)

    alone = torch.cat([likelihoods([outline]) for outline in outlines])
    torch.testing.assert_close(likelihoods(outlines), alone)


@pytest.mark.parametrize("form", FORMS)
@torch.no_grad()
def test_search_scores_its_sentence_as_training_does(form):
    network = network_of(FORMS[form])
    view = network.view(batch_of(network, [random_outline(seed) for seed in range(3)]))
    for row, (words, totals) in enumerate(search(network, view, Event())):
        forced = network.force(view.rows(torch.tensor([row])), torch.tensor([[*words, END]]))
        assert float(forced.sum(1).log().sum()) == pytest.approx(totals[-1][1], abs=1e-3)


@pytest.mark.parametrize(("mask", "expected"), [(True, [False, True]), (False, [True, True])])
def test_the_mask_lets_only_some_types_be_copied(mask, expected):
    network = network_of(replace(TINY, mask=mask))
    outline = Outline([Twig(0, children=[Twig(0, ["red"]), Twig(1, ["blue"])])])
    view = network.view(batch_of(network, [outline]))
    choices, _ = network.advance(view, network.begin(view, 1))
    assert (choices.copy[0, 0, :2] > 0).tolist() == expected


def test_decay_damps_what_was_just_copied():
    outline = Outline([Twig(0, children=[Twig(1, ["red"]), Twig(1, ["blue"])])])

    def odds_of_repeating(decay):
        network = network_of(replace(TINY, decay=decay))
        view = network.view(batch_of(network, [outline]))
        progress = network.begin(view, 1)._replace(words=view.copies[:, :1])
        copy = network.advance(view, progress)[0].copy[0, 0].detach()
        return float(copy[0] / copy[1])

    assert odds_of_repeating(0.8) == pytest.approx(0.2 * odds_of_repeating(0), rel=1e-4)


def test_search_stops_when_asked():
    network, stop = network_of(TINY), Event()
    stop.set()
    with pytest.raises(Stopped):
        search(network, network.view(batch_of(network, [random_outline(0)])), stop)
