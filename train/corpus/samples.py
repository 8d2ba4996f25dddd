"""Training samples, and their files: one line of JSON each."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import MISSING, dataclass, fields
from pathlib import Path
from sys import intern
from typing import Any

from typegloss.grammars.declaration import Declaration, Kind, Part, Slot, Span, Variable
from typegloss.grammars.typed_tree import Node, NodeType
from typegloss.model.brief import Brief, Example

_NODE_TYPES = {int(node_type): node_type for node_type in NodeType}
_SPANS = ("span", "name_span", "comment", "body")


@dataclass(frozen=True, slots=True)
class Sample:
    """What a writer would be given, and what the authors wrote for each of the brief's slots."""

    project: str
    brief: Brief
    targets: dict[Slot, str]


def write_samples(path: Path, samples: Iterable[Sample]) -> int:
    """Write the file, which appears only once it is whole; return the number of samples."""
    lines = [json.dumps(_encode(sample), separators=(",", ":")) + "\n" for sample in samples]
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f"{path.name}.part")
    unfinished.write_text("".join(lines), encoding="utf-8")
    unfinished.replace(path)
    return len(lines)


def read_samples(path: Path) -> Iterator[Sample]:
    """Yield a file's samples. Their trees share equal leaves, so do not change them."""
    leaves = _Leaves()
    with path.open(encoding="utf-8") as lines:
        for line in lines:
            yield _decode(json.loads(line), leaves)


def _encode(sample: Sample) -> dict[str, Any]:
    brief = sample.brief
    return {
        "project": sample.project,
        "language": brief.language,
        "module": brief.module,
        "declaration": _encode_record(brief.declaration),
        "slots": [
            [*slot, sample.targets[slot], brief.examples.get(slot, [])] for slot in brief.slots
        ],
        "tree": _encode_tree(brief.tree),
    }


def _decode(row: dict[str, Any], leaves: "_Leaves") -> Sample:
    targets, examples = {}, {}
    for part, name, target, found in row["slots"]:
        slot = Slot(Part(part), name)
        targets[slot] = target
        if found:
            examples[slot] = [Example(*example) for example in found]
    declaration = _decode_declaration(row["declaration"])
    tree = _decode_tree(row["tree"], leaves)
    brief = Brief(row["language"], row["module"], declaration, tree, list(targets), examples)
    return Sample(intern(row["project"]), brief, targets)


def _encode_record(record: Declaration | Variable) -> dict[str, Any]:
    """Return the fields that differ from their defaults."""
    values = {
        field.name: value
        for field in fields(record)
        if (value := getattr(record, field.name)) != field.default or field.default is MISSING
    }
    for name in values.keys() & {"params", "fields"}:
        values[name] = [_encode_record(variable) for variable in values[name]]
    return values


def _decode_declaration(values: dict[str, Any]) -> Declaration:
    for name, value in values.items():
        if name in ("params", "fields"):
            values[name] = tuple(Variable(**variable) for variable in value)
        elif name in ("span", "name_span", "comment", "body"):
            values[name] = Span(*value)
        elif isinstance(value, list):
            values[name] = tuple(value)
    values["kind"] = Kind(values["kind"])
    return Declaration(**values)


def _encode_tree(root: Node) -> list[str | int]:
    """List the nodes, parents last, which needs no recursion to write or read.

    A leaf is one string: its type as a letter, its gap ("_" for none) and its text. An inner node
    is one number: 100 for each child, plus its type.
    """
    codes: list[str | int] = []
    pending = [root]
    while pending:
        node = pending.pop()
        pending.extend(node.children)
        if node.children:
            codes.append(100 * len(node.children) + node.type)
        else:
            codes.append(chr(ord("a") + node.type) + (node.gap or "_") + node.text)
    return codes[::-1]


def _decode_tree(codes: list[str | int], leaves: "_Leaves") -> Node:
    nodes: list[Node] = []
    for code in codes:
        if isinstance(code, str):
            nodes.append(leaves[code])
        else:
            count, node_type = divmod(code, 100)
            nodes[-count:] = [Node(_NODE_TYPES[node_type], "", tuple(nodes[-count:]))]
    return nodes[0]


class _Leaves(dict[str, Node]):
    """Makes each distinct leaf once."""

    def __missing__(self, code: str) -> Node:
        node_type = _NODE_TYPES[ord(code[0]) - ord("a")]
        leaf = self[code] = Node(node_type, code[2:], gap=code[1].strip("_"))
        return leaf
