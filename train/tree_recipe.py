"""Training the `tree` writer on mined samples."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import torch
from safetensors import safe_open
from tokenizers import Tokenizer

from typegloss.model.device import best_device
from typegloss.model.identifiers import FUNCTION_WORDS, is_compound
from typegloss.model.sentences import overlap, words
from typegloss.model.tree.arrays import Arrays, Numberer
from typegloss.model.tree.config import Config
from typegloss.model.tree.network import Network
from typegloss.model.tree.outline import outline, words_of
from typegloss.model.tree.vocabulary import RESERVED, Vocabulary, key, tokens
from typegloss.model.tree.writer import TreeWriter
from typegloss.train.corpus.samples import Sample
from typegloss.train.loop import Task
from typegloss.train.scoring import development_score
from typegloss.train.tree_task import tree_task

VOCABULARY = 10_000
LEAST_PROJECTS = 3  # a word that fewer projects use is their jargon, and can only be copied
GUESS_COST = 0.03  # of each word that the author did not use


def new_writer(samples: Sequence[Sample], base: Path | None) -> TreeWriter:
    """With a pretrained `base`, the words start from its embeddings."""
    torch.manual_seed(0)
    config = Config()
    network = Network(config, vocabulary_of(samples, config.generated))
    if base:
        network.words.data.copy_(embeddings(base, network.vocabulary.spellings, config.size))
    return TreeWriter(network.to(best_device()))


def task(
    writer: TreeWriter, samples: Sequence[Sample], held_out: Sequence[Sample], reinforce: bool
) -> Task[list[int]]:
    network = writer.network

    def arrays(index: int) -> Arrays:
        brief, targets = samples[index].brief, samples[index].targets
        numberer = Numberer(network.vocabulary, network.config)
        return numberer.number(outline(brief), [tokens(targets[slot]) for slot in brief.slots])

    sizes = [sum(1 for _ in islice(sample.brief.tree.leaves(), 160)) for sample in samples]
    reward = careful_rouge if reinforce else None
    return tree_task(
        network, arrays, sizes, lambda: development_score(writer, held_out), 64, reward
    )


def careful_rouge(said: Sequence[str], wanted: Sequence[str]) -> float:
    """ROUGE-L alone pays for guesses, which is where false sentences come from."""
    ours, theirs = words(" ".join(said)), words(" ".join(wanted))
    return overlap(ours, theirs) - GUESS_COST * len(set(ours) - set(theirs) - FUNCTION_WORDS)


def vocabulary_of(samples: Sequence[Sample], generated: int) -> Vocabulary:
    """The words of the sentences, by how many projects use them; then those of the code."""
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    in_prose = set()
    in_code: set[tuple[str, str]] = set()
    for sample in samples:
        for target in sample.targets.values():
            for place, token in enumerate(tokens(target)):
                in_prose.add((key(token), sample.project))
                spellings[key(token)][token if place or token.isupper() else key(token)] += 1
    for sample in samples[:: max(1, len(samples) // 10_000)]:
        for twig in outline(sample.brief).statements:
            in_code.update((key(word), sample.project) for word in words_of(twig))
    least = min(LEAST_PROJECTS, len({sample.project for sample in samples}))
    prose, code = (Counter(word for word, _ in sorted(uses)) for uses in (in_prose, in_code))
    sayable = [w for w, n in prose.most_common() if n >= least and not is_compound(w)][:generated]
    others = [w for w, n in (prose + code).most_common() if n >= least and not is_compound(w)]
    chosen = list(dict.fromkeys(sayable + others))[:VOCABULARY]
    usual = [spellings[word].most_common(1)[0][0] if spellings[word] else word for word in chosen]
    return Vocabulary([*RESERVED, *usual])


def embeddings(base: Path, spellings: Sequence[str], size: int) -> torch.Tensor:
    """The principal components of the base's vectors for the words."""
    tokenizer = Tokenizer.from_file(str(base / "tokenizer.json"))
    with safe_open(base / "model.safetensors", "pt") as stored:
        table = stored.get_tensor("model.embed_tokens.weight").float()
    vectors = torch.stack([table[tokenizer.encode(f" {word}").ids].mean(0) for word in spellings])
    left, spread, _ = torch.linalg.svd(vectors - vectors.mean(0), full_matrices=False)
    return torch.nn.functional.normalize(left[:, :size] * spread[:size].sqrt())
