import random

from briefs import brief
from toy_data import reproduce, write_splits

from typegloss.grammars.declaration import SUMMARY
from typegloss.train.corpus.samples import Sample, write_samples
from typegloss.train.papers.reranking import Candidate, chosen
from typegloss.train.papers.tree.snippets import snippet_tree

SYNONYMS = {"load": ("read", "fetch", "get"), "store": ("write", "save", "put")}


def test_astnn_learns_synonyms_that_tf_idf_cannot_see(tmp_path):
    chance = random.Random(0)

    def sample(meaning):
        verb, noise = chance.choice(SYNONYMS[meaning]), chance.sample("abcdef", 3)
        code = f"def {'_'.join(noise)}():\n    {verb}()\n"
        return Sample("toy", brief(code), dict.fromkeys(brief(code).slots, meaning))

    for split in ("train", "dev"):
        for project in range(3):
            samples = [sample(meaning) for meaning in SYNONYMS for _ in range(20)]
            assert SUMMARY in samples[0].targets
            write_samples(tmp_path / split / f"{project}.jsonl", samples)
    figures = reproduce(tmp_path, "astnn", "corpus", "--steps", "60")
    assert figures["astnn"] == 100 > figures["tf_idf"]


def test_the_likelihood_of_the_code_can_overrule_that_of_the_sentence():
    rivals = [[Candidate("sort a list", -1, -9), Candidate("sum a list", -2, -1)]]
    assert chosen(rivals, weight=0, bonus=0) == ["sort a list"]
    assert chosen(rivals, weight=0.3, bonus=0) == ["sum a list"]


def test_reranking_keeps_the_right_sentences(tmp_path):
    def row(chance):
        verb, name = chance.choice(["sum", "sort"]), chance.choice("xyz")
        words = [verb, "the", "items", "of", name]
        return {"tree": snippet_tree(f"{verb}({name})"), "text_tokens": words}

    write_splits(tmp_path, row, train=64, dev=6, test=6)
    assert reproduce(tmp_path, "grammar-cnn", "conala", "--steps", "60")["bleu"] == 100
