"""Which of a project's types extend which, and which of their members have a comment."""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from typegloss.grammars.declaration import Declaration, Kind
from typegloss.model.memory.entry import bases_of, owner_of

_MEMBERS = (Kind.METHOD, Kind.PROPERTY)

Key = TypeVar("Key")
Value = TypeVar("Value")


class Outline(NamedTuple):
    """What one file adds to a `Lineage`."""

    links: tuple[tuple[str, str], ...] = ()  # a type and one of its bases
    commented: tuple[tuple[str, str, tuple[str, ...]], ...] = ()  # owner, member, owner's bases
    prototypes: tuple[tuple[str, int], ...] = ()  # with a comment: name, number of parameters


def outline_of(declarations: Sequence[Declaration]) -> Outline:
    links = {(owner_of(found), base) for found in declarations for base in bases_of(found)}
    commented = {
        (owner_of(found), found.name, bases_of(found))
        for found in declarations
        if found.comment and found.kind in _MEMBERS
    }
    prototypes = {
        (found.name, len(found.params))
        for found in declarations
        if found.comment and found.kind is Kind.FUNCTION and not found.body
    }
    return Outline(tuple(sorted(links)), tuple(sorted(commented)), tuple(sorted(prototypes)))


class Lineage:
    """Types are known by their bare names, so two of one name share their bases."""

    def __init__(self) -> None:
        self._outlines: dict[Hashable, Outline] = {}
        self._bases: dict[str, list[str]] = {}
        self._commented: dict[tuple[str, str], list[tuple[str, ...]]] = {}
        self._prototypes: dict[str, list[int]] = {}

    def learn(self, file: Hashable, declarations: Sequence[Declaration]) -> None:
        """Replace what is known of one file."""
        self.put(file, outline_of(declarations))

    def put(self, file: Hashable, outline: Outline) -> None:
        """Replace one file's outline; an empty one forgets the file."""
        old = self._outlines.pop(file, Outline())
        _discard(self._bases, old.links)
        _discard(self._commented, (((owner, name), bases) for owner, name, bases in old.commented))
        _discard(self._prototypes, old.prototypes)
        if any(outline):
            self._outlines[file] = outline
        for name, base in outline.links:
            self._bases.setdefault(name, []).append(base)
        for owner, name, bases in outline.commented:
            self._commented.setdefault((owner, name), []).append(bases)
        for name, count in outline.prototypes:
            self._prototypes.setdefault(name, []).append(count)

    def inherits_comment(self, declaration: Declaration) -> bool:
        """Tell whether the overridden method, or a function's prototype, has a comment."""
        if declaration.kind is Kind.FUNCTION:
            counts = self._prototypes.get(declaration.name, ())
            return bool(declaration.body) and len(declaration.params) in counts
        owner, bases = owner_of(declaration), bases_of(declaration)
        return declaration.kind in _MEMBERS and any(
            (ancestor, its_bases) != (owner, bases)  # as in `class Reader(io.Reader)`
            for ancestor in self.ancestors(owner, bases)
            for its_bases in self._commented.get((ancestor, declaration.name), ())
        )

    def ancestors(self, owner: str, bases: Sequence[str]) -> list[str]:
        """Return all that a type extends, nearest first."""
        # A method defined outside its C++ class does not see the bases of that class.
        found = list(dict.fromkeys(bases or sorted(self._bases.get(owner, ()))))
        for name in found:
            found.extend(sorted(set(self._bases.get(name, ())).difference(found)))
        return found


def _discard(lists: dict[Key, list[Value]], items: Iterable[tuple[Key, Value]]) -> None:
    for key, value in items:
        lists[key].remove(value)
        if not lists[key]:
            del lists[key]
