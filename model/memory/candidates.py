"""Find the sentences that might serve each slot of a declaration, and measure how each fits."""

import math
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from typegloss.grammars.declaration import SUMMARY, Kind, Part, Slot
from typegloss.model.memory.doubt import Doubts, doubts_about
from typegloss.model.memory.english import VERBS, singular
from typegloss.model.memory.entry import Entry, role, stems, topics
from typegloss.model.memory.lineage import Lineage
from typegloss.model.memory.relative import Kinship, Offer, Relative, likeness
from typegloss.model.memory.search import (
    Query,
    Search,
    member_key,
    slot_key,
    summary_key,
    twin_key,
    type_key,
)
from typegloss.model.memory.target import Target
from typegloss.model.sentences import overlap, words

_MOST_SIMILAR = 12
_MOST_TEXTS = 10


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


FEATURES = (*Kinship._fields, *Fit._fields, *Support._fields, *Doubts._fields)


class Candidate(NamedTuple):
    text: str
    origin: str
    features: tuple[float, ...]  # as in FEATURES
    doubtful: bool  # it may read well and say what is true only of its origin


def gather(target: Target, search: Search, lineage: Lineage) -> dict[Slot, list[Candidate]]:
    """Return the candidates for each slot that has any."""
    query = Query(search, target.entry)
    ancestors = lineage.ancestors(target.entry.owner, target.entry.bases)
    kin = list(_kin(target, query, ancestors))
    found = {slot: [*_holders(target, query, slot), *kin] for slot in target.declaration.slots}
    entries = list({id(entry): entry for listed in found.values() for entry in listed}.values())
    relatives = {
        id(entry): Relative(target, entry, similarity, ancestors)
        for entry, similarity in zip(entries, query.similarities(entries), strict=True)
    }
    candidates = {
        slot: _candidates(slot, [relatives[key] for key in dict.fromkeys(map(id, listed))])
        for slot, listed in found.items()
    }
    return {slot: listed for slot, listed in candidates.items() if listed}


def _kin(target: Target, query: Query, ancestors: Sequence[str]) -> Iterator[Entry]:
    """Yield the declarations that may speak for any slot: overridden, twins, callees, the like."""
    entry = target.entry
    for ancestor in ancestors:
        name = ancestor if entry.name == entry.owner else entry.name
        yield from query.nearest(member_key(ancestor, name), 1)
    yield from query.nearest(twin_key(entry.title), 3)
    for callee, passed in target.passed.items():
        if passed or callee in target.returned:
            yield from query.nearest(twin_key(callee), 1)
    yield from query.nearest(summary_key(entry), 3)
    if entry.accessed:
        yield from query.nearest(slot_key(Part.PARAM, " ".join(entry.accessed)), 2)


def _holders(target: Target, query: Query, slot: Slot) -> Iterator[Entry]:
    """Yield the most similar declarations that have a sentence for a slot like this one."""
    entry = target.entry
    if slot.part is Part.SUMMARY:
        yield from query.nearest(summary_key(entry), _MOST_SIMILAR)
        return
    yield from query.nearest(slot_key(*slot), _MOST_SIMILAR)
    if role(slot.part) == Part.PARAM and entry.owner:
        yield from query.nearest(member_key(entry.owner, slot.name), 1)
    if type_name := _type(entry, slot.part, slot.name):
        yield from query.nearest(type_key(slot.part, type_name), 2)


