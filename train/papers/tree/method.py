"""Train and score the tree network on WikiSQL, ATIS and CoNaLa."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from statistics import fmean
from threading import Event
from types import SimpleNamespace
from typing import NamedTuple

from rouge_score.rouge_scorer import RougeScorer
from sacrebleu.metrics.bleu import BLEU

from typegloss.model.sentences import overlap
from typegloss.model.store import Header, read_header, read_weights, write_model
from typegloss.model.tree.arrays import Arrays, Numberer
from typegloss.model.tree.network import Network
from typegloss.model.tree.outline import Outline, Twig, words_of
from typegloss.model.tree.vocabulary import RESERVED, Vocabulary
from typegloss.model.tree.writer import TreeWriter
from typegloss.train.loop import fit
from typegloss.train.papers import vocabulary
from typegloss.train.papers.experiment import BadInput, Experiment, Figures, Row, chunks
from typegloss.train.papers.tree.configurations import Recipe, recipe_of
from typegloss.train.papers.tree.twigs import READERS
from typegloss.train.reinforce import Reward
from typegloss.train.tree_task import tree_task

LAST_SHARE = 0.1  # of the steps: those that reinforcement learning takes
DEVELOPMENT_ROWS = 1000
LENGTH_PENALTIES = (0.7, 1.0, 1.4)
SMOOTHED_BLEU = BLEU(tokenize="none", smooth_method="add-k", effective_order=True)


class Pair(NamedTuple):
    twig: Twig
    words: list[str]


def reproduce(experiment: Experiment) -> Figures:
    network, best = trained(experiment)
    settings = {
        "data_set": experiment.data_set,
        "recipe": asdict(network.config),
        "words": network.vocabulary.spellings,
    }
    write_model(experiment.out, Header(experiment.method, settings), network.state_dict())
    test = read(experiment, experiment.rows("test"))
    said = describe(network, [pair.twig for pair in test])
    return {
        "bleu": bleu(said, test),
        **rouge(said, test),
        "masked": masked_share(recipe_of(experiment), test),
        "development": best,
    }


def trained(experiment: Experiment) -> tuple[Network, float]:
    """Give the network with its development score."""
    recipe = recipe_of(experiment)
    if recipe.reward not in REWARDS:
        raise BadInput(f"the reward is bleu, rouge or null, not {recipe.reward}")
    train, development = (read(experiment, rows) for rows in experiment.train_and_development())
    development = development[:: -(-len(development) // DEVELOPMENT_ROWS)]
    network = new_network(recipe, train)
    learn(experiment, recipe, network, train, development)
    return network, choose_length_penalty(network, development)


def predict(folder: Path, inputs: Sequence[str]) -> list[str]:
    settings = read_header(folder).settings
    network = Network(Recipe(**settings["recipe"]), Vocabulary(settings["words"])).eval()
    network.load_state_dict(read_weights(folder))
    twigs = [READERS[settings["data_set"]].twig(code) for code in inputs]
    return describe(network, twigs)


def read(experiment: Experiment, rows: Sequence[Row]) -> list[Pair]:
    reader = READERS[experiment.data_set]
    return [Pair(reader.twig(reader.code(row)), reader.words(row)) for row in rows]


def new_network(recipe: Recipe, train: Sequence[Pair]) -> Network:
    count = vocabulary.Vocabulary.counted
    said = count((pair.words for pair in train), recipe.least_count).symbols
    seen = count((words_of(pair.twig) for pair in train), recipe.least_count).symbols
    generated = min(recipe.generated, len(RESERVED) + len(said))
    words = Vocabulary(list(dict.fromkeys([*RESERVED, *said, *seen])))
    return Network(replace(recipe, generated=generated), words)


def learn(
    experiment: Experiment,
    recipe: Recipe,
    network: Network,
    train: Sequence[Pair],
    development: Sequence[Pair],
) -> None:
    """Train by likelihood; then, in smaller batches at a lower rate, with the recipe's reward."""
    sizes = [len(pair.words) for pair in train]
    last = max(1, round(experiment.steps * LAST_SHARE))
    stages = [
        ("likelihood", max(1, experiment.steps - last), recipe.rate, recipe.batch_size, None, 2),
        ("last", last, recipe.rate / 10, recipe.batch_size // 2, REWARDS[recipe.reward], 1),
    ]
    for name, steps, rate, batch_size, reward, scorings in stages:
        task = tree_task(
            network,
            lambda index: numbered(network, train[index].twig, train[index].words),
            sizes,
            lambda: development_bleu(network, development),
            batch_size,
            reward,
            experiment.seed,
        )
        plan = replace(experiment, steps=steps).plan(rate, weight_decay=0.01, scorings=scorings)
        fit(task, plan, experiment.out / name)


def choose_length_penalty(network: Network, development: Sequence[Pair]) -> float:
    """Leave the network with the best of them, and give its score."""
    scores = {}
    for penalty in LENGTH_PENALTIES:
        network.config = replace(network.config, length_penalty=penalty)
        scores[network.config] = development_bleu(network, development)
    network.config = max(scores, key=scores.__getitem__)
    return scores[network.config]


def numbered(network: Network, twig: Twig, *targets: list[str]) -> Arrays:
    return Numberer(network.vocabulary, network.config).number(Outline([twig]), targets)


def describe(network: Network, twigs: Sequence[Twig]) -> list[str]:
    items = [numbered(network, twig) for twig in twigs]
    order = sorted(range(len(items)), key=lambda index: len(items[index].words))
    said = [""] * len(items)
    for indices in chunks(order, 128):
        found = TreeWriter(network).decode([items[index] for index in indices], Event())
        for index, [(words, _)] in zip(indices, found, strict=True):
            said[index] = " ".join(network.vocabulary.spell(words, items[index].extra))
    return said


def development_bleu(network: Network, pairs: Sequence[Pair]) -> float:
    return bleu(describe(network, [pair.twig for pair in pairs]), pairs)


def bleu(said: Sequence[str], pairs: Sequence[Pair]) -> float:
    metric = BLEU(tokenize="none", smooth_method="none", force=True)
    return float(metric.corpus_score(said, [[" ".join(pair.words) for pair in pairs]]).score)


def rouge(said: Sequence[str], pairs: Sequence[Pair]) -> Figures:
    kinds = {"rouge_2": "rouge2", "rouge_l": "rougeL"}
    scorer = RougeScorer(list(kinds.values()), tokenizer=SimpleNamespace(tokenize=str.split))
    scores = [scorer.score(" ".join(p.words), text) for text, p in zip(said, pairs, strict=True)]
    return {name: 100 * fmean(s[kind].fmeasure for s in scores) for name, kind in kinds.items()}


def masked_share(recipe: Recipe, pairs: Sequence[Pair]) -> float:
    """The percentage of nodes that the mask takes out of the candidates for copying."""
    nodes = [pair.twig for pair in pairs]
    for node in nodes:
        nodes.extend(node.children)
    return 100 * fmean(recipe.mask and node.type not in recipe.copyable for node in nodes)


def bleu_reward(said: Sequence[str], wanted: Sequence[str]) -> float:
    return SMOOTHED_BLEU.sentence_score(" ".join(said), [" ".join(wanted)]).score / 100


REWARDS: dict[str | None, Reward | None] = {"bleu": bleu_reward, "rouge": overlap, None: None}
