"""`typegloss convert`: move Python docstrings to another style."""

from argparse import Namespace

from typegloss.server import convert
from typegloss.server.cli.console import counted, say
from typegloss.server.cli.places import Places
from typegloss.server.cli.saving import revised, save, tidy_up_on_termination


def run(args: Namespace) -> int:
    tidy_up_on_termination()
    places, converted, files, left = Places(args, language="python"), 0, 0, 0
    for opened in places.opened():
        document = opened.document
        chosen = opened.chosen(lambda document: document.source.declarations())
        others = [found for found in chosen if args.to in convert.targets(document, found)]
        edits = convert.convert_all(document, others, args.to)
        left += len(others) - len(edits)
        if save(revised(opened, edits), places, args.diff):
            converted, files = converted + len(edits), files + 1
    verb = "Would convert" if args.diff else "Converted"
    rest = f" Left {left:,} that could not be moved without loss." if left else ""
    say(f"{verb} {counted(converted, 'comment')} in {counted(files, 'file')}.{rest}")
    return places.status
