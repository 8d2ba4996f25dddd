"""The typed tree: syntax in the small set of types that all languages share."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum


class NodeType(IntEnum):
    """What a node is to the model. Trained weights are indexed by these numbers."""

    # Inner nodes.
    DECLARATION = 0
    BLOCK = 1  # its children are statements
    BRANCH = 2
    LOOP = 3
    RETURN = 4  # yields too
    THROW = 5
    ASSIGNMENT = 6
    CALL = 7
    EXPRESSION = 8  # any other inner node
    # Leaves.
    NAME = 9  # the name of the declaration at the root
    PARAMETER = 10  # a parameter or field of the root, where declared and wherever used
    TYPE = 11
    CALLEE = 12
    MEMBER = 13  # an attribute, a keyword argument's name, an SQL column
    IDENTIFIER = 14
    STRING = 15  # the whole literal, quotes included
    CONSTANT = 16  # numbers, booleans, null
    COMMENT = 17  # an ordinary comment in the body
    KEYWORD = 18  # operators too
    PUNCTUATION = 19


@dataclass(slots=True)
class Node:
    """A leaf holds its source text, and an inner node holds none."""

    type: NodeType
    text: str = ""
    children: tuple["Node", ...] = ()
    gap: str = ""  # the white space before a leaf, reduced to "", " " or "\n"

    def leaves(self) -> Iterator["Node"]:
        """Yield the leaves in source order."""
        pending = [self]
        while pending:
            node = pending.pop()
            if node.children:
                pending.extend(reversed(node.children))
            else:
                yield node
