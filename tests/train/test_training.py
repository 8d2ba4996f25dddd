import json
import random
import subprocess
import sys
from dataclasses import replace
from threading import Event

import pytest
import torch
from briefs import brief

from typegloss.grammars.declaration import SUMMARY
from typegloss.model.tree.arrays import Numberer
from typegloss.model.tree.batch import collate
from typegloss.model.tree.config import Config
from typegloss.model.tree.network import Network
from typegloss.model.tree.outline import outline
from typegloss.model.tree.writer import TreeWriter
from typegloss.train import tree_recipe
from typegloss.train.codexglue import smoothed_bleu, subject
from typegloss.train.corpus.samples import Sample
from typegloss.train.loop import Plan, fit
from typegloss.train.reinforce import gumbel_max, policy_loss

NOUNS = sorted(
    {a + b for a in ("sun", "rain", "snow", "sand") for b in ("box", "cap", "pot", "bag")}
)


def sample(number):
    """The sentence needs a generated word and a copied identifier that no other sample has."""
    chance = random.Random(number)
    verb, said = chance.choice([("get", "fetch"), ("del", "drop")])
    name = f"{chance.choice(NOUNS)}Of{number}"
    found = replace(brief(f"def {verb}_it():\n    use({name})\n"), slots=[SUMMARY])
    return Sample(f"project {number % 3}", found, {SUMMARY: f"{said} the {name}"})


def small_writer(samples):
    torch.manual_seed(0)
    config = Config(size=32, heads=2, dropout=0, longest=6)
    return TreeWriter(Network(config, tree_recipe.vocabulary_of(samples, config.generated)))


def test_the_tree_writer_learns_to_generate_and_to_copy_with_the_spelling_kept(tmp_path):
    samples, unseen = [*map(sample, range(64))], [*map(sample, range(100, 108))]
    writer = small_writer(samples)
    plan = Plan(steps=70, rate=1e-2, warmup=5)
    assert fit(tree_recipe.task(writer, samples, unseen, False), plan, tmp_path) == 100
    written = writer.write([each.brief for each in unseen], Event())
    assert [w[SUMMARY].text for w in written] == [s.targets[SUMMARY] for s in unseen]


def test_reinforcement_alone_moves_the_writer_towards_its_reward():
    samples = [*map(sample, range(24))]
    network = small_writer(samples).network
    items = [
        Numberer(network.vocabulary, network.config).number(outline(s.brief), [[]]) for s in samples
    ]
    batch, earned = collate(items, torch.device("cpu")), []

    def reward(said, wanted):
        earned.append(said.count("the") / 6)
        return earned[-1]

    optimizer = torch.optim.Adam(network.parameters(), 1e-2)
    for _ in range(30):
        optimizer.zero_grad()
        policy_loss(network, network.view(batch), items, reward).backward()
        optimizer.step()
    assert sum(earned[:48]) / 48 < 0.2 < 0.6 < sum(earned[-48:]) / 48


def test_gumbel_max_samples_in_proportion():
    torch.manual_seed(0)
    drawn = gumbel_max(torch.tensor([0.7, 0.0, 0.3]).expand(5000, 3))
    assert (drawn.bincount() / 5000).tolist() == pytest.approx([0.7, 0.0, 0.3], abs=0.02)


def typegloss(*args):
    command = [sys.executable, "-c", "from typegloss.server.cli.main import main; exit(main())"]
    return subprocess.run([*command, *map(str, args)], capture_output=True, text=True, check=False)


def test_training_on_ones_own_repository_gives_a_model_in_its_voice(tmp_path):
    (tmp_path / "shop").mkdir()
    for noun in NOUNS:
        functions = [
            f'def {verb}_{noun}(x):\n """Always {verb} one {noun} today."""\n x.{verb}({noun})\n'
            for verb in ("wash", "paint", "sell")
        ]
        (tmp_path / "shop" / f"{noun}.py").write_text("\n\n".join(functions))
    trained = typegloss("train", tmp_path / "shop", "--out", tmp_path / "model", "--steps", 120)
    assert trained.returncode == 0, trained.stderr
    (tmp_path / "new.py").write_text("def paint_door(x):\n    x.paint(door)\n")
    printed = typegloss("suggest", "--json", "--model", tmp_path / "model", tmp_path / "new.py")
    assert json.loads(printed.stdout)["summary"] == "Always paint one door today."


def test_a_repository_with_too_little_to_learn_from_is_refused(tmp_path):
    refused = typegloss("train", tmp_path, "--out", tmp_path / "model")
    assert refused.returncode == 2
    assert "training needs at least" in refused.stderr


def test_smoothed_bleu_by_hand():
    assert smoothed_bleu("Read a file.", "read a file .") == 1
    assert smoothed_bleu("", "read a file") == 0
    assert smoothed_bleu("read it now", "read it later") == pytest.approx(
        (2 / 3 * 2 / 3 / 2) ** 0.25
    )


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("python", 'def size(self):\n        """Secret."""\n        return 1'),
        ("java", "int size() { return 1; }"),
        ("ruby", "def size\n  1\nend"),
    ],
)
def test_an_evaluated_function_is_found_without_its_own_comment(language, code):
    found = subject({"func_name": "Box.size", "code": code, "path": "box"}, language)
    assert found.declaration.name == "size"
    leaves = found.source.typed_tree(found.declaration).leaves()
    assert not any("Secret" in leaf.text for leaf in leaves)
