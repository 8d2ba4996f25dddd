"""`typegloss write`: add the missing comments in place."""

from argparse import Namespace
from collections import Counter

from typegloss.model.author import Author
from typegloss.server import whole_file
from typegloss.server.cli.batches import described
from typegloss.server.cli.console import counted, say
from typegloss.server.cli.places import Opened, Places
from typegloss.server.cli.saving import save, tidy_up_on_termination


def run(args: Namespace) -> int:
    tidy_up_on_termination()
    places, author = Places(args), Author(args.model or "auto")
    update, drop = args.update or args.drop_removed, args.drop_removed

    def plan(opened: Opened) -> list[whole_file.Task]:
        return whole_file.plan(opened.document, opened.chosen(whole_file.wanted), update, drop)

    counts: Counter[str] = Counter()
    for opened, tasks in described(places.opened(index=True), plan, author):
        outcome = whole_file.carry_out(opened.document, tasks, drop)
        counts.update(declined=outcome.declined)
        for declaration in outcome.unsafe:
            say(f"{opened.shown}:{declaration.line}: no safe place for a comment; passed over")
        if not args.diff:
            outcome.note_written()
        if save(opened, outcome.edits, places, args.diff):
            mended = sum(change.declaration.comment is not None for change in outcome.changes)
            counts.update(files=1, mended=mended, new=len(outcome.changes) - mended)
            counts.update(partial=outcome.partial)
    say(_summary(counts, update, args.diff))
    return places.status


def _summary(counts: Counter[str], update: bool, diff: bool) -> str:
    wrote, updated = ("Would write", "update") if diff else ("Wrote", "updated")
    mended = f" and {updated} {counts['mended']:,}" if update else ""
    text = f"{wrote} {counted(counts['new'], 'comment')}{mended}"
    text += f" in {counted(counts['files'], 'file')}."
    if counts["declined"] or counts["partial"]:
        text += f" Declined {counts['declined']:,} whole and {counts['partial']:,} in part"
        text += ", where the writer was unsure."
    return text
