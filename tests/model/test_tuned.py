from dataclasses import replace
from threading import Event

import pytest
import torch
from briefs import brief, tiny_base

from typegloss.grammars.declaration import SUMMARY
from typegloss.grammars.typed_tree import NodeType
from typegloss.model import int8
from typegloss.model.brief import Example, Stopped
from typegloss.model.tuned.config import PROSE, SETS, Config
from typegloss.model.tuned.hasten import hasten
from typegloss.model.tuned.line import Line, copyable
from typegloss.model.tuned.prompt import HEAD, TAIL, prompt
from typegloss.train import tuned_recipe
from typegloss.train.corpus.samples import Sample
from typegloss.train.loop import Plan, fit

PRICE = brief("def get_price(item):\n    return item.unit_price\n")
CLEAR = brief("def clear():\n    cart.clear()\n")
LESSONS = [
    Sample("shop", b, dict(zip(b.slots, texts, strict=True)))
    for b, texts in [(PRICE, ["Get the price", "An item", "Its unit_price"]), (CLEAR, ["Empty it"])]
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tiny_base(tmp_path_factory.mktemp("base"))


@pytest.fixture
def writer(folder):
    """Trained by the first test that asks; the others resume from its last step."""
    writer = tuned_recipe.new_writer(folder, Config(shared=8, rank=2, layers=2))
    plan = Plan(steps=120, rate=1e-2, warmup=5)
    fit(tuned_recipe.task(writer, LESSONS, LESSONS), plan, folder / "run")
    return writer


def texts(writer, briefs):
    return [{slot: s.text for slot, s in found.items()} for found in writer.write(briefs, Event())]


def test_adapters_learn_each_slot_and_write_them_side_by_side(writer):
    assert texts(writer, [PRICE, CLEAR]) == [lesson.targets for lesson in LESSONS]


def test_a_slot_is_the_same_alone_and_with_right_or_wrong_drafts(writer):
    together = writer.write([PRICE, CLEAR], Event())[0][SUMMARY]
    alone = replace(PRICE, slots=[SUMMARY])
    for draft in ["Get the price", "Get the other thing", "Nothing alike"]:
        # So far from close that it is drafted from, but not shown.
        hinted = replace(alone, examples={SUMMARY: [Example(draft, "other", 0.0)]})
        found = writer.write([hinted], Event())[0][SUMMARY]
        assert found.text == together.text
        assert found.score == pytest.approx(together.score, abs=0.02)
        for ours, theirs in zip(found.pieces, together.pieces, strict=True):
            assert torch.tensor(ours.state) @ torch.tensor(theirs.state) > 0.99


@pytest.mark.skipif(not int8.is_available(torch.device("cpu")), reason="needs x86")
def test_quantised_it_writes_the_same(writer):
    hasten(writer.network)
    assert texts(writer, [PRICE, CLEAR]) == [lesson.targets for lesson in LESSONS]


def test_it_stops_when_asked(writer):
    stop = Event()
    stop.set()
    with pytest.raises(Stopped):
        writer.write([PRICE], stop)


def test_code_tokens_select_the_set_of_their_node_type(writer):
    tokenizer = writer.network.tokenizer
    trunk, cues = prompt(PRICE, tokenizer)
    named = [token.id for token in trunk if token.set == SETS[NodeType.NAME]]
    assert tokenizer.decode(named) == " get_price"
    assert {token.set for cue in cues for token in cue} == {PROSE}


def test_a_long_function_keeps_its_start_and_its_end(writer):
    long = brief("def get_price():\n" + "    step()\n" * 5000 + "    return item\n")
    trunk, _ = prompt(long, writer.network.tokenizer)
    assert len(trunk) < HEAD + TAIL + 30
    assert writer.network.tokenizer.decode([token.id for token in trunk]).endswith("return item")


@pytest.mark.parametrize(
    ("text", "allowed"),
    [
        (" Its unit_pr", True),
        (" Its unit_price, or", True),
        (" Its unit_pr or", False),
        (" Its list_", False),
        (" Its unitPrice", False),
        (" Any ordinary words", True),
    ],
)
def test_only_identifiers_of_the_declaration_may_be_spelled(writer, text, allowed):
    tokenizer = writer.network.tokenizer
    line = Line(PRICE, SUMMARY, prompt(PRICE, tokenizer).branches[0], copyable(PRICE), tokenizer)
    assert line.allows(text) == allowed


def test_briefs_that_take_over_the_rows_of_others_are_written_the_same(writer):
    briefs = [PRICE, CLEAR, CLEAR, replace(PRICE, slots=[SUMMARY])] * 6
    assert texts(writer, briefs) == [texts(writer, [each])[0] for each in briefs]
