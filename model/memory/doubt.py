"""Signs that a sentence is true only of its origin.

Overlap cannot see this: "the largest size" shares most of its words with "the smallest size".
"""

import re
from typing import NamedTuple

from typegloss.grammars.declaration import Part, Slot
from typegloss.model.english import VERBS, is_plural, opposites_of
from typegloss.model.memory.entry import role, stems, topics
from typegloss.model.memory.relative import Offer
from typegloss.model.sentences import words

_LITERAL = re.compile(r"""(?<![\w.])\d\d+\b|(?<=['"])[\w-]+(?=['"](?!\w))""")
_DIRECTED = re.compile(r"\b(?:to|from|into|onto|new|existing|is|are|if|whether)\b")
_PREDICATES = frozenset(stems("is has can should"))
_ABOUT_DEFAULT = re.compile(r"(?i)\bdefaults?(?: to| is|:| =|=| value)|\bby default\b|\(default")
_ABOUT_NEED = re.compile(r"(?i)\b(?:optional|required)\b")


class Doubts(NamedTuple):
    other_subject: bool  # it has words of the origin's name that are not ours
    other_owner: bool
    other_verb: bool  # "add to" cannot simply become "remove to"
    misses_name: bool  # a summary that leaves out what sets our name apart from its origin's
    other_number: bool  # one of the two names is plural
    opposite: bool
    other_literal: bool
    other_default: bool
    other_result: bool


def doubts_about(slot: Slot, offer: Offer) -> Doubts:
    relative, text = offer.relative, offer.text
    target, here, there = relative.target, relative.target.entry, relative.entry
    said, ours, theirs = topics(text), topics(here.title), topics(there.title)
    foreign = (said & (theirs | topics(offer.slot.name))) - ours - topics(slot.name)
    is_summary, is_renamed = slot.part is Part.SUMMARY, not relative.kinship.same_name
    is_kin = relative.kinship.same_owner or relative.kinship.overridden
    return Doubts(
        other_subject=bool(foreign - (topics(here.owner) if is_summary else target.stems)),
        other_owner=bool((said & topics(there.owner)) - target.stems)
        or (role(slot.part) != role(offer.slot.part) and not is_kin),
        other_verb=is_summary and _misstates_action(offer),
        misses_name=is_summary
        and is_renamed
        and (not ours - theirs <= said or (ours < theirs and text == offer.original)),
        other_number=not slot.name
        and bool(relative.kinship.same_last_word)
        and _names_many(here.title) != _names_many(there.title),
        opposite=_says_opposite(slot, offer),
        other_literal=_misstates_literal(offer),
        other_default=role(slot.part) == Part.PARAM
        and _misstates_default(
            text, here.variable(slot.name)[2], there.variable(offer.slot.name)[2]
        ),
        other_result=slot.part is Part.RETURNS and _misstates_result(offer),
    )


def _misstates_action(offer: Offer) -> bool:
    relative = offer.relative
    here, there = relative.target.entry, relative.entry
    if here.name == there.name and bool(here.variables) != bool(there.variables):
        # A getter and a setter of one name.
        wrong_verbs = ("get", "return") if here.variables else ("set",)
        return here.result_type != there.result_type or stems(offer.text)[0] in wrong_verbs
    verb = "".join(words(here.title)[:1])
    if relative.kinship.same_first_word or verb not in VERBS or not _DIRECTED.search(offer.text):
        return False
    return any(verb in swap.new for swap in relative.name_swaps)


def _misstates_literal(offer: Offer) -> bool:
    """A number or quoted word that our code lacks, and that belonged to another name or code."""
    relative = offer.relative
    return any(
        not relative.target.stems.issuperset(stems(literal))
        and (offer.text != offer.original or relative.stems.issuperset(stems(literal)))
        for literal in _LITERAL.findall(offer.text)
    )


def _names_many(name: str) -> bool:
    return any(map(is_plural, words(name)))


def _says_opposite(slot: Slot, offer: Offer) -> bool:
    here = offer.relative.target.entry
    ours, said = frozenset(words(slot.name or here.title)), set(words(offer.text))
    is_async = any(word.startswith("async") for word in said)
    if is_async and "async" in offer.relative.stems - offer.relative.target.stems:
        return True
    contrary = opposites_of(ours) & said
    return bool(contrary) and opposites_of(contrary).isdisjoint(said)


def _misstates_default(text: str, ours: str, theirs: str) -> bool:
    if ours != theirs and _ABOUT_DEFAULT.search(text):
        return True
    return bool(ours) != bool(theirs) and bool(_ABOUT_NEED.search(text))


def _misstates_result(offer: Offer) -> bool:
    here, there = offer.relative.target.entry, offer.relative.entry
    if here.result_type and there.result_type:
        return here.result_type != there.result_type and offer.text == offer.original
    ours, theirs = (not _PREDICATES.isdisjoint(stems(entry.name)[:1]) for entry in (here, there))
    return ours != theirs
