"""A brief as the tree network reads it: a bounded list of shallow statement trees."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from typegloss.grammars.declaration import Part, Slot
from typegloss.grammars.typed_tree import Node, NodeType
from typegloss.model.brief import Brief
from typegloss.model.identifiers import is_compound, pieces
from typegloss.model.tree.vocabulary import tokens

DEPTH = 3  # of a statement tree; what lies deeper hangs from its ancestor
HEADER_WORDS = 160
BODY_WORDS = 64
STATEMENT_WORDS = 24
LEAF_WORDS = 12
EXAMPLES = 2
EXAMPLE_WORDS = 24
GRADES = 8  # steps of an example's closeness
PARTS = list(Part)


class Twig(NamedTuple):
    type: int
    words: Sequence[str] = ()
    children: Sequence["Twig"] = ()
    text: str = ""  # a leaf's identifier, which may be copied whole where it has several words


class Query(NamedTuple):
    """One sentence to write: its part, the leaf that it is about, and graded examples."""

    part: int = 0
    about: str = ""
    examples: Sequence[tuple[int, Sequence[str]]] = ()


@dataclass(frozen=True, slots=True)
class Outline:
    statements: Sequence[Twig]
    queries: Sequence[Query] = (Query(),)


def outline(brief: Brief) -> Outline:
    """Keep the context, the signature, the first statements and the last one."""
    header, *body = cut(brief.tree)
    statements = [context(brief), trimmed(header, HEADER_WORDS)]
    distinct = list({tuple(words_of(twig)): twig for twig in body}.values())
    room = BODY_WORDS
    for twig in distinct[:-1]:
        if room > 0:
            statements.append(trimmed(twig, STATEMENT_WORDS))
            room -= sum(1 for _ in words_of(statements[-1]))
    statements += [trimmed(twig, STATEMENT_WORDS) for twig in distinct[-1:]]
    return Outline(statements, [query(brief, slot) for slot in brief.slots])


def context(brief: Brief) -> Twig:
    declaration = brief.declaration
    leaves = [
        Twig(NodeType.KEYWORD, [brief.language, declaration.kind.value]),
        leaf(Node(NodeType.COMMENT, brief.module)),
        leaf(Node(NodeType.TYPE, declaration.owner)),
        leaf(Node(NodeType.NAME, declaration.name)),
    ]
    return Twig(NodeType.DECLARATION, children=[twig for twig in leaves if twig.words])


def query(brief: Brief, slot: Slot) -> Query:
    examples = [
        (min(int(example.closeness * GRADES), GRADES - 1), tokens(example.text)[:EXAMPLE_WORDS])
        for example in brief.examples.get(slot, ())[:EXAMPLES]
    ]
    about = slot.name.replace("::", ".").rpartition(".")[2] or brief.declaration.name
    return Query(PARTS.index(slot.part), about, examples)


def cut(root: Node) -> list[Twig]:
    """Cut a tree at its blocks into statement trees, in source order, as ASTNN does."""
    statements: list[Twig] = []
    pending = [root]
    while pending:
        nested: list[Node] = []
        node = pending.pop()
        twigs = grow(node, DEPTH, nested)
        if twigs or not statements:
            statements.append(twigs[0] if len(twigs) == 1 else Twig(node.type, children=twigs))
        pending += reversed(nested)
    return statements


def grow(node: Node, depth: int, nested: list[Node]) -> list[Twig]:
    """Give the twigs that stand for a node, and add the statements inside it to `nested`."""
    if node.type is NodeType.BLOCK:
        nested += node.children
        return []
    if not node.children:
        return [twig] if (twig := leaf(node)).words else []
    if depth > 0:
        children = [twig for child in node.children for twig in grow(child, depth - 1, nested)]
        return [Twig(node.type, children=children)] if len(children) > 1 else children
    flat, pending = [], [node]
    while pending:
        below = pending.pop()
        if below.children and below.type is not NodeType.BLOCK:
            pending += reversed(below.children)
        else:
            flat += grow(below, 0, nested)
    return flat


def leaf(node: Node) -> Twig:
    if node.type is NodeType.PUNCTUATION or node.text in ("self", "this", "$this", "="):
        return Twig(node.type)
    if node.type is NodeType.KEYWORD:
        return Twig(node.type, [node.text])
    text = node.text.strip("\"'`$@")
    whole = text if text.isidentifier() else ""
    words = pieces(text[:200])[:LEAF_WORDS]
    return Twig(node.type, [w.lower() for w in words] if is_compound(whole) else words, text=whole)


def trimmed(twig: Twig, room: int) -> Twig:
    """Drop the leaves that begin after the first `room` words."""
    kept = []
    for child in twig.children:
        if room <= 0:
            break
        kept.append(trimmed(child, room))
        room -= sum(1 for _ in words_of(kept[-1]))
    return twig._replace(children=kept) if kept else twig


def words_of(twig: Twig) -> Iterator[str]:
    yield from twig.words
    for child in twig.children:
        yield from words_of(child)
