"""Which entries a comment may go without. Writing and checking both follow these rules.

A comment need not list anything. One that lists part of the signature must list all its
parameters and its result, and one that lists some exceptions or fields must list them all.
"""

import re
from collections.abc import Collection, Mapping, Sequence

from typegloss.grammars.declaration import Part, Slot
from typegloss.grammars.styles import prose
from typegloss.grammars.styles.style import Style

RESULTS = (Part.RETURNS, Part.YIELDS)
_SIGNATURE = (Part.PARAM, *RESULTS)
_STATES_RESULT = re.compile(r"^\W*(?:yield|get)s?\b|\breturns?\b", re.IGNORECASE)


def required(
    absent: Sequence[Slot], listed: Collection[Slot], style: Style, summary: str
) -> list[Slot]:
    """Pick the absent slots whose lack makes a comment stale."""
    groups = {style.group(slot) for slot in listed}
    signature = _lists_signature(listed)
    return [
        slot
        for slot in absent
        if style.group(slot) in groups or (signature and _goes_with_signature(slot, style, summary))
    ]


def worth_writing(
    absent: Sequence[Slot],
    sentences: Mapping[Slot, str],
    style: Style,
    listed: Collection[Slot],
    summary: str,
) -> list[Slot]:
    """Pick the absent slots that have a sentence and whose entries require no others."""
    declined = {slot for slot in absent if not prose.tidy(sentences.get(slot, ""))}
    barred = {style.group(slot) for slot in declined} - {style.group(slot) for slot in listed}
    chosen = [slot for slot in absent if slot not in declined and style.group(slot) not in barred]
    whole = not any(_goes_with_signature(slot, style, summary) for slot in declined)
    if whole or _lists_signature(listed):
        return chosen
    return [slot for slot in chosen if slot.part is Part.FIELD]


def _lists_signature(listed: Collection[Slot]) -> bool:
    return any(slot.part in _SIGNATURE for slot in listed)


def _goes_with_signature(slot: Slot, style: Style, summary: str) -> bool:
    if slot.part in RESULTS:
        return style.expects_result and not _STATES_RESULT.search(summary)
    return slot.part is Part.PARAM
