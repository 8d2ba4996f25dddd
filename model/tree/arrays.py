"""One outline as numbers. Its words, then its nodes, are the entries that a sentence attends to."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from typegloss.model.tree.config import Config
from typegloss.model.tree.outline import GRADES, Outline, Query, Twig
from typegloss.model.tree.vocabulary import END, UNKNOWN, Vocabulary, key

Table = NDArray[np.int32]

RUN = 32  # the most words that are read in one run
NONE = -1
EXAMPLE_TAGS = 2 * GRADES  # by grade, and by whether the code has the word
ELSEWHERE, NEAR, SUBJECT = range(3)  # an entry's role: where it lies from the sentence's subject


@dataclass(frozen=True, slots=True)
class Arrays:
    words: Table  # [W, 4]: id, tag, node (NONE in an example), id when copied (or NONE)
    runs: Table  # [R]: the lengths of the runs that the words form
    nodes: Table  # [N, 6]: type, parent, place among siblings, height, statement, id when copied
    queries: Table  # [Q, 2]: part, the node that it is about
    views: Sequence[Table]  # for each query [V, 2]: entry, role
    extra: Sequence[str]  # copyable words that the vocabulary lacks; their ids follow its own
    targets: Sequence[Table]  # in training, for each query: ids, then END


class Numberer:
    """Turns one outline into `Arrays`."""

    def __init__(self, vocabulary: Vocabulary, config: Config) -> None:
        self.vocabulary, self.config = vocabulary, config
        self.words: list[tuple[int, int, int, int]] = []
        self.runs: list[int] = []
        self.nodes: list[list[int]] = []
        self.named: dict[str, list[int]] = {}
        self.node_entries: list[int] = []
        self.extra: dict[str, tuple[int, str]] = {}

    def number(self, outline: Outline, targets: Sequence[Sequence[str]] = ()) -> Arrays:
        for statement, twig in enumerate(outline.statements):
            start = len(self.words)
            self.add_twig(twig, NONE, 0, statement)
            if self.config.statements:
                self.add_runs(len(self.words) - start)
        in_code = {row[3] for row in self.words} | {row[5] for row in self.nodes}
        code_words = len(self.words)
        examples = [self.add_examples(query, in_code) for query in outline.queries]
        words, nodes = table(self.words, 4), table(self.nodes, 6)
        entries = np.r_[:code_words, len(words) + table(self.node_entries, 1)[:, 0]]
        holders = np.r_[words[:code_words, 2], self.node_entries].astype(np.int32)
        queries, views = [], []
        for query, own in zip(outline.queries, examples, strict=True):
            subjects = self.named.get(query.about, [])
            roles = np.isin(nodes[:, 4], nodes[subjects, 4]) * NEAR
            roles[subjects] = SUBJECT
            view = np.r_[entries, own], np.r_[roles[holders], [ELSEWHERE] * len(own)]
            views.append(np.stack(view, 1).astype(np.int32))
            queries.append((query.part, subjects[0] if subjects else 0))
        ids = [[*map(self.target_id, words[: self.config.longest]), END] for words in targets]
        return Arrays(
            words,
            np.array(self.runs, np.int32),
            nodes,
            table(queries, 2),
            views,
            [spelling for _, spelling in self.extra.values()],
            [np.array(row, np.int32) for row in ids],
        )

    def add_twig(self, twig: Twig, parent: int, place: int, statement: int) -> int:
        """Add a node with all below it, and give its height."""
        config, index = self.config, len(self.nodes)
        kind = twig.type if config.typed else 0
        copyable = not config.mask or twig.type in config.copyable
        whole = bool(twig.text) and [key(twig.text)] != [key(word) for word in twig.words]
        row = [
            kind,
            parent,
            place,
            0,
            statement,
            self.id(twig.text) if whole and copyable else NONE,
        ]
        self.nodes.append(row)
        self.named.setdefault(twig.text, []).append(index)
        if whole or (twig.children and (parent == NONE or not config.statements)):
            self.node_entries.append(index)
        for word in twig.words:
            self.add_word(self.id(word), kind, index, copyable)
        if not config.statements:
            self.add_runs(len(twig.words))
        for place, child in enumerate(twig.children):
            row[3] = max(row[3], 1 + self.add_twig(child, index, place, statement))
        return row[3]

    def add_examples(self, query: Query, in_code: set[int]) -> range:
        start = len(self.words)
        for grade, words in query.examples:
            for word in map(self.id, words):
                self.add_word(word, self.config.types + 2 * grade + (word in in_code), NONE, True)
            self.add_word(END, self.config.types + 2 * grade, NONE, True)
            self.add_runs(len(words) + 1)
        return range(start, len(self.words))

    def add_word(self, word: int, tag: int, node: int, copyable: bool) -> None:
        known = word if word < len(self.vocabulary) else UNKNOWN
        self.words.append((known, tag, node, word if copyable else NONE))

    def add_runs(self, words: int) -> None:
        self.runs += [min(RUN, words - start) for start in range(0, words, RUN)]

    def id(self, word: str) -> int:
        known = self.vocabulary.ids.get(name := key(word))
        if known is not None:
            return known
        return self.extra.setdefault(name, (len(self.vocabulary) + len(self.extra), word))[0]

    def target_id(self, word: str) -> int:
        name = key(word)
        return self.extra[name][0] if name in self.extra else self.vocabulary.ids.get(name, UNKNOWN)


def table(rows: Sequence[Sequence[int] | int], columns: int) -> Table:
    return np.array(rows, np.int32).reshape(-1, columns)
