"""Plainer ways to put a sentence. What a writer gets wrong is mostly how a sentence goes on."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from typegloss.grammars.declaration import Kind, Part, Slot, Variable
from typegloss.model.brief import Brief, Sentence
from typegloss.model.english import ARTICLES, LINKS, VERBS
from typegloss.model.identifiers import FUNCTION_WORDS, is_abbreviation, pieces
from typegloss.model.sentences import words

_WITHIN_A_PHRASE = {"if", "all", "is", "has", "no", "not"}
# A sentence may stop before one of these, if the writer gives that a chance.
_TURNS = (LINKS - _WITHIN_A_PHRASE) | {",", "(", ";", "using", "used", "based"}
_LEAST_ENDING = math.log(0.002)
_LOOKS_LIKE_A_WORD = re.compile(r"[A-Z]{2,}s?|(?=.*[aeiouy])[a-z]{4,}")


class Wording(NamedTuple):
    text: str
    sentence: Sentence  # empty where the text only reads out the name


def wordings(sentence: Sentence, brief: Brief, slot: Slot) -> Iterator[Wording]:
    """Yield the sentence, its beginnings that can stand alone, and the name; longest first."""
    name, steps, said = name_of(brief, slot), sentence.pieces, words(sentence.text)
    if steps and steps[-1].ending > _LEAST_ENDING:
        yield Wording(sentence.text, sentence)
    named = max(mentions(said, name), 1)
    for count in range(len(steps) - 1, 1, -1):
        if steps[count].text.strip() in _TURNS and steps[count - 1].ending > _LEAST_ENDING:
            start = Sentence(steps[:count])
            if _is_whole(start.text, slot) and mentions(words(start.text), name) >= named:
                yield Wording(start.text, start)
    if text := _read_out(brief, slot, said):
        yield Wording(text, Sentence())


def name_of(brief: Brief, slot: Slot) -> list[str]:
    """The words of the name that a slot's sentence is about."""
    return words(slot.name or brief.declaration.name)


def mentions(said: list[str], name: list[str]) -> int:
    return sum(any(is_abbreviation(part, word) for word in said) for part in name)


def is_flag(brief: Brief, slot: Slot) -> bool:
    if variable := _variable(brief, slot):
        return "bool" in variable.type.lower() or variable.default.lower() in ("true", "false")
    return slot.part is Part.RETURNS and "bool" in brief.declaration.result_type.lower()


def _variable(brief: Brief, slot: Slot) -> Variable | None:
    variables = (*brief.declaration.params, *brief.declaration.fields)
    return next((each for each in variables if each.name == slot.name), None)


def _is_whole(text: str, slot: Slot) -> bool:
    said = words(text)
    long_enough = len(said) >= (3 if slot.part is Part.SUMMARY else 2)
    return long_enough and said[-1] not in FUNCTION_WORDS and text.count("(") == text.count(")")


def _read_out(brief: Brief, slot: Slot, said: list[str]) -> str:
    """Only a name that is made of words: those that look it, and those that the writer used."""
    declaration, variable = brief.declaration, _variable(brief, slot)
    name = [p if p[:2].isupper() else p.lower() for p in pieces(slot.name or declaration.name)]
    unknown = set(name) - LINKS - VERBS - set(said)
    if not name or name[-1] in LINKS or len(name[-1]) < 2:
        return ""
    if not all(map(_LOOKS_LIKE_A_WORD.fullmatch, unknown)):
        return ""
    first, *rest = name
    if variable and is_flag(brief, slot):
        return " ".join(["Whether to", *name]) if first in VERBS else ""
    if variable:
        return "" if first in LINKS or variable.prefix else " ".join(["The", *name])
    acts = slot.part is Part.SUMMARY and declaration.kind in (Kind.FUNCTION, Kind.METHOD)
    if acts and first in VERBS and rest:
        return " ".join(name if rest[0] in LINKS | ARTICLES else [first, "the", *rest])
    return ""
