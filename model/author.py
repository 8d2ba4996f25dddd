"""The model's front door: declarations in, finished sentences out. Imports torch only to write."""

import logging
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from threading import Event, Lock
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from typegloss.grammars.declaration import Declaration, Slot
from typegloss.grammars.source import Source
from typegloss.model.brief import Brief, ModelError, Writer
from typegloss.model.calibration import Calibration
from typegloss.model.confidence import candidates
from typegloss.model.download import base_folder
from typegloss.model.memory.target import file_has, names_in
from typegloss.model.mood import finished
from typegloss.model.store import WRITERS, model_folder, read_header

if TYPE_CHECKING:  # it needs numpy, which the server's start should not wait for
    from typegloss.model.memory.index import Memory

Result = TypeVar("Result")

logger = logging.getLogger(__name__)


class Subject(NamedTuple):
    path: Path
    source: Source
    declaration: Declaration
    slots: Sequence[Slot]


class Author:
    """`choice` is "auto", "tree", "tuned", or the folder of a trained model."""

    def __init__(self, choice: str = "auto") -> None:
        if choice == "auto":
            choice = "tuned" if base_folder() else "tree"
        self._choice = choice
        self._folder = model_folder(choice)
        self._loaded: tuple[Writer, Calibration] | None = None
        self._lock = Lock()

    @property
    def name(self) -> str:
        if self._loaded:
            return self._loaded[0].name
        return self._choice if self._choice in WRITERS else read_header(self._folder).writer

    def load(self) -> None:
        self._run(lambda writer, calibration: None)

    def describe(
        self, subjects: Sequence[Subject], memory: "Memory | None", stop: Event
    ) -> list[dict[Slot, str]]:
        """Give each slot's sentence, or "" where nothing can be said with confidence."""
        if not subjects:
            return []
        briefs = [brief_of(subject, memory) for subject in subjects]
        found = self._run(lambda writer, calibration: candidates(writer, calibration, briefs, stop))
        return [
            {slot: first_sound(texts, slot, subject) for slot, texts in by_slot.items()}
            for subject, by_slot in zip(subjects, found, strict=True)
        ]

    def _run(self, work: Callable[[Writer, Calibration], Result]) -> Result:
        """Load the writer if need be. Should CUDA fail, start again on the CPU and stay there."""
        with self._lock:
            try:
                return work(*self._ready(cuda=True))
            except RuntimeError as error:
                if "cuda" not in str(error).lower():
                    raise ModelError(f"the model failed: {error}") from error
                logger.warning("CUDA failed, so the model now runs on the CPU: %s", error)
            self._loaded = None
            return work(*self._ready(cuda=False))

    def _ready(self, cuda: bool) -> tuple[Writer, Calibration]:
        if self._loaded is None:
            header = read_header(self._folder)
            from typegloss.model.loading import load_writer

            self._loaded = load_writer(self._folder, header, cuda)
        return self._loaded


def brief_of(subject: Subject, memory: "Memory | None") -> Brief:
    path, source, declaration, slots = subject
    examples = memory.examples(path, source, declaration) if memory else {}
    tree = source.typed_tree(declaration)
    return Brief(source.language.name, path.stem, declaration, tree, slots, examples)


def first_sound(texts: Iterable[str], slot: Slot, subject: Subject) -> str:
    """Finish the first sentence that names nothing which the file lacks."""
    _, source, declaration, _ = subject
    for text in texts:
        if all(file_has(source.data, declaration, name) for name in names_in(text)):
            return finished(text, slot, declaration, source.language.mood)
    return ""
