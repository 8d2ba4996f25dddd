"""Lists the calls that a declaration makes, and the names that it passes on."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node, QueryCursor

from typegloss.grammars.language import Language
from typegloss.grammars.parsing import field_of, parts_of, text_of

_LAST_NAME = re.compile(r"(\w+)[?!]?(?:(?:::)?<[^()]*>)?$")
_PASSED = re.compile(r"(?:(\w+) ?[=:] ?)?(?:ref |out |in |&mut |[&$]|\*\*?|\.\.\.\$?)?([^\W\d]\w*)")
_UNLABELLED = ("arguments", "token_tree", "term")  # kinds of argument list that are in no field
_LONGEST = 120  # bytes of an argument that could still be a plain name


class Call(NamedTuple):
    callee: str  # the last name of what is called: `open` for `os.open`
    arguments: tuple[tuple[str | int, str], ...]  # (keyword or position from 0, identifier)


def calls_in(language: Language, node: Node, data: bytes) -> list[Call]:
    """List the calls in a node of the text `data`, in source order."""
    captured = QueryCursor(language.calls_and_assignments).captures(node).get("call", [])
    calls = []
    for call in sorted(captured, key=lambda call: call.byte_range):
        callee = language.callee(call)
        start, end = callee.byte_range if callee else (0, 0)
        if name := _LAST_NAME.search(
            data[max(start, end - _LONGEST) : end].decode(errors="ignore")
        ):
            calls.append(Call(name[1], tuple(_names_passed(call))))
    return calls


def _names_passed(call: Node) -> Iterator[tuple[str | int, str]]:
    last = call.named_children[-1]
    arguments = field_of(call, "arguments") or (last if last.type in _UNLABELLED else None)
    for position, argument in enumerate(parts_of(arguments)):
        short = argument.end_byte - argument.start_byte <= _LONGEST
        if short and (passed := _PASSED.fullmatch(text_of(argument))):
            yield passed[1] or position, passed[2]
