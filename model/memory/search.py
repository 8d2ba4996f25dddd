"""An inverted index of entries: TF-IDF similarity, and exact keys to narrow it by."""

import math
import zlib
from array import array
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from typegloss.grammars.declaration import Kind, Part, Slot
from typegloss.model.memory.entry import Entry, role, stems

# A term's first character says where its word stands, and so how much it counts.
_WEIGHTS = {"n": 3.0, "=": 2.0, "o": 1.0, "v": 1.2, "c": 1.0}
_MOST_POSTINGS = 150_000  # a query reads its rarest terms first, and no more than this
_TWIN_WORDS = frozenset(stems("async sync impl internal"))


class Search:
    """The entries of one language family. No result depends on the order of adding them."""

    def __init__(self) -> None:
        self._clear()

    def _clear(self) -> None:
        self.entries: list[Entry | None] = []  # None once removed
        self._numbers: dict[int, int] = {}  # by the entry's id()
        self._terms: list[array[int]] = []  # of each entry
        self._scales = array("d")  # of each entry: 1 / length, or 0 once removed
        self._ties = array("d")  # of each entry: a tiny constant that settles equal scores
        self._vocabulary: dict[str, int] = {}
        self._postings: list[array[int]] = []  # of each term
        self._counts = array("d")  # of each term: the entries that have it
        self._weights = array("d")  # of each term

    def add(self, entry: Entry) -> None:
        number = len(self.entries)
        terms = array("I", map(self._term_number, [*_terms(entry), *_keys(entry)]))
        for term in terms:
            self._postings[term].append(number)
            self._counts[term] += 1
        identity = ascii((entry.file, entry.owner, entry.name, entry.variables, entry.sentences))
        self._ties.append((1 + zlib.crc32(identity.encode())) * 1e-16)
        self._scales.append(1 / math.sqrt(20 + sum(self._weights[term] ** 2 for term in terms)))
        self._terms.append(terms)
        self._numbers[id(entry)] = number
        self.entries.append(entry)

    def remove(self, entry: Entry) -> None:
        number = self._numbers.pop(id(entry))
        for term in self._terms[number]:
            self._counts[term] -= 1
        self.entries[number] = None
        self._scales[number] = self._ties[number] = 0
        if len(self.entries) > 2 * len(self._numbers) + 1000:
            self._compact()

    def _compact(self) -> None:
        entries = list(filter(None, self.entries))
        self._clear()
        for entry in entries:
            self.add(entry)

    def _term_number(self, term: str) -> int:
        number = self._vocabulary.setdefault(term, len(self._vocabulary))
        if number == len(self._postings):
            self._postings.append(array("I"))
            self._counts.append(0)
            self._weights.append(_WEIGHTS.get(term[0], 0))
        return number

    def rarity(self, term: str) -> float:
        """Return the inverse document frequency."""
        number = self._vocabulary.get(term)
        count = 0 if number is None else self._counts[number]
        return math.log((len(self._numbers) + 2) / (count + 1))


class Query:
    """One declaration's view of a `Search`, valid until that changes."""

    def __init__(self, search: Search, subject: Entry) -> None:
        self._search, self._subject = search, subject
        weights = {term: _WEIGHTS[term[0]] * search.rarity(term) for term in _terms(subject)}
        self._length = math.hypot(*weights.values()) or 1.0
        known = search._vocabulary
        self._weights = {known[term]: weight for term, weight in weights.items() if term in known}
        self._scores = self._rough_scores()

    def _rough_scores(self) -> NDArray[np.float64]:
        """Score all entries by their lengths without IDF, which would move with every edit."""
        search, budget = self._search, float(_MOST_POSTINGS)
        terms = []
        for term in sorted(self._weights, key=search._counts.__getitem__):
            if (budget := budget - search._counts[term]) >= 0:
                terms.append(term)
        postings = [search._postings[term] for term in terms]
        squares = np.repeat([self._weights[t] ** 2 for t in terms], list(map(len, postings)) or 0)
        sums = np.bincount(_joined(postings), squares, minlength=len(search.entries))
        return sums * np.frombuffer(search._scales) + np.frombuffer(search._ties)

    def nearest(self, key: str, count: int) -> list[Entry]:
        """Return the most similar entries that have a key, the subject left out."""
        search = self._search
        if (term := search._vocabulary.get(key)) is None:
            return []
        numbers = np.array(search._postings[term])
        scores = -self._scores[numbers]
        if len(numbers) > 8 * count:
            best = scores.argpartition(count)[: count + 1]
            numbers, scores = numbers[best], scores[best]
        found = (search.entries[n] for n in numbers[scores.argsort()[: count + 1]].tolist())
        return [entry for entry in found if entry and not entry.is_same(self._subject)][:count]

    def similarities(self, entries: Sequence[Entry]) -> list[float]:
        """Return the TF-IDF cosine of the subject with each entry."""
        if not entries:
            return []
        search = self._search
        lists = [search._terms[search._numbers[id(entry)]] for entry in entries]
        terms = _joined(lists)
        starts = np.cumsum([0, *map(len, lists[:-1])])
        rarities = np.log((len(search._numbers) + 2) / (np.frombuffer(search._counts)[terms] + 1))
        squares = (np.frombuffer(search._weights)[terms] * rarities) ** 2
        shared = np.zeros(len(search._counts), dtype=bool)
        shared[list(self._weights)] = True
        products = np.add.reduceat(squares * shared[terms], starts)
        lengths = np.sqrt(np.add.reduceat(squares, starts)) + 1e-9
        return list((products / lengths / self._length).tolist())


def slot_key(part: str, name: str = "") -> str:
    """The key of the entries that have a sentence for this slot."""
    return f"#{role(part)} {''.join(stems(name))}"


def summary_key(entry: Entry) -> str:
    """The key of the entries with a summary for the same sort of thing."""
    return f"#summary of {entry.kind if entry.kind in (Kind.TYPE, Kind.CONSTRUCTOR) else ''}"


def type_key(part: str, type_name: str) -> str:
    """The key of the entries that describe a variable or a result of this type."""
    return f"#{role(part)} typed {type_name}"


def member_key(owner: str, name: str) -> str:
    return f"#member {owner} {name}"


def twin_key(name: str) -> str:
    """The key, and term, that `read`, `_read`, `read_async` and `ReadAsync` share."""
    return "=" + " ".join(stem for stem in stems(name) if stem not in _TWIN_WORDS)


def _terms(entry: Entry) -> Iterable[str]:
    return dict.fromkeys(
        [
            twin_key(entry.title),
            *("n" + stem for stem in stems(entry.title)),
            *("o" + stem for stem in stems(entry.owner)),
            *("v" + variable[0] for variable in entry.variables),
            *("c" + stem for stem in entry.code.split()),
        ]
    )


def _keys(entry: Entry) -> Iterable[str]:
    keys = [member_key(entry.owner, entry.name)]
    for part, name, _ in entry.sentences:
        keys.append(summary_key(entry) if part == Part.SUMMARY else slot_key(part, name))
        if type_name := entry.type_of(Slot(Part(part), name)):
            keys.append(type_key(part, type_name))
    return dict.fromkeys(keys)


def _joined(lists: Iterable["array[int]"]) -> NDArray[np.uint32]:
    return np.frombuffer(b"".join(lists), dtype=np.uint32)
