"""The form in which every target language hands over its trees."""

from typing import NamedTuple, Protocol

LIST = "*"  # ends the name of a nonterminal that stands for one subtree or more


class Tree(NamedTuple):
    label: str
    fields: dict[str, list["Tree"]]  # subtrees by nonterminal, in order


class Syntax(Protocol):
    """A module that turns one language's code into trees and back."""

    def parse(self, code: str) -> Tree:
        """Raise `SyntaxError` if the code is not in the language."""

    def render(self, tree: Tree) -> str: ...

    def words(self, description: str) -> list[str]: ...

    def copied(self, nonterminal: str, word: str) -> str | None:
        """The label of the leaf that a word of the description becomes here, if any."""
