"""One sentence while it is being written: what may come next, and what probably will."""

import re
from collections.abc import Sequence
from itertools import pairwise

from tokenizers import Tokenizer

from typegloss.grammars.declaration import SUMMARY, Slot
from typegloss.model.brief import Brief, Piece
from typegloss.model.identifiers import is_compound, pieces
from typegloss.model.tuned.prompt import Token, continued, encode, plain

END = "\n"
NEVER = -20.0  # the ending of a piece after which the network has not been asked

_HABITS = "of the to the for the from the in the with the given Whether to"
_WORD = re.compile(r"\w+")


def copyable(brief: Brief) -> set[str]:
    """The identifiers that a sentence about the declaration may spell."""
    texts = [*brief.texts, brief.declaration.owner]
    texts += [example.text for examples in brief.examples.values() for example in examples]
    return set(_WORD.findall(" ".join(texts)))


class Line:
    def __init__(
        self, brief: Brief, slot: Slot, cue: list[Token], names: set[str], tokenizer: Tokenizer
    ) -> None:
        self.tokenizer, self.names = tokenizer, names
        self.unread = cue  # what the network has yet to read
        self.ids: list[int] = []
        self.pieces: list[Piece] = []
        self.text, self.ended = "", False
        name = " ".join(pieces(slot.name or brief.declaration.name)).lower()
        usual = name.capitalize().replace(" ", " the ", 1) if slot == SUMMARY else f"The {name}"
        likely = [
            _HABITS,
            name,
            usual,
            *(plain(example.text) for example in brief.examples.get(slot, ())[:1]),
        ]
        self.followers = {
            before: after
            for text in likely
            for before, after in pairwise([cue[-1].id, *encode(f" {text}{END}", tokenizer)])
        }

    def is_open(self, longest: int) -> bool:
        return not self.ended and len(self.ids) < longest

    def guess(self, most: int) -> list[Token]:
        """Draft the next tokens from the closest example, or else from the name and habit."""
        ids = [self.unread[-1].id]
        while len(ids) <= most and ids[-1] in self.followers:
            ids.append(self.followers[ids[-1]])
        return continued(self.unread[-1], ids[1:])

    def extend(
        self, ids: Sequence[int], scores: Sequence[float], ending: float, state: Sequence[float]
    ) -> None:
        """Take the likeliest token that is allowed; where none is, the sentence breaks off."""
        if self.pieces:
            self.pieces[-1] = self.pieces[-1]._replace(ending=ending, state=state)
        for id, score in zip(ids, scores, strict=True):
            text = self.tokenizer.decode([*self.ids, id])
            if self.allows(text) and not self.repeats(id):
                if END in text:
                    break
                self.ids.append(id)
                self.pieces.append(Piece(text[len(self.text) :], score, NEVER))
                self.text, self.unread = text, continued(self.unread[-1], [id])
                return
        self.ended = True

    def allows(self, text: str) -> bool:
        """Whether each identifier is a copyable one, or for the last, may still become one."""
        for word in _WORD.finditer(text):
            if is_compound(word[0]) and word[0] not in self.names:
                unfinished = word.end() == len(text)
                if not unfinished or not any(name.startswith(word[0]) for name in self.names):
                    return False
        return text.isascii() and not text.lstrip(" ").startswith(END)

    def repeats(self, id: int) -> bool:
        ids = self.ids
        return any(ids[at : at + 4] == [*ids[-3:], id] for at in range(len(ids) - 3))
