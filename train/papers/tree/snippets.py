"""Python source as CoNaLa's typed trees, which have the node classes of Python 3.6."""

import ast
import re
from typing import Any

Node = dict[str, Any]

FIELD = re.compile(r"(\w+)[*?]? (\w+)[,)]")  # in a node class's docstring: `Call(expr func, ...`
OMITTED = {"ctx", "type_comment", "type_ignores", "type_params", "posonlyargs", "is_async"}


def snippet_tree(code: str) -> Node:
    return tree_of(ast.parse(code))


def tree_of(node: ast.AST) -> Node:
    if isinstance(node, ast.Constant):
        return constant(node.value)
    kind = type(node)
    fields = []
    for field_type, name in FIELD.findall(kind.__doc__ or ""):
        value = getattr(node, name)
        values = [each for each in (value if isinstance(value, list) else [value]) if each]
        if name in OMITTED:
            continue
        if field_type in ("identifier", "int"):
            fields += [typed(str(each), field_type) for each in values]
        elif name == "slice":
            fields.append(typed(name, "slice", subscript(value)))
        else:
            fields.append(typed(name, field_type, *map(tree_of, values)))
    base = kind.__mro__[1]
    return typed(kind.__name__, (kind if base is ast.AST else base).__name__.lower(), *fields)


def constant(value: object) -> Node:
    if isinstance(value, str):
        return typed("Str", "expr", typed(value, "string"))
    if value is None or isinstance(value, bool):
        return typed(
            "NameConstant", "expr", typed(str(value).replace("None", "value"), "singleton")
        )
    return typed("Num", "expr", typed(str(value), "object"))


def subscript(index: ast.expr) -> Node:
    if isinstance(index, ast.Slice):
        return tree_of(index) | {"type": "slice"}
    if isinstance(index, ast.Tuple) and any(isinstance(each, ast.Slice) for each in index.elts):
        return typed("ExtSlice", "slice", typed("dims", "slice", *map(subscript, index.elts)))
    return typed("Index", "slice", typed("value", "expr", tree_of(index)))


def typed(root: str, kind: str, *children: Node) -> Node:
    return {"root": root, "type": kind, "children": list(children)}
