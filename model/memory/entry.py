"""What the memory keeps of a declaration: the words of its code and its author's sentences."""

import re
from functools import lru_cache
from sys import intern
from typing import NamedTuple

from typegloss.grammars.declaration import Declaration, Kind, Part, Slot
from typegloss.grammars.source import Source
from typegloss.model.sentences import words

IDENTIFIER = re.compile(r"[^\W\d]\w*")
TOKEN = re.compile(r"\w+")

_MOST_CODE_BYTES = 4000
_MOST_CODE_WORDS = 96
_FAMILIES = {"typescript": "javascript", "tsx": "javascript", "cpp": "c"}
_FILLERS = (
    "a an the this that these those it its of to in on at by for from with as into and or "
    "if whether is are be been was will which when given specified return get"
)
_ENDING = re.compile(
    r"(?<=\w\w)(?:ies|ied|y)$|(?<=([bgmnpt]))\1(?:ing|ed)$|(?<=\w{3})(?:ing|ed|es|e)$|(?<=\w[^s])s$"
)


class Entry(NamedTuple):
    """Plain tuples and strings: a large project has 100,000, and they are saved as JSON."""

    file: str
    line: int
    family: str  # languages of one family lend each other sentences
    kind: str
    name: str
    owner: str  # a type is its own owner
    bases: tuple[str, ...]
    variables: tuple[tuple[str, str, str], ...]  # name, type and default of parameters and fields
    result_type: str
    code: str  # the distinct stems in its code, joined by spaces
    sentences: tuple[tuple[str, str, str], ...] = ()  # part, name, text

    @property
    def title(self) -> str:
        """The name that says what it is about, which for a constructor is its type's."""
        return self.owner if self.kind == Kind.CONSTRUCTOR else self.name

    @property
    def accessed(self) -> tuple[str, ...]:
        """The stems of the variable that it gets or sets, if its name says that it does."""
        name = stems(self.name)
        if self.kind == Kind.PROPERTY:
            return name
        return name[1:] if (name[:1], len(self.variables)) in ((("get",), 0), (("set",), 1)) else ()

    def sentence(self, slot: Slot) -> str:
        """Return what its author wrote for a slot, or ""."""
        for part, name, text in self.sentences:
            if name == slot.name and role(part) == role(slot.part):
                return text
        return ""

    def variable(self, name: str) -> tuple[str, str, str]:
        return next((found for found in self.variables if found[0] == name), (name, "", ""))

    def type_of(self, slot: Slot) -> str:
        is_result = slot.part in (Part.RETURNS, Part.YIELDS)
        return self.result_type if is_result else self.variable(slot.name)[1]

    def is_same(self, other: "Entry") -> bool:
        """Tell whether both are one declaration, of which either may predate an edit."""
        return (
            self.name == other.name
            and self.owner == other.owner
            and self.file == other.file
            and (self.line == other.line or self.variables == other.variables)
        )


def entry_of(file: str, source: Source, declaration: Declaration, code: str) -> Entry:
    """Describe a declaration, the same with or without its comment."""
    variables = (*declaration.params, *declaration.fields)
    identifiers = dict.fromkeys(TOKEN.findall(code))
    distinct = dict.fromkeys(stem for name in identifiers for stem in stems(name))
    return Entry(
        file=file,
        line=declaration.line,
        family=_FAMILIES.get(source.language.name, source.language.name),
        kind=declaration.kind.value,
        name=declaration.name,
        owner=intern(owner_of(declaration)),
        bases=bases_of(declaration),
        variables=tuple((intern(v.name), intern(v.type), intern(v.default)) for v in variables),
        result_type=intern(declaration.result_type),
        code=" ".join(list(distinct)[:_MOST_CODE_WORDS]),
    )


def code_of(source: Source, declaration: Declaration) -> str:
    """Return the start of a declaration's text, free of its own and its members' doc comments."""
    if declaration.kind is Kind.TYPE:
        fields = (f"{field.name} {field.type}" for field in declaration.fields)
        return " ".join([declaration.name, *declaration.bases, *fields])
    start, end = declaration.span
    cut = declaration.comment
    if cut and start <= cut.start < end:
        pieces = [source.data[start : cut.start], source.data[cut.end : end]]
    else:
        pieces = [source.data[start:end]]
    # White space is evened out first, so that a comment's does not move the limit.
    kept = b" ".join(b" ".join(pieces)[: 8 * _MOST_CODE_BYTES].split())[:_MOST_CODE_BYTES]
    return kept.decode(errors="ignore")


def owner_of(declaration: Declaration) -> str:
    return bare(declaration.name if declaration.kind is Kind.TYPE else declaration.owner)


def bases_of(declaration: Declaration) -> tuple[str, ...]:
    return tuple(intern(bare(base)) for base in declaration.bases)


def role(part: str) -> str:
    """Parameters and fields lend each other sentences; every other part keeps to itself."""
    return Part.PARAM.value if part == Part.FIELD else part


@lru_cache(maxsize=4096)
def bare(name: str) -> str:
    """Reduce `io.Reader[T]` or `std::Reader<T>` to `Reader`."""
    found = IDENTIFIER.findall(re.split(r"[\[<]", name, maxsplit=1)[0])
    return found[-1] if found else name


@lru_cache(maxsize=16384)
def stems(text: str) -> tuple[str, ...]:
    """Return the words of a name or a sentence without their English endings."""
    return tuple(map(stem, words(text)))


@lru_cache(maxsize=16384)
def topics(text: str) -> frozenset[str]:
    """Return the stems that say what a name or a sentence is about."""
    return frozenset(stems(text)).difference(stems(_FILLERS))


@lru_cache(maxsize=16384)
def stem(word: str) -> str:
    return _ENDING.sub("", word)
