"""What a comment style must say for itself. The defaults suit a comment of plain prose."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from typegloss.grammars.declaration import RETURNS, YIELDS, Declaration, Part, Slot
from typegloss.grammars.styles import prose
from typegloss.grammars.styles.frames import Comment
from typegloss.grammars.styles.outline import Outline, first_paragraph


@dataclass(frozen=True, slots=True)
class Item:
    """An entry that is about to be written."""

    part: Part
    name: str = ""
    text: str = ""
    type: str = ""
    prefix: str = ""  # of a variadic parameter
    default: str = ""
    optional: bool = False
    typed: bool = False  # state the type even where the style can do without
    title: str = ""  # of the section that it comes from, in a conversion
    like: str = ""  # the first line of a neighbour, whose habits it follows

    @property
    def slot(self) -> Slot:
        return Slot(self.part, self.name)

    @property
    def shown_type(self) -> str:
        return self.type if self.typed else ""


class Form(NamedTuple):
    """What stands around a sentence."""

    head: str = ""
    hang: str = ""  # before each further line
    tail: str = ""
    above: Sequence[str] = ()
    below: Sequence[str] = ()


class Style:
    name: str
    languages: tuple[str, ...]
    opener = "/**"
    parts: tuple[Part, ...] = ()  # those that it writes after the summary, in order
    gap = True  # a blank line follows the summary
    spaced = True  # a blank line separates the sections
    expects_result = True  # a comment that lists parameters is stale without the result
    summary_form = Form()

    # Reading.

    def outline(self, lines: Sequence[str]) -> Outline:
        return Outline(first_paragraph(lines))

    def separated(self, comment: Comment) -> Comment:
        """Split the lines that hold several entries."""
        return comment

    def plain(self, text: str) -> str:
        """Turn a description into prose."""
        return prose.plain(text)

    # Writing.

    def slots(self, declaration: Declaration) -> list[Slot]:
        """List the slots that follow the summary."""
        slots = [slot for part in self.parts for slot in declaration.slots if slot.part is part]
        if self.returns_generators(declaration):
            slots.append(YIELDS)
        return sorted(slots, key=self.rank)

    def returns_generators(self, declaration: Declaration) -> bool:
        """Tell whether what a generator yields goes under the tag for results."""
        lacks_tag = Part.RETURNS in self.parts and Part.YIELDS not in self.parts
        return lacks_tag and declaration.yields and not declaration.returns

    def rank(self, slot: Slot) -> int:
        """Place a slot's section among the others."""
        part = RETURNS.part if slot == YIELDS and slot.part not in self.parts else slot.part
        return self.parts.index(part) if part in self.parts else -1

    def group(self, slot: Slot) -> Hashable:
        """Return what the slots of one section have in common."""
        return slot.part

    def summary(self, declaration: Declaration, sentence: str) -> str:
        return sentence

    def facts(self, declaration: Declaration, signature: str) -> dict[int, Item]:
        """Return entries that the signature alone fills, by their place among the parameters."""
        return {}

    def section(self, item: Item) -> Form:
        """Return the lines above and below the section that an item opens."""
        return Form()

    def form(self, item: Item, indent: str) -> Form:
        raise NotImplementedError(f"{self.name} comments have no entries")

    def escape(self, text: str) -> str:
        """Keep a tidied sentence from being read as markup."""
        return text
