"""What the syntax tree knows about one declaration. Offsets count the bytes of UTF-8 text."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class Span(NamedTuple):
    start: int
    end: int


class Edit(NamedTuple):
    """Replace the bytes from `start` up to `end` with `text`."""

    start: int
    end: int
    text: str


def apply(data: bytes, edits: Iterable[Edit]) -> bytes:
    """Make the edits, or raise `ValueError` if they overlap or lie outside the text."""
    pieces, at = [], 0
    for start, end, text in sorted(edits, key=lambda edit: edit[:2]):
        if not at <= start <= end <= len(data):
            raise ValueError("the edits overlap or lie outside the text")
        pieces += [data[at:start], text.encode(errors="surrogatepass")]
        at = end
    return b"".join([*pieces, data[at:]])


class Kind(StrEnum):
    FUNCTION = "function"
    METHOD = "method"
    CONSTRUCTOR = "constructor"
    PROPERTY = "property"
    TYPE = "type"
    QUERY = "query"


class Part(StrEnum):
    SUMMARY = "summary"
    PARAM = "param"
    RETURNS = "returns"
    YIELDS = "yields"
    RAISES = "raises"
    FIELD = "field"


class Slot(NamedTuple):
    """The place of one sentence in a comment; `name` is the parameter, exception or field."""

    part: Part
    name: str = ""


SUMMARY = Slot(Part.SUMMARY)
RETURNS = Slot(Part.RETURNS)
YIELDS = Slot(Part.YIELDS)


@dataclass(frozen=True, slots=True)
class Variable:
    """A parameter or a field."""

    name: str  # without `*`, `...`, `&` or `$`
    type: str = ""
    default: str = ""
    prefix: str = ""  # what marks it as variadic: "*", "**", "..." or Ruby's "&"
    optional: bool = False


@dataclass(frozen=True, slots=True)
class Declaration:
    """A function, type or query that can carry a doc comment."""

    name: str
    kind: Kind
    span: Span  # with its decorators, attributes and `export`, without a comment above
    name_span: Span
    line: int  # of the name, from 1
    comment: Span | None = None  # its doc comment, delimiters included
    body: Span | None = None
    owner: str = ""  # the enclosing type, or the receiver's
    bases: tuple[str, ...] = ()  # what the owner, or a type itself, extends or implements
    params: tuple[Variable, ...] = ()  # without the receiver
    unnamed: tuple[int, ...] = ()  # positions of the destructured or nameless parameters
    type_params: tuple[str, ...] = ()
    fields: tuple[Variable, ...] = ()
    returns: bool = False
    yields: bool = False
    result_type: str = ""
    raises: tuple[str, ...] = ()  # the exceptions that escape
    private: bool = False
    local: bool = False  # declared inside a function
    test: bool = False
    overload: bool = False  # a signature beside the implementation, as with `@overload`
    override: bool = False  # marked as overriding, or implementing a trait
    unsafe: bool = False

    @property
    def slots(self) -> list[Slot]:
        """The sentences that a whole comment has, in order."""
        return [
            SUMMARY,
            *(Slot(Part.PARAM, param.name) for param in self.params),
            *(Slot(Part.FIELD, field.name) for field in self.fields),
            *([RETURNS] if self.returns else []),
            *([YIELDS] if self.yields else []),
            *(Slot(Part.RAISES, name) for name in self.raises),
        ]
