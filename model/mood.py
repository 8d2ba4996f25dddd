"""Putting a sentence in its language's mood, with a capital and a full stop."""

import re

from typegloss.grammars.declaration import SUMMARY, Declaration, Kind, Part, Slot
from typegloss.grammars.language import Mood
from typegloss.model.english import ARTICLES, VERBS
from typegloss.model.identifiers import is_compound

_PREAMBLE = re.compile(r"(?i)^this (?:function|method|routine|call|property) (?:will )?(?=\w)")
# The first verb, after an adverb if there is one, and a second that is joined to it.
_OPENING = re.compile(
    r"(?i)^((?:(?!\w*ply\b)[a-z]+ly )?)([a-z]+)(?:( (?:and|or) )([a-z]+))?(?= |$)"
)
_AFTER_A_NAME = re.compile(r"(?i)^is (?=(?:an?|the) )")  # Go's fields: "Size is the ..."
_AFTER_A_NOUN = re.compile(r" (?:of|is|are|that (?:is|was|will))\b")


def _third_person(verb: str) -> str:
    if verb == "have":
        return "has"
    if re.search(r"[^aeiou]y$", verb):
        return verb[:-1] + "ies"
    return verb + ("es" if verb.endswith(("s", "x", "ch", "sh", "o")) else "s")


_FORMS = {
    form: (verb, _third_person(verb)) for verb in VERBS for form in (verb, _third_person(verb))
}


def finished(text: str, slot: Slot, declaration: Declaration, mood: Mood) -> str:
    """Give a sentence as it goes into a comment."""
    text = worded(text, slot, declaration, mood)
    if slot == SUMMARY and mood is Mood.NAME_FIRST:
        text = _after_name(text, declaration)
    return text if text.endswith((".", "?", "!")) else text + "."


def worded(text: str, slot: Slot, declaration: Declaration, mood: Mood) -> str:
    """Give a sentence as the writers learn it: in its mood, with a capital, and no full stop."""
    text = text.strip().rstrip(".,;: ")
    if slot == SUMMARY and declaration.kind is not Kind.QUERY:
        text = _PREAMBLE.sub("", text)
        if declaration.kind is not Kind.TYPE or mood is Mood.NAME_FIRST:
            text = _conjugated(text, mood is not Mood.IMPERATIVE)
    if slot.part is Part.FIELD:
        text = _AFTER_A_NAME.sub("", text)
    first = text.partition(" ")[0]
    is_name = is_compound(first) or (slot == SUMMARY and _is_parameter(first, declaration))
    return text if is_name else text[:1].upper() + text[1:]


def _conjugated(text: str, third_person: bool) -> str:
    opening = _OPENING.match(text)
    if not opening or opening[2].lower() not in _FORMS or _AFTER_A_NOUN.match(text, opening.end()):
        return text
    adverb, first, joint, second = opening.groups("")
    second = _FORMS[second][third_person] if second in _FORMS else second
    return adverb + _FORMS[first.lower()][third_person] + joint + second + text[opening.end() :]


def _is_parameter(word: str, declaration: Declaration) -> bool:
    return word not in _FORMS and any(word == param.name for param in declaration.params)


def _after_name(text: str, declaration: Declaration) -> str:
    first = text.partition(" ")[0]
    link = ""
    if first.lower() in ARTICLES:
        link = "is " if declaration.kind is Kind.TYPE else "returns "
    if not is_compound(first) and not first[1:2].isupper():
        text = text[:1].lower() + text[1:]
    return f"{declaration.name} {link}{text}"
