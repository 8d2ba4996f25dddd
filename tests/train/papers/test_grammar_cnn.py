import ast

import pytest
import torch
from toy_data import new_word, predict, reproduce, write_splits

from typegloss.train.papers.grammar_cnn import search
from typegloss.train.papers.grammar_cnn.grammar import Grammar, Pair, derived, expansions
from typegloss.train.papers.grammar_cnn.method import SYNTAXES, in_order, lesson_of, write_code
from typegloss.train.papers.grammar_cnn.network import GrammarCnn, Settings, batched

SAMPLES = {
    "atis": (
        "cheap train to ci0",
        "( argmin $0 ( and ( train $0 ) ( or ( to $0 ci0 ) ( not ( late $0 ) ) ) ) ( cost $0 ) )",
    ),
    "jobs": (
        "work outside locid0",
        r"job ( ANS ) , \+ ( loc ( ANS , locid0 ) ; pay ( ANS , 0 ) , \+ fun ( ANS ) )",
    ),
    "hearthstone": (
        "Mole's Hill NAME_END 3 ATK_END",
        "class MolesHill(Card):\n\n    def use(self, n=3):\n        if not n:\n"
        '            return\n        self.hit("Mole\'s Hill", -1, [f(), None], by=lambda m: m.x)',
    ),
}


def untrained(name, seed=0):
    torch.manual_seed(seed)
    syntax, (text, code) = SYNTAXES[name], SAMPLES[name]
    pair = Pair(syntax.words(text), syntax.parse(code))
    grammar = Grammar.induced([pair], syntax)
    return GrammarCnn(Settings(name, pair.words, grammar, size=16)).eval(), pair


def card(name, power, heals):
    call = "heal" if heals else "hurt"
    return {
        "text": f"{name} NAME_END {call} by {power}",
        "code": f"class {name.replace(' ', '')}(Card):\n    effect = {call}({power}, {name!r})",
    }


@pytest.mark.parametrize("name", SAMPLES)
def test_code_survives_the_trip_through_rules(name):
    syntax, code = SYNTAXES[name], SAMPLES[name][1]
    rules = (expansion.rule for expansion in expansions(syntax.parse(code)))
    assert syntax.render(derived(rules)) == code


@pytest.mark.parametrize("name", ["atis", "jobs"])
@pytest.mark.parametrize("code", ["", "( f a", "f ( a ) )", "f ( a , ) g"])
def test_a_broken_form_does_not_parse(name, code):
    with pytest.raises(SyntaxError):
        SYNTAXES[name].parse(code)


def test_only_the_operands_of_connectives_are_unordered():
    def normal(code):
        return in_order(SYNTAXES["atis"].parse(code))

    assert normal("( and ( f a ) ( g b ) )") == normal("( and ( g b ) ( f a ) )")
    assert normal("( < a b )") != normal("( < b a )")


@pytest.mark.parametrize("name", SAMPLES)
def test_one_pass_scores_each_step_as_the_search_does(name):
    network, pair = untrained(name)
    torch.nn.init.normal_(network.use_bias)
    inputs = batched([lesson_of(network, pair).inputs])
    description = network.read(inputs.words)
    state = search.Hypothesis.empty(pair.words)
    steps = zip(network(inputs, description)[0], expansions(pair.tree), strict=True)
    for at_once, (nonterminal, rule, _) in steps:
        so_far = batched([network.number(pair.words, state.first_uses, state.derivation)])
        stepwise = network(so_far, description, start=-1)[0, 0]
        torch.testing.assert_close(stepwise.exp(), at_once.exp())
        state = state.after(rule, search.sources(nonterminal, rule, pair.words, SYNTAXES[name]))
    assert state.derivation.whole


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("most_steps", [3, 30])
def test_even_an_untrained_network_writes_code_that_parses(name, most_steps, monkeypatch):
    monkeypatch.setattr(search, "MOST_STEPS", most_steps)
    for seed in range(3):
        code = write_code([untrained(name, seed)[0]], SAMPLES[name][0])
        assert SYNTAXES[name].parse(code).label


def test_the_search_charges_for_a_placeholder_that_is_left_out_or_made_up():
    syntax = SYNTAXES["jobs"]

    def charges(text, code):
        words, found = syntax.words(text), 0
        state = search.Hypothesis.empty(words)
        for nonterminal, rule, _ in expansions(syntax.parse(code)):
            state = state.after(rule, search.sources(nonterminal, rule, words, syntax))
            found += search.mismatches(state, syntax, words)
        return found

    code = "job ( ANS ) , loc ( ANS , locid0 )"
    assert charges("work in locid0", code) == 0
    assert charges("work in locid0 or locid1", code) == 1
    assert charges("any work", code) == 1


@pytest.mark.parametrize("members", [1, 2])
def test_learns_to_choose_rules_and_copy_names_that_it_never_saw(tmp_path, members):
    def row(chance):
        return card(new_word(chance).title(), chance.randrange(1000), chance.random() < 0.5)

    write_splits(tmp_path, row, train=100, test=10)
    options = "--steps", "150", "--set", "size=32", "--set", "blocks=1", "--set", "dropout=0"
    figures = reproduce(
        tmp_path, "grammar-cnn", "hearthstone", *options, f"--set=members={members}"
    )
    assert (figures["accuracy"], figures["bleu"], figures["parses"]) == (100, 100, 100)
    new = card("Tin Owl", 4321, heals=True)
    assert predict(tmp_path, new["text"]) == ast.unparse(ast.parse(new["code"]))
