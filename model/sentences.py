"""The sentences that the writers learn from and reuse: how they are cut, and which are fit."""

import re
from collections.abc import Sequence

from typegloss.grammars.declaration import Declaration, Part, Slot

MOST_WORDS = 40

WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_PARAGRAPH_END = re.compile(r"\n\s*\n")
_SENTENCE_END = re.compile(
    r"(?<=[.!?])(?<!\.\.\.)(?<!\b[A-Za-z]\.[a-z]\.)(?<!\b(?:vs|cf|eg|ie|Eg|Ex)\.)\s+(?=[A-Z`:(\[{@*<])"
)
_POINTS_ELSEWHERE = re.compile(
    r"""https?:|www\.|>>>|\w@\w+\.\w|\b(?:TODO|FIXME|XXX|HACK)\b|\bnoqa\b
    | \#\d|\b(?!UTF|SHA|ISO|RFC|AES|CRC|IEEE|UCS)[A-Z]{2,}-\d{2,}   # tickets
    | (?i: \b(?:issue|bug|ticket|gh|pr)[ -]\d
        | \b(?:since|in|from|of|until)\ (?:version\ |v)\d | \bsince\ \d+\.\d
        | \bversion(?:added|changed)\b | \b(?:new|added|changed|removed)\ in\ \d
        | ^(?:overrid(?:es?|den)\ [`{]|alias\ (?:for|of|to)\b)
        | deprecated | inherit\s?doc | copyright | \bauto-?generated\ (?:by|method)
        | (?:^|[(,;:.-]\s*|\b(?:also|please)\ )(?:see|refer\ to)\b
        | \b(?:described|documented|listed|see|as|the)\ (?:above|below)\b )""",
    re.VERBOSE,
)


def author_sentence(prose: str, slot: Slot, declaration: Declaration, language: str) -> str:
    """Return the sentence to learn from a slot's prose, or "" where there is none fit."""
    sentence = first_sentence(prose)
    if language == "go" and slot.part is Part.SUMMARY:
        sentence = without_name(sentence, declaration.name)
    return sentence if stands_alone(sentence) else ""


def first_sentence(prose: str) -> str:
    """Return the first sentence of the first paragraph, on one line."""
    paragraph = " ".join(_PARAGRAPH_END.split(prose.strip(), maxsplit=1)[0].split())
    return _SENTENCE_END.split(paragraph, maxsplit=1)[0]


def without_name(summary: str, name: str) -> str:
    """Turn Go's "Close closes the file." into "closes the file."; "" without the name."""
    opening = re.match(rf"(?:An? |The )?{re.escape(name)}(?:\(\))?:? +(?:- +)?", summary)
    return summary[opening.end() :] if opening else ""


def stands_alone(sentence: str) -> bool:
    """Tell whether a sentence is whole and free of links, tickets, versions and "see X"."""
    return (
        0 < len(words(sentence)) <= MOST_WORDS
        and not sentence.endswith((":", ","))
        and sentence.count("(") == sentence.count(")")
        and not _POINTS_ELSEWHERE.search(sentence)
    )


def words(text: str) -> list[str]:
    """Return the lower-cased words, with identifiers split and punctuation dropped."""
    return [word.lower() for word in WORD.findall(text)]


def overlap(first: Sequence[str], second: Sequence[str]) -> float:
    """Return ROUGE-L's F-measure of two lists of words, from 0 to 1."""
    if not first or not second:
        return 0.0
    places: dict[str, int] = {}
    for index, word in enumerate(first):
        places[word] = places.get(word, 0) | 1 << index
    # Hyyrö's bit-parallel longest common subsequence: each zero bit is one word in common.
    row = full = (1 << len(first)) - 1
    for word in second:
        matches = row & places.get(word, 0)
        row = ((row + matches) | (row - matches)) & full
    return 2 * (len(first) - row.bit_count()) / (len(first) + len(second))
