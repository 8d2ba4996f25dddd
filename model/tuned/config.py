"""The shape of the adapters, and which set each node type selects."""

from dataclasses import dataclass

from typegloss.grammars.typed_tree import NodeType

PROSE = -1  # what is not code has the shared ranks alone
SETS = {
    NodeType.NAME: 0,
    NodeType.PARAMETER: 1,
    NodeType.TYPE: 2,
    NodeType.CALLEE: 2,
    NodeType.MEMBER: 2,
    NodeType.IDENTIFIER: 2,
    NodeType.STRING: 3,
    NodeType.CONSTANT: 3,
    NodeType.COMMENT: 3,
    NodeType.KEYWORD: 4,
    NodeType.PUNCTUATION: 4,
}
SET_COUNT = max(SETS.values()) + 1


@dataclass(frozen=True)
class Config:
    shared: int = 10  # ranks that every token uses
    rank: int = 1  # further ranks for each set; with 0 the adapter is untyped
    layers: int = 20  # how many of the base's top layers are adapted
    longest: int = 32  # tokens in a sentence
