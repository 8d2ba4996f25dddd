"""Carry a sentence from one declaration to another by changing the names in it."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from typegloss.model.english import ARTICLES, LINKS, VERBS, article_for, inflected, is_plural
from typegloss.model.memory.entry import IDENTIFIER, stem, stems
from typegloss.model.sentences import WORD, words

_JOINTS = ("", " ", "_", "-")
_ARTICLE = re.compile(r"\b([Aa])n? ([`*']*)$")
_BEFORE_A_VERB = re.compile(r"(?:^|\b(?:to|be|being|will|should|is|was|and|or|\w+ly) )$")
_BEFORE_ONE_THING = re.compile(r"(?i)\b(?:an?|each|this|one) (?:\w+ )?$")
_NEXT_WORD = re.compile(r"[ -]?(\w*)")

Run = Sequence[re.Match[str]]  # words that follow each other in a sentence


class Swap(NamedTuple):
    """Words in which two names differ."""

    old: tuple[str, ...]
    new: tuple[str, ...]
    is_verb: bool = False


@lru_cache(maxsize=4096)
def swaps_between(old_name: str, new_name: str, functions: bool = False) -> tuple[Swap, ...]:
    """Return how two names differ, as far as they can be lined up, longer runs first.

    The names of `functions` may open with a verb, which is lined up apart.
    """
    old, new = tuple(words(old_name)), tuple(words(new_name))
    if new_name.startswith("__") and new_name.endswith("__"):  # no word of prose
        return ()
    if not functions or not new or new[0] not in VERBS:
        return tuple(_swaps(old, new))
    if old and old[0] in VERBS:
        verbs = [Swap(old[:1], new[:1], is_verb=True)] if old[0] != new[0] else []
        return (*_swaps(old[1:], new[1:]), *verbs)
    return tuple(_swaps(old, new if 1 < len(new) <= len(old) else new[1:]))


def _swaps(old: tuple[str, ...], new: tuple[str, ...]) -> list[Swap]:
    if old == new or not old or not new:
        return []
    head = _common_length(old, new)
    tail = _common_length(old[head:][::-1], new[head:][::-1])
    if head + tail == min(len(old), len(new)):  # words were only added or dropped
        if tail:
            tail -= 1
        elif len(old) > len(new):
            head -= 1
        else:
            return []
    whole = Swap(old[head : len(old) - tail], new[head : len(new) - tail])
    swaps = [whole] if len(whole.new) <= 3 and LINKS.isdisjoint(whole.old + whole.new) else []
    if len(old) == len(new) and (head or tail):
        pairs = zip(whole.old, whole.new, strict=True)
        swaps += [Swap((a,), (b,)) for a, b in pairs if a != b and (a in LINKS) == (b in LINKS)]
    return list(dict.fromkeys(swaps))


def _common_length(first: Sequence[str], second: Sequence[str]) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(first), len(second)))


def with_identifiers(sentence: str, renamed: Mapping[str, str]) -> str:
    """Replace whole identifiers, all at once."""
    names = list(IDENTIFIER.finditer(sentence))
    staying = {found[0] for found in names}.difference(renamed)
    for found in reversed(names):
        if found[0] in renamed and renamed[found[0]] not in staying:
            sentence = _spliced(sentence, *found.span(), renamed[found[0]])
    return sentence


def with_words(sentence: str, swap: Swap) -> str:
    """Replace a run of words, in prose or in an identifier, wherever the result is English."""
    wanted, present = tuple(map(stem, swap.old)), stems(sentence)
    added = set(map(stem, swap.new)).difference(wanted)
    if wanted[0] not in present or not added.isdisjoint(present):
        return sentence
    found = list(WORD.finditer(sentence))
    index = len(found) - len(wanted)
    while index >= 0:
        run = found[index : index + len(wanted)]
        if present[index : index + len(wanted)] == wanted and (text := _replacement(swap, run)):
            sentence = _spliced(sentence, run[0].start(), run[-1].end(), text)
            index -= len(wanted) - 1
        index -= 1
    return sentence


def _replacement(swap: Swap, run: Run) -> str:
    """Write the new words the way that the old ones stand, or give "" if they would not fit."""
    text, start, end = run[0].string, run[0].start(), run[-1].end()
    if any(text[run[i - 1].end() : run[i].start()] not in _JOINTS for i in range(1, len(run))):
        return ""
    new = [*swap.new[:-1], inflected(swap.new[-1], swap.old[-1], run[-1][0].lower())]
    around = text[max(start - 1, 0) : end + 1]
    if "_" in around:
        joined = "_".join(new)
    elif re.search(r"[a-z][A-Z]", around):
        joined = new[0] + "".join(word.capitalize() for word in new[1:])
    elif _reads_well(swap, run, new[-1]):
        joined = re.sub(r" (?=\d)", "", " ".join(new))
    else:
        return ""
    if len(run[0][0]) > 1 and text[start:end].isupper():
        if "_" in around or len(joined) <= 4:
            return joined.upper()
        return joined.capitalize() if start == 0 else joined
    is_capital = text[start].isupper() and (start == 0 or run[-1][0][0].isupper())
    return joined[0].upper() + joined[1:] if is_capital else joined


def _reads_well(swap: Swap, run: Run, last: str) -> bool:
    """A verb gives way to a verb, and a phrase to another only where it ends."""
    text, written = run[0].string, run[-1][0].lower()
    before, following = text[: run[0].start()], _NEXT_WORD.findall(text, run[-1].end())[0]
    ends = not following or following in LINKS
    opens = not before and not ends
    if (
        following in ARTICLES
        or (written != swap.old[-1] and (opens or written.endswith(("ed", "ing"))))
        or (swap.old[0] in VERBS and _BEFORE_A_VERB.search(before))
    ):
        return len(swap.old) == len(swap.new) == 1 and swap.new[0] in VERBS
    is_one = not is_plural(written) and _BEFORE_ONE_THING.search(before)
    if swap.is_verb or (is_one and is_plural(last)):
        return False
    return ends or len(swap.old) == len(swap.new) or swap.old[-1] == swap.new[-1]


def _spliced(sentence: str, start: int, end: int, text: str) -> str:
    """Replace a span, and make an "a" or "an" before it agree."""
    before = _ARTICLE.sub(rf"\g<1>{article_for(text)[1:]} \2", sentence[:start])
    return before + text + sentence[end:]
