"""The tree writer's words: lower-cased, but an identifier is one word in its own spelling."""

import re
from collections.abc import Iterable, Sequence

from typegloss.model.identifiers import is_compound

PAD, UNKNOWN, START, END = range(4)
RESERVED = ("<pad>", "<unknown>", "<start>", "<end>")

_TOKEN = re.compile(r"'s\b|\w+(?:'(?:t|re|ve|ll)\b)?(?:\.\w+)*|[^\w\s`]")
_SPACE_TO_DROP = re.compile(r" (?=[,.;:)\]%?!]|'s\b)|(?<=[(\[]) | (?=[-/])|(?<=[-/]) ")
_QUOTED = re.compile(r"""(?<!\S)(["']) (.+?) \1""")


def tokens(sentence: str) -> list[str]:
    """Split a sentence, in its own spelling and without its full stop."""
    return _TOKEN.findall(sentence.removesuffix("."))


def spaced(spelled: Sequence[str]) -> list[str]:
    """Give each word with the space that stands before it in the sentence."""
    rest = _SPACE_TO_DROP.sub("", _QUOTED.sub(r"\1\2\1", " ".join(spelled)))
    words = []
    for word in spelled:
        before, _, rest = rest.partition(word)
        words.append(before + word)
    return words


def key(token: str) -> str:
    return token if is_compound(token) else token.lower()


class Vocabulary:
    """Words in their usual spelling, commonest first, after the reserved ones."""

    def __init__(self, spellings: Sequence[str]) -> None:
        self.spellings = list(spellings)
        self.ids = {key(word): index for index, word in enumerate(spellings)}

    def __len__(self) -> int:
        return len(self.spellings)

    def spell(self, ids: Iterable[int], extra: Sequence[str]) -> list[str]:
        """Give the words; ids past the vocabulary's own point into `extra`."""
        known = self.spellings
        said = (id for id in ids if id not in (PAD, END))
        return [known[id] if id < len(known) else extra[id - len(known)] for id in said]
