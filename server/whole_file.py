"""Document whole files: every missing comment at once, and never a placeholder."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from threading import Event
from typing import NamedTuple

from typegloss.grammars import comments
from typegloss.grammars.declaration import Declaration, Edit, Slot
from typegloss.model.author import Author, Subject
from typegloss.server import generate
from typegloss.server.document import Document
from typegloss.server.verify import harmless

Sentences = Mapping[Slot, str]
Progress = Callable[[int, int], None]

BATCH = 128  # declarations that the writer is given at once
_WATCHED_BATCH = 16  # so that progress moves


class Task(NamedTuple):
    """The slots of one declaration that need sentences."""

    document: Document
    declaration: Declaration
    slots: Sequence[Slot]


Described = Sequence[tuple[Task, Sentences]]


class Change(NamedTuple):
    declaration: Declaration
    sentences: Sentences
    edit: Edit


@dataclass
class Outcome:
    """Changes that together keep the code, and those that could not be made."""

    document: Document
    changes: list[Change] = field(default_factory=list)
    declined: int = 0  # the writer was not sure enough
    unsafe: list[Declaration] = field(default_factory=list)  # the edit would have changed code

    @property
    def edits(self) -> list[Edit]:
        return [change.edit for change in self.changes]

    @property
    def partial(self) -> int:
        """How many of the changes lack a sentence that the writer declined."""
        return sum(not all(change.sentences.values()) for change in self.changes)

    def note_written(self) -> None:
        """Keep the new sentences from serving as examples; call it before the edits are made."""
        for change in self.changes:
            self.document.note_written(change.declaration, change.sentences)


def document_files(
    documents: Sequence[Document],
    author: Author,
    stop: Event,
    update: bool = False,
    drop: bool = False,
    progress: Progress | None = None,
) -> list[Outcome]:
    """Add the missing comments, and with `update` mend the stale ones. Raises `Stopped`."""
    plans = [plan(document, wanted(document), update, drop) for document in documents]
    sentences = iter(describe([task for tasks in plans for task in tasks], author, stop, progress))
    return [
        carry_out(document, [(task, next(sentences)) for task in tasks], drop)
        for document, tasks in zip(documents, plans, strict=True)
    ]


def wanted(document: Document) -> list[Declaration]:
    """Return the declarations that should have a comment of their own."""
    inherits = document.project.memory.inherits_comment
    return [found for found in document.audience() if found.comment or not inherits(found)]


def plan(
    document: Document, declarations: Sequence[Declaration], update: bool, drop: bool
) -> list[Task]:
    tasks = []
    for found in declarations:
        if generate.applies(document, found):
            tasks.append(Task(document, found, generate.slots(document, found)))
        elif update and comments.can_update(document.source, found, drop=drop):
            tasks.append(Task(document, found, comments.needed_slots(document.source, found)))
    return tasks


def describe(
    tasks: Sequence[Task], author: Author, stop: Event, progress: Progress | None = None
) -> list[Sentences]:
    """Return each task's sentences, written in batches with its own project's examples."""
    found: list[Sentences] = [{} for _ in tasks]
    size, done = _WATCHED_BATCH if progress else BATCH, 0
    for project in dict.fromkeys(task.document.project for task in tasks):
        places = [i for i, t in enumerate(tasks) if t.slots and t.document.project is project]
        for batch in (places[start : start + size] for start in range(0, len(places), size)):
            subjects = [_subject(tasks[place]) for place in batch]
            written = author.describe(subjects, project.memory, stop)
            for place, sentences in zip(batch, written, strict=True):
                found[place] = sentences
            done += len(batch)
            if progress:
                progress(done, len(tasks))
    return found


def carry_out(document: Document, described: Described, drop: bool) -> Outcome:
    """Turn one document's tasks and their sentences into edits that keep its code."""
    changes = [
        Change(task.declaration, sentences, edit)
        for task, sentences in described
        if (edit := _edit(task, sentences, drop))
    ]
    by_edit = {change.edit: change for change in changes}
    kept = [by_edit.pop(edit) for edit in harmless(document.source, list(by_edit))]
    unsafe = [change.declaration for change in by_edit.values()]
    return Outcome(document, kept, len(described) - len(changes), unsafe)


def _subject(task: Task) -> Subject:
    return Subject(task.document.path, task.document.source, task.declaration, task.slots)


def _edit(task: Task, sentences: Sentences, drop: bool) -> Edit | None:
    source, layout = task.document.source, task.document.layout(task.declaration)
    if task.declaration.comment is None:
        return comments.insert(source, task.declaration, sentences, layout)
    return comments.update(source, task.declaration, sentences, layout, drop=drop)
