"""Greedy decoding of all slots side by side, each pass also checking a few drafted tokens."""

from collections.abc import Sequence
from threading import Event

import torch
from transformers import DynamicCache

from typegloss.model.brief import Brief, Sentence, Stopped
from typegloss.model.tuned.line import Line, copyable
from typegloss.model.tuned.network import Network
from typegloss.model.tuned.prompt import TRUNK, UNSEEN, Token, prompt

CHOICES = 8  # how far down the likeliest tokens to look for one that is allowed
SPARE_TOKENS = 10  # a pass takes about as long for this many tokens as for one
LONGEST_DRAFT = 4


def search(network: Network, briefs: Sequence[Brief], stop: Event) -> list[list[Sentence]]:
    rows: list[list[Token]] = []  # for each open brief, the tokens of the next pass
    all_lines, cache = [], network.new_cache(len(briefs))
    cached = cache.get_seq_length()
    for brief in briefs:
        (trunk, cues), names = prompt(brief, network.tokenizer), copyable(brief)
        slots = zip(brief.slots, cues, strict=True)
        all_lines.append([Line(brief, *slot, names, network.tokenizer) for slot in slots])
        rows.append(trunk[cached:])
    open_lines = all_lines
    branches = torch.full((len(briefs), cached), TRUNK, device=network.device)
    while open_lines:
        if stop.is_set():
            raise Stopped
        branches = advance(network, open_lines, rows, branches, cache)
        longest = network.config.longest
        open_lines = [
            [x for x in row if not x.ended and len(x.ids) < longest] for row in open_lines
        ]
        going = [index for index, lines in enumerate(open_lines) if lines]
        if 0 < len(going) < len(open_lines):
            cache.batch_select_indices(torch.tensor(going, device=network.device))
            branches = branches[going]
        open_lines, rows = [open_lines[index] for index in going], [[] for _ in going]
    return [[line.sentence() for line in lines] for lines in all_lines]


def advance(
    network: Network,
    open_lines: Sequence[Sequence[Line]],
    rows: list[list[Token]],
    branches: torch.Tensor,
    cache: DynamicCache,
) -> torch.Tensor:
    """Run one pass and extend each line; give the branch of every token that is now cached."""
    most = min(SPARE_TOKENS // sum(map(len, open_lines)) - 1, LONGEST_DRAFT)
    checks = []
    places: list[tuple[int, int]] = []  # the row and column of each token whose follower is wanted
    for index, (row, lines) in enumerate(zip(rows, open_lines, strict=True)):
        for line in lines:
            row += line.unread
            draft = line.guess(most)
            checks.append((line, draft, len(places)))
            places += [(index, len(row) - 1 + step) for step in range(len(draft) + 1)]
            row += draft
    tokens, cached = network.table(rows), branches.size(1)
    branches = torch.cat([branches, tokens[..., 2]], 1)
    hidden = network(tokens, branches, cache)[tuple(zip(*places, strict=True))]
    scores, ids = (part.tolist() for part in network.logits(hidden).log_softmax(-1).topk(CHOICES))
    for line, draft, first in checks:
        for step in range(len(draft) + 1):
            line.extend(ids[first + step], scores[first + step])
            if line.ended or line.unread != draft[step : step + 1]:
                index, column = places[first + step]  # the rest of the draft was wrong
                wrong = cached + column + 1
                branches[index, wrong : wrong + len(draft) - step] = UNSEEN
                break
    return branches
