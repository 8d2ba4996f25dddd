"""The little English that it takes to put one word in the place of another."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from typegloss.model.sentences import words

VERBS = frozenset((Path(__file__).with_name("verbs.txt")).read_text(encoding="utf-8").split())
ARTICLES = frozenset({"a", "an", "the"})
LINKS = frozenset(
    words(
        "after all and as at before between by for from has if in into is its no non not of on or "
        "out over that to up when where which with within without"
    )
)

_PARTICIPLES = dict(
    re.findall(
        r"(\w+):(\w+)",
        "begin:begun bind:bound broadcast:broadcast build:built cast:cast choose:chosen "
        "cut:cut do:done draw:drawn feed:fed find:found freeze:frozen get:retrieved hide:hidden "
        "keep:kept leave:left make:made put:put read:read reset:reset run:run send:sent set:set "
        "show:shown split:split take:taken throw:thrown unset:unset write:written",
    )
)
_DOUBLES = re.compile(r"^(?:un|re)?[^aeiou]+[aeiou][bdgmnpt]$|mit$|^format$")
_VOWEL_SOUND = re.compile(r"(?i)[aeio]|u(?!s[ea]|ni|r[il]|ti|u)")
_SOUNDS_AS_SPELLED = re.compile(r"(?:[aeiou][a-z]|[bcdfgj-np-tvw][aeioulr])[a-z]{2,}")
_OPPOSITES = [
    (frozenset(words(first)), frozenset(words(second)))
    for first, second in re.findall(
        r"([^,/]+)/([^,/]+)",
        "min minimum smallest lowest lower/max maximum largest highest upper, "
        "first start begin/last end stop, before pre/after post, next/previous prev, left/right, "
        "top/bottom, width/height, row/column col, x/y, horizontal/vertical, public/private, "
        "source src/destination dest dst, input/output, request/response, client/server, "
        "local/remote, read/write, send/receive recv, add/remove delete, open/close, "
        "parent/child, enable enabled/disable disabled, encode encoded/decode decoded, old/new, "
        "key/value, encrypt encrypted/decrypt decrypted, ascending/descending, include/exclude, "
        "show visible/hide hidden, absolute/relative",
    )
]


def inflected(word: str, plain: str, written: str) -> str:
    """Give `word` the ending that turned `plain` into `written`."""
    if written == plain or not word.isalpha():
        return word
    if len(written) < len(plain):
        return singular(word) if is_plural(plain) else word
    root = word + word[-1] if _DOUBLES.search(word) else re.sub(r"(?<!e)e$", "", word)
    if written.endswith("ing"):
        return root + "ing"
    if written.endswith("ed"):
        return _PARTICIPLES.get(word) or re.sub(r"(?<=[^aeiou])y$", "i", root.rstrip("e")) + "ed"
    if is_plural(word):
        return word
    return re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(s|x|ch|sh)$", r"\1e", word)) + "s"


def singular(word: str) -> str:
    if not is_plural(word):
        return word
    return re.sub(r"(?<=ss|ch|sh)es$|(?<=x)es$|s$", "", re.sub(r"ies$", "y", word))


def is_plural(word: str) -> bool:
    return len(word) > 2 and word.endswith("s") and not word.endswith(("ss", "us", "is", "as"))


def article_for(word: str) -> str:
    return "an" if _VOWEL_SOUND.match(word) else "a"


def with_right_articles(spelled: Sequence[str]) -> list[str]:
    """Choose between "a" and "an", where the next word's spelling tells how it sounds."""
    return [
        word[0] + article_for(after)[1:]
        if word.lower() in ("a", "an")
        and _SOUNDS_AS_SPELLED.fullmatch(after)
        and after not in LINKS
        else word
        for word, after in pairwise([*spelled, ""])
    ]


@lru_cache(maxsize=1024)
def opposites_of(name: frozenset[str]) -> frozenset[str]:
    """Return the words that contradict a name made of these, such as "maximum" for "min"."""
    found: set[str] = set()
    for first, second in _OPPOSITES:
        if name.isdisjoint(first) != name.isdisjoint(second):
            found |= first if name.isdisjoint(first) else second
    return frozenset(found)
