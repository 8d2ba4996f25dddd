"""Beam search over all the sentences of a batch, side by side."""

from threading import Event
from typing import NamedTuple

import torch

from typegloss.model.brief import Stopped
from typegloss.model.identifiers import FUNCTION_WORDS
from typegloss.model.tree.decoder import State, View
from typegloss.model.tree.network import Network, Progress
from typegloss.model.tree.vocabulary import END, PAD, START, UNKNOWN

SMALLEST = 1e-12


class Hypothesis(NamedTuple):
    words: list[int]  # without END
    totals: list[list[float]]  # before each word and END: the log probability, open and ended


def search(network: Network, view: View, stop: Event) -> list[Hypothesis]:
    """Give each sentence's best hypothesis; it has no words where none came to an end."""
    config, device = network.config, view.copies.device
    width, size = config.beam, max(network.generated, int(view.copies.max()) + 1)
    ids = network.vocabulary.ids
    repeatable = torch.tensor([ids[w] for w in FUNCTION_WORDS if w in ids], device=device)
    best = [(float("-inf"), Hypothesis([], []))] * len(view.topic)
    open_rows = list(range(len(best)))
    progress = network.begin(view, 1)
    scores = torch.zeros(len(best), 1, device=device)  # [S, K]
    history = progress.words.unsqueeze(2)  # [S, K, length]
    totals = torch.zeros(len(best), 1, 0, 2, device=device)  # [S, K, length, 2]
    for length in range(1, config.longest + 2):
        if stop.is_set():
            raise Stopped
        choices, progress = network.advance(view, progress)
        p = network.word_probabilities(view, choices, size)  # [S, K, size]
        ended = scores + p[..., END].clamp(min=SMALLEST).log()
        totals = torch.cat([totals, torch.stack([scores, ended], 2).unsqueeze(2)], 2)
        p[..., [PAD, UNKNOWN, START, END]] = 0
        if not config.repeats:
            p.scatter_(2, history.masked_fill(torch.isin(history, repeatable), PAD), 0)
            followers = history[..., 1:].where(history[..., :-1] == history[..., -1:], PAD)
            p.scatter_(2, torch.cat([followers, history[..., -1:]], 2), 0)
        top, words = p.topk(width)
        scores, picks = (scores.unsqueeze(2) + top.clamp(min=SMALLEST).log()).flatten(1).topk(width)

        # A sentence is settled once going on cannot be expected to beat its best ending.
        scale, going = length**config.length_penalty, []
        end_scores, end_picks = (part.tolist() for part in ended.max(1))
        for index, (row, lead) in enumerate(zip(open_rows, scores[:, 0].tolist(), strict=True)):
            if length > 1 and end_scores[index] / scale > best[row][0]:
                pick = index, end_picks[index]
                found = Hypothesis(history[pick][1:].tolist(), totals[pick].tolist())
                best[row] = (end_scores[index] / scale, found)
            if lead / (length + 2) ** config.length_penalty > best[row][0]:
                going.append(index)
        if not going:
            break
        rows = torch.tensor(going, device=device)
        if len(going) < len(open_rows):
            view, open_rows = view.rows(rows), [open_rows[index] for index in going]
        words, scores = words.flatten(1).gather(1, picks)[rows], scores[rows]
        kept = rows.unsqueeze(1), picks[rows] // width
        state = State(*(part[kept] for part in progress.state))
        progress = Progress(words, progress.rates[kept], state)
        history, totals = torch.cat([history[kept], words.unsqueeze(2)], 2), totals[kept]
    return [hypothesis for _, hypothesis in best]
