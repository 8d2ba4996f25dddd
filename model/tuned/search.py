"""Greedy decoding of all slots side by side, each pass also checking a few drafted tokens."""

from array import array
from collections.abc import Sequence
from threading import Event

from torch.nn.functional import normalize

from typegloss.model.brief import Brief, Sentence, Stopped
from typegloss.model.tuned.cache import Cache
from typegloss.model.tuned.line import END, Line, copyable
from typegloss.model.tuned.network import Network
from typegloss.model.tuned.prompt import Token, encode, prompt

ROWS = 8  # briefs that are written at a time
CHOICES = 8  # how far down the likeliest tokens to look for one that is allowed
SPARE_TOKENS = 10  # a pass takes about as long for this many tokens as for one
LONGEST_DRAFT = 4


def search(network: Network, briefs: Sequence[Brief], stop: Event) -> list[list[Sentence]]:
    """Each prompt is read alone, which needs no padding, and then joins the open rows."""
    cache = Cache(min(len(briefs), ROWS), network.opening, network.device)
    all_lines: list[list[Line]] = []
    open_lines: list[list[Line]] = []  # by the cache's rows
    while open_lines or len(all_lines) < len(briefs):
        if stop.is_set():
            raise Stopped
        if len(open_lines) < ROWS and len(all_lines) < len(briefs):
            brief = briefs[len(all_lines)]
            (trunk, cues), names = prompt(brief, network.tokenizer), copyable(brief)
            slots = zip(brief.slots, cues, strict=True)
            all_lines.append([Line(brief, *slot, names, network.tokenizer) for slot in slots])
            open_lines.append(all_lines[-1])
            cache.add_row()
            advance(network, open_lines[-1:], [trunk[cache.opened :]], cache)
        else:
            advance(network, open_lines, [[] for _ in open_lines], cache)
        for row in reversed(range(len(open_lines))):
            open_lines[row] = [x for x in open_lines[row] if x.is_open(network.config.longest)]
            if not open_lines[row]:
                open_lines[row] = open_lines[-1]
                open_lines.pop()
                cache.drop_row(row)
    return [[Sentence(line.pieces) for line in lines] for lines in all_lines]


def advance(
    network: Network, open_lines: Sequence[Sequence[Line]], rows: list[list[Token]], cache: Cache
) -> None:
    """Extend each line of the cache's last rows by one pass, which first reads `rows`."""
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
    cached = cache.lengths[-len(rows) :]
    wanted = tuple(zip(*places, strict=True))
    hidden = network(network.table(rows), cache)[wanted]
    states = [array("f", state) for state in normalize(network.probed[wanted].float()).tolist()]
    everything = network.logits(hidden).log_softmax(-1)
    scores, ids = (part.tolist() for part in everything.topk(CHOICES))
    endings = everything[:, encode(END, network.tokenizer)[0]].tolist()
    for line, draft, first in checks:
        for step in range(len(draft) + 1):
            at = first + step
            line.extend(ids[at], scores[at], endings[at], states[at])
            if line.ended or line.unread != draft[step : step + 1]:
                index, column = places[at]  # the rest of the draft was wrong
                wrong = cached[index] + column + 1
                cache.forget(cache.rows.start + index, slice(wrong, wrong + len(draft) - step))
                break
