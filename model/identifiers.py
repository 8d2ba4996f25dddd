"""Telling identifiers from ordinary words."""

import re

FUNCTION_WORDS = frozenset(
    {"a", "an", "and", "as", "be", "by", "for", "from", "if", "in", "is", "it", "of", "on", "or"}
    | {"that", "the", "this", "to", "with", ",", "-", "/", "'", '"', "(", ")"}
)

_PIECE = re.compile(r"[A-Z]+s?(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\d_]+")
_COMPOUND = re.compile(r"_|[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|\w\w\.[A-Za-z]")


def pieces(text: str) -> list[str]:
    """Split `parseURL_list` into "parse", "URL" and "list"."""
    return _PIECE.findall(text)


def is_compound(word: str) -> bool:
    """Whether a word is spelled as only code is: `file_name`, `fileName`, `os.path`."""
    return _COMPOUND.search(word) is not None


def is_abbreviation(short: str, word: str) -> bool:
    """Whether a piece of a name can stand for a word: `ctx` for "context", `keys` for "key"."""
    if short[0] != word[0] or len(short) == 1:
        return short == word
    letters = iter(word)
    return short[:4] == word[:4] or all(letter in letters for letter in short.removesuffix("s"))
