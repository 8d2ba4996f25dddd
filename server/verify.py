"""Sorting out, among many edits of one text, the few that would change its code."""

from collections.abc import Sequence

from typegloss.grammars.declaration import Edit
from typegloss.grammars.source import Source

_MAX_TRIALS = 64  # each one parses the text


def harmless(source: Source, edits: Sequence[Edit]) -> list[Edit]:
    """Return, in text order, edits that do not overlap and that together keep the code."""
    apart: list[Edit] = []
    for edit in sorted(edits):
        if not apart or (edit.start >= apart[-1].end and edit.start > apart[-1].start):
            apart.append(edit)
    kept: list[Edit] = []
    pending = [apart] if apart else []
    for _ in range(_MAX_TRIALS):
        if not pending:
            break
        group = pending.pop()
        if source.keeps_code([*kept, *group]):
            kept += group
        elif half := len(group) // 2:
            pending += [group[half:], group[:half]]
    return kept
