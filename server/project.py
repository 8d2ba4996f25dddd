"""One project: its files, the style that they share, and the memory of their comments."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path
from threading import Event, Lock
from typing import TYPE_CHECKING

from typegloss.grammars.comments import detect_style
from typegloss.grammars.declaration import Declaration, Slot
from typegloss.grammars.source import Refused, Source
from typegloss.server.files import FileError, read
from typegloss.server.passed_over import is_generated
from typegloss.server.walk import Walker

if TYPE_CHECKING:
    from typegloss.model.memory.index import Memory

MAX_INDEXED_FILES = 50_000
_NEIGHBOURS = 12


class Project:
    """Without a walker it is a loose folder, whose other files are none of our business."""

    def __init__(
        self, root: Path | None, walker: Walker | None, owns: Callable[[Path], bool]
    ) -> None:
        self.root = root
        self.walker = walker
        self._owns = owns
        self._memory: Memory | None = None
        self._lock = Lock()
        self.style_near = cache(self._style_near)

    @property
    def memory(self) -> "Memory":
        from typegloss.model.memory.index import Memory  # slow to import, and `check` needs none

        with self._lock:
            self._memory = self._memory or Memory(self.root)
            return self._memory

    def index(
        self, stop: Event, pause: Callable[[], object] | None = None, also: Sequence[Path] = ()
    ) -> None:
        """Bring the memory up to date with the project's files, and with those in `also`."""

        def load(path: Path) -> Source | None:
            if pause:
                pause()
            return written_by_people(path)

        if self.walker or also:
            self.memory.refresh(_once(self.files(), also), load, stop)

    def note_written(
        self, path: Path, declaration: Declaration, sentences: Mapping[Slot, str]
    ) -> None:
        """Keep sentences that typegloss wrote from serving as examples."""
        written = {slot: text for slot, text in sentences.items() if text}
        self.memory.note_written(written, declaration, path)

    def files(self) -> Iterator[Path]:
        """Yield the source files that can be listed, without those of projects within."""
        if self.root and self.walker:
            found = self.walker.walk(self.root, on_error=lambda path, error: None)
            yield from filter(self._owns, islice(found, MAX_INDEXED_FILES))

    def _style_near(self, folder: Path, suffix: str) -> str | None:
        """Return the commonest style in a few files of this folder and of those above it."""
        if not (self.root and self.walker):
            return None
        folders = (above for above in (folder, *folder.parents) if above.is_relative_to(self.root))
        paths = (path for above in folders for path in sorted(above.glob(f"*{suffix}")))
        styles: Counter[str] = Counter()
        for source in filter(None, map(written_by_people, islice(paths, _NEIGHBOURS))):
            with suppress(Refused):
                styles.update(filter(None, [detect_style(source)]))
        return max(styles, key=styles.__getitem__, default=None)


def written_by_people(path: Path) -> Source | None:
    """Return a file's source, unless it is generated or cannot be read."""
    try:
        source = read(path).source
    except FileError:
        return None
    return None if is_generated(path.name, source.text) else source


def _once(paths: Iterator[Path], also: Sequence[Path]) -> Iterator[Path]:
    named = set(also)
    yield from (path for path in paths if path not in named)
    yield from dict.fromkeys(also)
