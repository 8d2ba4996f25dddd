"""How well a sentence fits its new place, and how far its rivals bear it out, as numbers."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from itertools import combinations
from operator import mul
from typing import NamedTuple

from typegloss.grammars.declaration import Kind, Part, Slot
from typegloss.model.memory.entry import role, stems, topics
from typegloss.model.memory.relative import Offer, likeness
from typegloss.model.sentences import overlap


class Fit(NamedTuple):
    """The features of a sentence in its new place, each from about 0 to 1."""

    is_summary: float
    is_variable: float
    is_result: float
    is_of_type: float
    length: float
    name_length: float
    changed: float  # how much adapting altered it
    could_change: float  # it is left as it was, and an adapted twin competes
    in_code: float  # the share of its words that our code has
    in_origin: float  # the share of its words that the origin's code had and ours lacks
    lost_name: float  # the words of the origin's name in it that our name lacks
    lost_owner: float
    covers_name: float  # the share of our name's words that it has
    covers_new_name: float  # the same, of those that the origin's name lacks
    covered_origin: float  # the share of the origin's name that it had
    other_part: float  # it described a variable and is for its accessor, or the reverse
    same_variable: float
    variable_likeness: float
    covers_variable: float
    same_type: float
    other_type: float
    same_default: float
    passed: float


class Support(NamedTuple):
    """The features of a sentence among its rivals."""

    votes: float  # how many declarations have it
    vote_share: float
    sources: float  # how many different sentences were adapted into it
    generic: float  # how many differently named declarations share its original
    agreement: float  # its mean overlap with all of them, the more similar counting for more
    best_agreement: float
    rivals: float
    lag: float  # how far its origin's similarity is behind the best


def fit_of(slot: Slot, offer: Offer) -> Fit:
    relative = offer.relative
    target, here, there = relative.target, relative.target.entry, relative.entry
    said = set(stems(offer.text))
    content = topics(offer.text)
    ours, theirs = topics(here.title), topics(there.title)
    our_type, their_type = here.type_of(slot), there.type_of(offer.slot)
    is_variable = role(slot.part) == Part.PARAM
    return Fit(
        is_summary=slot.part is Part.SUMMARY,
        is_variable=is_variable,
        is_result=slot.part in (Part.RETURNS, Part.YIELDS),
        is_of_type=here.kind in (Kind.TYPE, Kind.CONSTRUCTOR),
        length=math.log(1 + len(stems(offer.text))) / 3,
        name_length=math.log(1 + len(ours)) / 2,
        changed=1 - overlap(stems(offer.original), stems(offer.text)),
        could_change=offer.could_change,
        in_code=_share(content, target.stems),
        in_origin=_share(content, relative.stems - target.stems),
        lost_name=min(len(said & theirs - ours), 2) / 2,
        lost_owner=not content.isdisjoint(set(stems(there.owner)) - target.stems),
        covers_name=_share(ours, said),
        covers_new_name=_share(ours - theirs, said) if ours - theirs else 1,
        covered_origin=_share(theirs, set(stems(offer.original))),
        other_part=role(slot.part) != role(offer.slot.part),
        same_variable=is_variable and offer.slot.name == slot.name,
        variable_likeness=likeness(stems(slot.name), stems(offer.slot.name)),
        covers_variable=_share(set(stems(slot.name)), said),
        same_type=bool(our_type) and our_type == their_type,
        other_type=bool(our_type and their_type) and our_type != their_type,
        same_default=is_variable
        and here.variable(slot.name)[2] == there.variable(offer.slot.name)[2],
        passed=slot.name in target.passed.get(there.title, ()),
    )


def supports_of(groups: Sequence[Sequence[Offer]], offers: Sequence[Offer]) -> Iterator[Support]:
    """Measure each group of offers that say the same, against the others; weightiest first."""
    texts = [stems(group[0].text) for group in groups]
    weights = [sum(offer.weight for offer in group) for group in groups]
    overlaps = [[0.0] * len(groups) for _ in groups]
    for row, column in combinations(range(len(groups)), 2):
        overlaps[row][column] = overlaps[column][row] = overlap(texts[row], texts[column])
    users = Counter(text for text, _ in {(o.original, o.relative.entry.title) for o in offers})
    for group, weight, with_others in zip(groups, weights, overlaps, strict=True):
        first = group[0]
        agreed = sum(map(mul, weights, with_others)) + weight - first.weight
        yield Support(
            votes=math.log(len(group)) / 2,
            vote_share=weight / sum(weights),
            sources=math.log(len({offer.original for offer in group})),
            generic=math.log(users[first.original]),
            agreement=agreed / (sum(weights) - first.weight + 1),
            best_agreement=max(with_others),
            rivals=len(groups) / 10,
            lag=offers[0].relative.kinship.similarity - first.relative.kinship.similarity,
        )


def _share(part: Set[str], whole: Set[str]) -> float:
    return len(part & whole) / (len(part) or 1)
