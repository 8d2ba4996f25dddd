"""The declaration that examples are sought for, and what a sentence about it may name."""

import re
from functools import lru_cache

from typegloss.grammars.declaration import Declaration
from typegloss.grammars.source import Source
from typegloss.model.memory.entry import IDENTIFIER, TOKEN, Entry, bare, code_of, entry_of, stems

_MOST_CALLS = 12
_RETURNED_CALL = re.compile(
    r"(?:\breturn|=>) (?:await |new )*(?:[\w$]+(?:\(\))?(?:\.|::|->))*(\w+)\("
)
_QUOTED = re.compile(r"`+([^`]+)`+|\{@\w+ ([^}]+)\}|(?<![\w*])\*(\w+)\*|(?<!\w)[@$](\w+)")
_CODE_SHAPED = re.compile(r"\b(?:\w+_\w*|_\w+|\w*[a-z][A-Z]\w*|[A-Z]{2,}[a-z]{2}\w*|\w+(?=\(\)))")
_LITERALS = frozenset({"true", "false", "none", "null", "nil", "undefined", "nan"})


class Target:
    def __init__(self, file: str, source: Source, declaration: Declaration) -> None:
        code = code_of(source, declaration)
        self.declaration = declaration
        self.entry = entry_of(file, source, declaration, code)
        self.identifiers = {*TOKEN.findall(code), self.entry.owner, *self.entry.bases}
        self.stems = {stem for name in self.identifiers for stem in stems(name)}
        self.returned = set(_RETURNED_CALL.findall(code))  # the callees whose result it returns
        self.passed: dict[str, dict[str, str | int]] = {}  # by callee and variable: as what
        for call in source.calls(declaration):
            if len(self.passed) < _MOST_CALLS:
                passed = self.passed.setdefault(bare(call.callee), {})
                passed.update((variable, place) for place, variable in call.arguments)
        self._data = source.data
        self._in_file: dict[str, bool] = {}

    def admits(self, sentence: str, origin: Entry) -> bool:
        """Tell whether a sentence names only what is here.

        A parameter of its origin must be in this declaration; anything else, in this file.
        """
        return all(
            name in self.identifiers
            or (all(name != variable[0] for variable in origin.variables) and self._file_has(name))
            for name in names_in(sentence)
        )

    def _file_has(self, name: str) -> bool:
        if name not in self._in_file:
            self._in_file[name] = file_has(self._data, self.declaration, name)
        return self._in_file[name]


def file_has(data: bytes, declaration: Declaration, name: str) -> bool:
    """Tell whether a name stands in a file, outside the declaration's own comment."""
    start, end = declaration.comment or (0, 0)
    word = name.encode()
    return _has_word(data, word, 0, start) or _has_word(data, word, end, len(data))


@lru_cache(maxsize=4096)
def names_in(sentence: str) -> tuple[str, ...]:
    """Return the identifiers in a sentence: what is marked as code, or shaped like it."""
    names = _CODE_SHAPED.findall(sentence)
    for groups in _QUOTED.findall(sentence):
        # A qualified name is judged by its last part: a file seldom spells out the packages.
        names += IDENTIFIER.findall(re.sub(r"(?:\w+(?:\.|::))+(?=\w)", "", "".join(groups)))
    return tuple(name for name in dict.fromkeys(names) if name.lower() not in _LITERALS)


def _has_word(data: bytes, word: bytes, start: int, end: int) -> bool:
    while (start := data.find(word, start, end)) >= 0:
        neighbours = data[start - 1 : start], data[start + len(word) : start + len(word) + 1]
        if not any(byte.isalnum() or byte == b"_" for byte in neighbours):
            return True
        start += 1
    return False
