"""`typegloss suggest`: print what it would write, and change nothing."""

import json
from argparse import Namespace
from dataclasses import replace
from textwrap import indent

from typegloss.grammars import comments
from typegloss.grammars.declaration import RETURNS, SUMMARY, YIELDS, Declaration, Part, Slot
from typegloss.model.author import Author
from typegloss.server import generate
from typegloss.server.cli.batches import described
from typegloss.server.cli.console import printable
from typegloss.server.cli.places import Opened, Places
from typegloss.server.document import Document
from typegloss.server.whole_file import Sentences, Task, wanted


def run(args: Namespace) -> int:
    places, author = Places(args), Author(args.model or "auto")

    def plan(opened: Opened) -> list[Task]:
        document = opened.document
        return [
            Task(document, found, found.slots if args.json else generate.slots(document, found))
            for found in opened.chosen(_undocumented)
        ]

    places.index()
    for opened, tasks in described(places.opened(trust_lines=True), plan, author):
        for task, sentences in tasks:
            if args.json:
                print(json.dumps(_record(opened.shown, task.declaration, sentences, author.name)))
            else:
                print(_text(opened.shown, task, sentences))
    return places.status


def _undocumented(document: Document) -> list[Declaration]:
    return [found for found in wanted(document) if generate.applies(document, found)]


def _record(path: str, found: Declaration, sentences: Sentences, model: str) -> dict[str, object]:
    def entries(part: Part, key: str, names: list[str]) -> list[dict[str, str]]:
        return [{key: name, "text": sentences.get(Slot(part, name), "")} for name in names]

    fields = entries(Part.FIELD, "name", [field.name for field in found.fields])
    return {
        "path": path,
        "line": found.line,
        "name": found.name,
        "summary": sentences.get(SUMMARY, ""),
        "params": entries(Part.PARAM, "name", [param.name for param in found.params]),
        "returns": sentences.get(RETURNS, "") if found.returns else None,
        "yields": sentences.get(YIELDS, "") if found.yields else None,
        "raises": entries(Part.RAISES, "type", list(found.raises)),
        **({"fields": fields} if fields else {}),
        "model": model,
    }


def _text(path: str, task: Task, sentences: Sentences) -> str:
    document, found = task.document, task.declaration
    heading = printable(f"{path}:{found.line}: {found.name}")
    if not sentences.get(SUMMARY):
        return f"{heading} (declined)\n"
    uncommented = replace(found, comment=None)
    comment = comments.draft(
        document.source, uncommented, sentences, document.layout(found)
    ).comment
    return f"{heading}\n{indent(comment.rstrip(), '    ')}\n"
