"""Reads parameters and fields, by the field names that tree-sitter grammars share."""

from collections.abc import Mapping

from tree_sitter import Node

from typegloss.grammars.declaration import Variable
from typegloss.grammars.parsing import field_of, line_of, parts_of, text_of

_NAME_FIELDS = ("name", "pattern", "left", "declarator", "property")
_DEFAULT_FIELDS = ("value", "default_value", "right")
_NAMELESS = frozenset(
    """object_pattern array_pattern tuple_pattern tuple_struct_pattern struct_pattern slice_pattern
    destructured_parameter computed_property_name attribute_specifier""".split()  # noqa: SIM905
)
_NOT_NAMES = frozenset({"", "_"})


def read_variables(node: Node, variadics: Mapping[str, str]) -> list[Variable]:
    """Read the variables that one node declares, such as `a: int = 1` or `int a, b`."""
    if _is_name(node):
        return [] if (name := text_of(node)) in _NOT_NAMES else [Variable(name)]
    several = node.children_by_field_name("declarator") or node.children_by_field_name("name")
    named = [child for child in several if child.is_named]
    paths = [[node, *path_to_name(child)] for child in named] or [path_to_name(node)]
    variables = (_read(path, variadics) for path in paths if _is_name(path[-1]))
    return [variable for variable in variables if variable.name not in _NOT_NAMES]


def path_to_name(node: Node) -> list[Node]:
    """Follow a declarator or pattern inwards to the name that it binds, if it has one."""
    path = [node]
    while not _is_name(node) and (inner := _inner(node)):
        path.append(node := inner)
    return path


def _inner(node: Node) -> Node | None:
    if node.type in _NAMELESS or node.type.startswith("abstract_"):
        return None
    if inner := field_of(node, *_NAME_FIELDS):
        return inner
    annotation = node.child_by_field_name("type")
    parts = [part for part in parts_of(node) if part != annotation]
    named = (part for part in parts[::-1] if _is_name(part) or part.type.endswith("declarator"))
    return next(named, parts[0] if parts else None)


def _is_name(node: Node) -> bool:
    return node.type == "name" or (node.type.endswith("identifier") and not node.child_count)


def _read(path: list[Node], variadics: Mapping[str, str]) -> Variable:
    annotation = default = None
    prefix = ""
    for node in path[:-1]:
        annotation = annotation or node.child_by_field_name("type")
        default = default or field_of(node, *_DEFAULT_FIELDS) or _after_equals(node)
        prefix = prefix or variadics.get(node.type, "")
    if default and default.start_byte < path[-1].start_byte:  # that of an earlier name
        default = None
    return Variable(
        name=text_of(path[-1]),
        type=line_of(annotation).removeprefix(":").strip(),
        default=line_of(default),
        prefix=prefix,
        optional=default is not None or path[0].type.startswith("optional"),
    )


def _after_equals(node: Node) -> Node | None:
    last = node.child_count - 1
    return node.child(last) if last > 1 and node.child(last - 1).type == "=" else None