def _candidates(slot: Slot, relatives: Sequence[Relative]) -> list[Candidate]:
    """Merge the offers that say the same, and measure the weightiest of each."""
    offers = [offer for relative in relatives for offer in _offers(slot, relative)]
    offers.sort(key=lambda offer: -offer.weight)
    groups: dict[tuple[str, ...], list[Offer]] = {}
    users: dict[str, set[str]] = {}
    for offer in offers:
        groups.setdefault(stems(offer.text), []).append(offer)
        users.setdefault(offer.original, set()).add(offer.relative.entry.title)
    texts = list(groups)[:_MOST_TEXTS]
    weights = [sum(offer.weight for offer in groups[text]) for text in texts]
    overlaps = [[0.0] * len(texts) for _ in texts]
    for row, text in enumerate(texts):
        for column in range(row):
            overlaps[row][column] = overlaps[column][row] = overlap(text, texts[column])
    candidates = []
    for text, weight, row_overlaps in zip(texts, weights, overlaps, strict=True):
        offer = groups[text][0]
        kinship = offer.relative.kinship
        agreed = sum(map(float.__mul__, weights, row_overlaps)) + weight - offer.weight
        support = Support(
            votes=math.log(len(groups[text])) / 2,
            sources=math.log(len({each.original for each in groups[text]})),
            generic=math.log(len(users[offer.original])),
            vote_share=weight / sum(weights),
            agreement=agreed / (sum(weights) - offer.weight + 1),
            best_agreement=max(row_overlaps),
            rivals=len(texts) / _MOST_TEXTS,
            lag=offers[0].relative.kinship.similarity - kinship.similarity,
        )
        doubts = doubts_about(slot, offer)
        features = (*kinship, *_fit(slot, offer), *support, *doubts)
        candidates.append(Candidate(offer.text, offer.relative.entry.name, features, any(doubts)))
    return candidates


def _offers(slot: Slot, relative: Relative) -> Iterator[Offer]:
    """Yield a relative's sentence for a slot, adapted and as it stands, if it can be said here."""
    for theirs in _counterparts(slot, relative):
        if original := relative.entry.sentence(theirs):
            adapted = relative.adapted(original, theirs, slot)
            for text in dict.fromkeys([adapted, original if theirs.part == slot.part else adapted]):
                if relative.target.admits(text, relative.entry):
                    yield Offer(relative, theirs, original, text, could_change=text != adapted)
            return


def _counterparts(slot: Slot, relative: Relative) -> Iterator[Slot]:
    """Yield the relative's slots that may be about the same thing as ours, likeliest first."""
    here, there = relative.target.entry, relative.entry
    described = [name for part, name, _ in there.sentences if role(part) == Part.PARAM]
    if role(slot.part) != Part.PARAM:
        if not slot.name and (accessed := here.accessed) and there.accessed != accessed:
            yield from (Slot(Part.PARAM, name) for name in described if stems(name) == accessed)
        if slot != SUMMARY or summary_key(here) == summary_key(there):
            yield slot
        return
    yield slot
    type_name, ours = here.variable(slot.name)[1], {variable[0] for variable in here.variables}
    for name in (
        *(name for name in described if stems(name) == stems(slot.name)),
        *(old for old, new in relative.renamed.items() if new == slot.name),
        *(
            n
            for n in described
            if type_name and n not in ours and there.variable(n)[1] == type_name
        ),
    ):
        yield Slot(slot.part, name)
    if there.kind == Kind.PROPERTY and there.name == slot.name:
        summary = words(there.sentence(SUMMARY))
        if summary and singular(summary[0]) not in VERBS:
            yield SUMMARY


def _fit(slot: Slot, offer: Offer) -> Fit:
    relative = offer.relative
    target, here, there = relative.target, relative.target.entry, relative.entry
    said = set(stems(offer.text))
    content = topics(offer.text)
    ours, theirs = topics(here.title), topics(there.title)
    our_type, their_type = _type(here, *slot), _type(there, *offer.slot)
    is_variable = role(slot.part) == Part.PARAM
    return Fit(
        is_summary=slot.part is Part.SUMMARY,
        is_variable=is_variable,
        is_result=slot.part in (Part.RETURNS, Part.YIELDS),
        is_of_type=here.kind in (Kind.TYPE, Kind.CONSTRUCTOR),
        length=math.log(1 + len(stems(offer.text))) / 3,
        name_length=math.log(1 + len(ours)) / 2,
        changed=0 if offer.text == offer.original else 1 - overlap(*map(stems, offer[2:4])),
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


def _type(entry: Entry, part: Part, name: str) -> str:
    return entry.result_type if part in (Part.RETURNS, Part.YIELDS) else entry.variable(name)[1]


def _share(part: Set[str], whole: Set[str]) -> float:
    return len(part & whole) / (len(part) or 1)
