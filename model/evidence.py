"""What speaks for and against a wording, as numbers."""

import math
from itertools import chain

from typegloss.grammars.declaration import Kind, Slot
from typegloss.model.brief import Brief, Sentence
from typegloss.model.calibration import invented, support
from typegloss.model.english import VERBS
from typegloss.model.identifiers import FUNCTION_WORDS
from typegloss.model.sentences import overlap, words
from typegloss.model.wordings import Wording, is_flag, mentions, name_of

_HABITUAL = FUNCTION_WORDS | {"given", "specified", "return", "returns", "get", "gets", "whether"}
_CONDITIONS = {"whether", "if", "true"}


def evidence(
    wording: Wording, whole: Sentence, expected: float, brief: Brief, slot: Slot
) -> dict[str, float]:
    """`whole` is the writer's sentence, and `expected` the ROUGE-L that it can expect."""
    steps, said, name = wording.sentence.pieces, words(wording.text) or [""], name_of(brief, slot)
    added = [w for w in said if w not in _HABITUAL and not mentions([w], name)]
    doubts = [-step.score for step in steps if step.text.strip().lower() in added]
    return {
        "constant": 1.0,
        "likelihood": math.exp(wording.sentence.score) if steps else 0.0,
        "least likely step": math.exp(min(step.score for step in steps)) if steps else 0.0,
        "likelihood of ending": math.exp(steps[-1].ending) if steps else 0.0,
        "expected overlap": expected,
        "cut": 0 < len(steps) < len(whole.pieces),
        "read out": not steps,
        "read out, and the writer agrees": 0.0 if steps else overlap(said, words(whole.text)),
        "length": math.log1p(len(said)),
        "words of the name left out": math.log1p(len(name) - mentions(said, name)),
        "words beyond the name": math.log1p(len(added)),
        "doubt about those": math.log1p(sum(doubts)),
        "words beyond the code": math.log1p(invented(added, brief)),
        "states a purpose": "to" in said,
        "ends in a verb": said[-1] in VERBS or said[-1].endswith("ed"),
        "condition or flag, not both": is_flag(brief, slot) == _CONDITIONS.isdisjoint(said[:3]),
        "like an example": support(said, brief, slot),
        "constructor": brief.declaration.kind is Kind.CONSTRUCTOR,
    }


def states(wording: Wording) -> list[float]:
    """The writer's mean state over the wording, and its last; empty if it gave none."""
    rows = [step.state for step in wording.sentence.pieces]
    return [*(sum(column) / len(rows) for column in zip(*rows, strict=True)), *chain(*rows[-1:])]
