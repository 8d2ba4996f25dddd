"""A brief as tokens: one trunk of typed code, and a branch for each slot."""

from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

from tokenizers import Tokenizer

from typegloss.grammars.declaration import Part, Slot
from typegloss.model.brief import Brief
from typegloss.model.tuned.config import PROSE, SETS

HEAD = 96  # tokens from the start of the code, and more where the signature needs them
LONGEST_HEAD = 320
TAIL = 20  # and from its end
LEAF_CHARACTERS = 80
EXAMPLES = 2
WORTH_SHOWING = 0.15  # an example's least closeness
TRUNK, UNSEEN = 0, -1  # the branch of the prompt itself, and of padding; slots count from 1

_CUES = {
    Part.SUMMARY: "Summary of",
    Part.PARAM: "Parameter",
    Part.RETURNS: "Return value of",
    Part.YIELDS: "Yielded by",
    Part.RAISES: "When it raises",
    Part.FIELD: "Field",
}


class Token(NamedTuple):
    """It sees the trunk and what comes before it on its own branch."""

    id: int
    set: int
    branch: int
    position: int


class Prompt(NamedTuple):
    trunk: list[Token]
    branches: list[list[Token]]


def prompt(brief: Brief, tokenizer: Tokenizer) -> Prompt:
    owner = brief.declaration.owner
    heading = f"# {brief.language}: {brief.module}{f', in {owner}' if owner else ''}\n"
    typed = [(id, PROSE) for id in encode(heading, tokenizer)] + code(brief, tokenizer)
    trunk = [Token(*token, TRUNK, position) for position, token in enumerate(typed)]
    branches = [
        continued(trunk[-1]._replace(branch=branch), encode(cue(brief, slot), tokenizer))
        for branch, slot in enumerate(brief.slots, 1)
    ]
    return Prompt(trunk, branches)


def continued(last: Token, ids: list[int]) -> list[Token]:
    """Put prose after a token, on its branch."""
    return [Token(id, PROSE, last.branch, at) for at, id in enumerate(ids, last.position + 1)]


def code(brief: Brief, tokenizer: Tokenizer) -> list[tuple[int, int]]:
    """Give the id and the adapter set of each token of the code's start and end."""
    leaves = list(brief.tree.leaves())
    spelled = [leaf.gap + " ".join(leaf.text[:LEAF_CHARACTERS].split()) for leaf in leaves]
    ends = list(accumulate(map(len, spelled)))
    encoding = tokenizer.encode("".join(spelled))
    holders = [leaves[bisect_right(ends, end - 1)] for _, end in encoding.offsets]
    typed = [
        (id, SETS.get(leaf.type, PROSE)) for id, leaf in zip(encoding.ids, holders, strict=True)
    ]
    firsts = {leaf.text.lstrip("$"): index for index, leaf in reversed(list(enumerate(holders)))}
    named = [firsts.get(s.name, 0) for s in brief.slots if s.part in (Part.PARAM, Part.FIELD)]
    head = min(max(HEAD, max(named, default=0) + TAIL), LONGEST_HEAD)
    if len(typed) <= head + TAIL + 2:
        return typed
    return typed[:head] + [(id, PROSE) for id in encode(" ...", tokenizer)] + typed[-TAIL:]


def cue(brief: Brief, slot: Slot) -> str:
    shown = [e for e in brief.examples.get(slot, ())[:EXAMPLES] if e.closeness >= WORTH_SHOWING]
    lines = [f"\nIn {example.origin}: {plain(example.text)}" for example in reversed(shown)]
    return "".join(lines) + f"\n{_CUES[slot.part]} {slot.name or brief.declaration.name}:"


def plain(sentence: str) -> str:
    return sentence.replace("`", "").removesuffix(".")


def encode(text: str, tokenizer: Tokenizer) -> list[int]:
    return list(tokenizer.encode(text).ids)
