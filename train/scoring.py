"""How near sentences come to their authors': ROUGE-L and BLEU over split, lower-cased words."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean
from threading import Event
from types import SimpleNamespace

import sacrebleu
from rouge_score.rouge_scorer import RougeScorer

from typegloss.grammars.declaration import SUMMARY
from typegloss.model.brief import Writer
from typegloss.model.sentences import words
from typegloss.train.corpus.samples import Sample

Pair = tuple[str, str]  # what was suggested, and what the author wrote

_SCORER = RougeScorer(["rougeL"], tokenizer=SimpleNamespace(tokenize=words))


def rouge_l(pairs: Iterable[Pair]) -> float:
    return 100 * fmean(_SCORER.score(wanted, said)["rougeL"].fmeasure for said, wanted in pairs)


def bleu(pairs: Sequence[Pair]) -> float:
    said, wanted = ([" ".join(words(text)) for text in side] for side in zip(*pairs, strict=True))
    return sacrebleu.corpus_bleu(said, [wanted], tokenize="none").score


def development_score(writer: Writer, samples: Sequence[Sample]) -> float:
    """The mean of ROUGE-L over the summaries and over all other sentences."""
    pairs = defaultdict(list)
    written = writer.write([sample.brief for sample in samples], Event())
    for sample, sentences in zip(samples, written, strict=True):
        for slot, sentence in sentences.items():
            pairs[slot == SUMMARY].append((sentence.text, sample.targets[slot]))
    return fmean(map(rouge_l, pairs.values()))
