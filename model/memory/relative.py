"""A documented declaration seen from the target: how the two are related, and what differs."""

import math
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple

from typegloss.grammars.declaration import SUMMARY, Kind, Part, Slot
from typegloss.model.memory.entry import Entry, bare, role, stem, stems
from typegloss.model.memory.renaming import Swap, swaps_between, with_identifiers, with_words
from typegloss.model.memory.search import twin_key
from typegloss.model.memory.target import Target, names_in

_ACTIONS = (Kind.FUNCTION, Kind.METHOD)


class Kinship(NamedTuple):
    """The features of a pair of declarations, each from 0 to 1."""

    similarity: float
    same_name: float
    name_likeness: float
    same_first_word: float
    same_last_word: float
    same_kind: float
    same_owner: float
    owner_likeness: float
    overridden: float
    same_bases: float
    same_file: float
    same_file_name: float
    variable_likeness: float
    code_likeness: float
    same_result_type: float
    called: float
    returned: float
    calls_target: float


class Relative:
    def __init__(
        self, target: Target, entry: Entry, similarity: float, ancestors: Collection[str]
    ) -> None:
        self.target, self.entry = target, entry
        self.stems = {*entry.code.split(), *stems(entry.owner)}
        here = target.entry
        ours, theirs = stems(here.title), stems(entry.title)
        self.kinship = Kinship(
            similarity=similarity,
            same_name=twin_key(here.title) == twin_key(entry.title),
            name_likeness=likeness(ours, theirs),
            same_first_word=ours[:1] == theirs[:1],
            same_last_word=ours[-1:] == theirs[-1:],
            same_kind=here.kind == entry.kind,
            same_owner=bool(here.owner) and here.owner == entry.owner,
            owner_likeness=likeness(stems(here.owner), stems(entry.owner)),
            overridden=entry.owner in ancestors,
            same_bases=bool(here.bases) and here.bases == entry.bases,
            same_file=here.file == entry.file,
            same_file_name=here.file.rpartition("/")[2] == entry.file.rpartition("/")[2],
            variable_likeness=likeness(here.variables, entry.variables),
            code_likeness=likeness(target.stems, self.stems),
            same_result_type=bool(here.result_type) and here.result_type == entry.result_type,
            called=entry.title in target.passed,
            returned=entry.title in target.returned,
            calls_target=here.title != entry.title and self.stems.issuperset(ours),
        )

    @property
    def is_overridden(self) -> bool:
        return bool(self.kinship.overridden and self.kinship.same_name)

    @property
    def is_mere_namesake(self) -> bool:
        """Whether it has our name in a type that has nothing to do with ours."""
        kin = self.kinship
        is_related = kin.overridden or kin.same_bases or kin.owner_likeness or kin.called
        return bool(kin.same_name and not is_related)

    @cached_property
    def renamed(self) -> dict[str, str]:
        """Our variable for each of theirs that we lack: passed as it, or standing in its place."""
        ours = [variable[0] for variable in self.target.entry.variables]
        theirs = [variable[0] for variable in self.entry.variables]
        only_ours = [name for name in ours if name not in theirs]
        only_theirs = [name for name in theirs if name not in ours]
        pairs = {}
        if len(only_ours) == len(only_theirs) <= max(2, len(ours) // 2):
            pairs = dict(zip(only_theirs, only_ours, strict=True))
        for name, place in self.target.passed.get(self.entry.title, {}).items():
            passed_as = dict(enumerate(theirs)).get(place) if isinstance(place, int) else place
            if name in only_ours and passed_as in only_theirs:
                pairs = {old: new for old, new in pairs.items() if new != name} | {passed_as: name}
        return pairs

    def adapted(self, sentence: str, theirs: Slot, slot: Slot) -> str:
        """Put our names in their sentence for the slot `theirs`, to serve `slot`."""
        if role(theirs.part) != role(slot.part):
            return _as_action(sentence, self.target.entry) if slot == SUMMARY else sentence
        name = theirs.name
        renamed = {**self.renamed, name: slot.name} if name != slot.name else self.renamed
        marked = names_in(sentence)
        whole = {old: new for old, new in renamed.items() if old in marked} | {
            old: new for old, new in self._renamed_types.items() if old in marked or _is_proper(old)
        }
        if any(old in sentence for old in whole):
            sentence = with_identifiers(sentence, whole)
        swaps = [
            *(swaps_between(name, slot.name) if name != slot.name else ()),
            *(self.name_swaps if slot.part in (Part.SUMMARY, Part.RETURNS, Part.YIELDS) else ()),
            *self._lacking_swaps,
        ]
        done: set[str] = set()
        for swap in swaps:
            if done.isdisjoint(swap.old):
                if (changed := with_words(sentence, swap)) != sentence:
                    done.update(swap.new)
                sentence = changed
        return sentence

    @cached_property
    def name_swaps(self) -> Sequence[Swap]:
        here = self.target.entry
        return swaps_between(self.entry.title, here.title, here.kind in _ACTIONS)

    @cached_property
    def _lacking_swaps(self) -> list[Swap]:
        """The swaps that hold in any sentence, since our code lacks their old words."""
        owners = self.entry.owner, self.target.entry.owner
        swaps = [*self.name_swaps, *(swaps_between(*owners) if self.kinship.owner_likeness else ())]
        return [swap for swap in swaps if not self.target.stems.issuperset(map(stem, swap.old))]

    @cached_property
    def _renamed_types(self) -> dict[str, str]:
        here, there = self.target.entry, self.entry
        pairs = [(there.result_type, here.result_type), (there.owner, here.owner)]
        if (there.kind != Kind.CONSTRUCTOR and not there.name.islower()) or "_" in there.name:
            pairs.append((there.name, here.name))
        return {
            bare(old): bare(new)
            for old, new in pairs
            if old and new and bare(old) not in self.target.identifiers
        }


class Offer(NamedTuple):
    """A relative's sentence for one of the target's slots."""

    relative: Relative
    slot: Slot  # the relative's own
    original: str
    text: str
    could_change: bool = False

    @property
    def weight(self) -> float:
        kinship = self.relative.kinship
        return math.exp(5 * kinship.similarity + kinship.same_file + kinship.called)


def likeness(first: Collection[object], second: Collection[object]) -> float:
    """Return Dice's coefficient."""
    return 2 * len(set(first).intersection(second)) / (len(first) + len(second) or 1)


def _as_action(phrase: str, accessor: Entry) -> str:
    """Turn a variable's "The size" into its getter's "Return the size"."""
    if accessor.kind == Kind.PROPERTY and not accessor.variables:
        return phrase
    if not phrase.lower().startswith(("the ", "a ", "an ", "whether ")):
        phrase = "the " + (phrase[0].lower() + phrase[1:] if phrase[1:2].islower() else phrase)
    return f"{'Set' if accessor.variables else 'Return'} {phrase[0].lower()}{phrase[1:]}"


def _is_proper(name: str) -> bool:
    return name[:1].isupper()
