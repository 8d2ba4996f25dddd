"""Everything that shapes the tree network; the papers' ablations are its switches."""

from dataclasses import dataclass

from typegloss.grammars.typed_tree import NodeType

COPYABLE = (
    NodeType.NAME,
    NodeType.PARAMETER,
    NodeType.TYPE,
    NodeType.CALLEE,
    NodeType.MEMBER,
    NodeType.IDENTIFIER,
    NodeType.STRING,
    NodeType.CONSTANT,
    NodeType.COMMENT,
)


@dataclass(frozen=True)
class Config:
    size: int = 256
    heads: int = 4
    dropout: float = 0.1
    generated: int = 6000  # the commonest words can be generated; the rest only copied
    types: int = len(NodeType)

    # The encoder.
    typed: bool = True  # node types select parameter sets
    rank: int | None = 4  # of each type's set, beside a shared matrix; None: a full matrix each
    arity: int | None = None  # N-ary: one forget gate per child position; None: child-sum
    statements: bool = True  # read words by statement and relate the statements; else by node

    # The decoder.
    highway: bool = True  # a depth gate joins the cells of its two layers
    copy: bool = True
    mask: bool = True  # only the types in `copyable` may be copied
    copyable: tuple[int, ...] = COPYABLE
    decay: float = 0.6  # γ; 0 turns copy decay off

    # The search.
    beam: int = 2
    longest: int = 24  # words in a sentence
    length_penalty: float = 0.8  # hypotheses are ranked by log p / length ** this
    repeats: bool = False  # whether a content word may stand twice in a sentence
