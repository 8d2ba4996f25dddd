"""Find the sentences that might serve each slot of a declaration."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from typegloss.grammars.declaration import SUMMARY, Kind, Part, Slot
from typegloss.model.english import VERBS, singular
from typegloss.model.memory.doubt import Doubts, doubts_about
from typegloss.model.memory.entry import Entry, role, stems
from typegloss.model.memory.features import Fit, Support, fit_of, supports_of
from typegloss.model.memory.lineage import Lineage
from typegloss.model.memory.relative import Kinship, Offer, Relative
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
from typegloss.model.sentences import words

_MOST_SIMILAR = 12
_MOST_TEXTS = 10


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
    if type_name := entry.type_of(slot):
        yield from query.nearest(type_key(slot.part, type_name), 2)


def _candidates(slot: Slot, relatives: Sequence[Relative]) -> list[Candidate]:
    """Merge the offers that say the same, and measure the weightiest of each."""
    offers = [offer for relative in relatives for offer in _offers(slot, relative)]
    if any(offer.relative.is_overridden for offer in offers):
        offers = [offer for offer in offers if not offer.relative.is_mere_namesake]
    offers.sort(key=lambda offer: -offer.weight)
    by_text: dict[tuple[str, ...], list[Offer]] = {}
    for offer in offers:
        by_text.setdefault(stems(offer.text), []).append(offer)
    groups = list(by_text.values())[:_MOST_TEXTS]
    candidates = []
    for (offer, *_), support in zip(groups, supports_of(groups, offers), strict=True):
        doubts = doubts_about(slot, offer)
        features = (*offer.relative.kinship, *fit_of(slot, offer), *support, *doubts)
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
