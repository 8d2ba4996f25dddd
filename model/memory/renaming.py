"""Carry a sentence from one declaration to another by changing the names in it."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from typegloss.model.memory.entry import IDENTIFIER, stem
from typegloss.model.sentences import WORD, words

_JOINTS = ("", " ", "_", "-")
_ARTICLE = re.compile(r"\b([Aa])n? ([`*]*)$")
_VOWEL_SOUND = re.compile(r"(?i)[aeio]|u(?!s[ea]|ni|r[il]|ti|u)")


class Swap(NamedTuple):
    """The words in which two names differ."""

    old: tuple[str, ...]
    new: tuple[str, ...]


@lru_cache(maxsize=4096)
def swaps_between(old_name: str, new_name: str) -> tuple[Swap, ...]:
    """Return how two names differ; nothing if they are alike, or too unlike to line up."""
    old, new = tuple(words(old_name)), tuple(words(new_name))
    if old == new or not old or not new:
        return ()
    head = _common_length(old, new)
    tail = _common_length(old[head:][::-1], new[head:][::-1])
    if not head and not tail and len(old) + len(new) > 2:
        return (Swap(old, new),) if not set(old) & set(new) else ()
    if head + tail == min(len(old), len(new)):  # words were only added or dropped
        if tail and (head or len(old) > len(new)):
            tail -= 1
        elif head > 1 or (head and len(old) > len(new)):
            head -= 1
        else:
            return ()
    whole = Swap(old[head : len(old) - tail], new[head : len(new) - tail])
    if len(old) != len(new) or len(whole.old) == 1:
        return (whole,)
    return (whole, *(Swap((a,), (b,)) for a, b in zip(*whole, strict=True) if a != b))


def with_identifiers(sentence: str, renamed: Mapping[str, str]) -> str:
    """Replace whole identifiers, all at once."""
    for found in reversed(list(IDENTIFIER.finditer(sentence))):
        if found[0] in renamed:
            sentence = _spliced(sentence, *found.span(), renamed[found[0]])
    return sentence


def with_words(sentence: str, swap: Swap) -> str:
    """Replace a run of words, in prose or in an identifier, keeping its case and its ending."""
    found, wanted = list(WORD.finditer(sentence)), [stem(word) for word in swap.old]
    present = [stem(word[0].lower()) for word in found]
    index = len(found) - len(wanted)
    while index >= 0:
        run = found[index : index + len(wanted)]
        if present[index : index + len(wanted)] == wanted and _is_unbroken(run):
            sentence = _spliced(sentence, run[0].start(), run[-1].end(), _shaped(swap, run))
            index -= len(wanted) - 1
        index -= 1
    return sentence


def _common_length(first: Sequence[str], second: Sequence[str]) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(first), len(second)))


def _is_unbroken(run: Sequence[re.Match[str]]) -> bool:
    text = run[0].string
    return all(text[run[i - 1].end() : run[i].start()] in _JOINTS for i in range(1, len(run)))


def _shaped(swap: Swap, run: Sequence[re.Match[str]]) -> str:
    """Write the new words the way that the old ones stand in the sentence."""
    text, start, end = run[0].string, run[0].start(), run[-1].end()
    new = list(swap.new)
    opens = start == 0 and len(run) == 1  # a verb, which takes the ending itself
    new[0 if opens else -1] = _inflected(new[0 if opens else -1], swap.old[-1], run[-1][0].lower())
    around = text[max(start - 1, 0) : end + 1].strip(" .,;")
    if "_" in around:
        joined = "_".join(new)
    elif re.search(r"[a-z][A-Z]", around):
        joined = new[0] + "".join(word.capitalize() for word in new[1:])
    else:
        joined = " ".join(new)
    if len(run[0][0]) > 1 and text[start:end].isupper():
        return joined.upper()
    return joined[0].upper() + joined[1:] if text[start].isupper() else joined


def _inflected(word: str, plain: str, written: str) -> str:
    """Give `word` the ending that turned `plain` into `written`."""
    if len(written) < len(plain):
        return word.removesuffix("s") if plain.endswith("s") and word[-2:] != "ss" else word
    if written == plain or not word.isalpha():
        return word
    if written.endswith("ing"):
        return word.removesuffix("e") + "ing"
    ending = "ed" if written.endswith("ed") else "s"
    if re.search(r"[^aeiou]y$", word):
        return word[:-1] + ("ied" if ending == "ed" else "ies")
    if ending == "ed":
        return word if word.endswith("ed") else word.removesuffix("e") + "ed"
    if re.search(r"(?:ss|us|x|ch|sh)$", word):
        return word + "es"
    return word.removesuffix("s") + "s"


def _spliced(sentence: str, start: int, end: int, text: str) -> str:
    """Replace a span, and make an "a" or "an" before it agree."""
    article = r"\1n \2" if _VOWEL_SOUND.match(text) else r"\1 \2"
    before = _ARTICLE.sub(article, sentence[:start])
    return before + text + sentence[end:]
