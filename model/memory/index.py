"""One project's comments, kept up to date and searched for examples."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from sys import intern
from threading import Event, Lock

from typegloss.grammars import comments
from typegloss.grammars.declaration import Declaration, Slot
from typegloss.grammars.source import Refused, Source
from typegloss.model.brief import Example
from typegloss.model.cache import cache_dir
from typegloss.model.memory.candidates import Candidate, gather
from typegloss.model.memory.closeness import closest
from typegloss.model.memory.entry import Entry, code_of, entry_of
from typegloss.model.memory.lineage import Lineage, Outline, outline_of
from typegloss.model.memory.search import Search
from typegloss.model.memory.store import Record, Stamp, read_records, write_records
from typegloss.model.memory.target import Target
from typegloss.model.memory.written import Written
from typegloss.model.sentences import author_sentence

Choice = Callable[[Declaration], bool]


def _everything(declaration: Declaration) -> bool:
    return True


class Memory:
    """The comments of the project below `root`, safe to share between threads.

    With no root, it takes any path and keeps nothing on disk.
    """

    def __init__(self, root: Path | None) -> None:
        self._root = root and Path(os.path.realpath(root))
        self._saved = self._root and _place_in_cache(self._root)
        self._written = Written(self._saved and self._saved.with_suffix(".written"))
        self._records: dict[str, Record] = {}
        self._searches: defaultdict[str, Search] = defaultdict(Search)
        self._lineage = Lineage()
        self._unsaved = False
        self._lock = Lock()

    def examples(
        self, path: Path, source: Source, declaration: Declaration
    ) -> dict[Slot, list[Example]]:
        """Return up to three sentences for each slot that has any, closest first."""
        return closest(self.candidates(path, source, declaration))

    def candidates(
        self, path: Path, source: Source, declaration: Declaration
    ) -> dict[Slot, list[Candidate]]:
        """Return the sentences that `examples` chooses from."""
        if (file := self._file(path)) is None:
            return {}
        target = Target(file, source, declaration)
        with self._lock:
            search = self._searches[target.entry.family]
            return gather(target, search, self._lineage) if search.entries else {}

    def inherits_comment(self, declaration: Declaration) -> bool:
        """Tell whether a method overrides one that has a comment."""
        with self._lock:
            return self._lineage.inherits_comment(declaration)

    def refresh(
        self, paths: Iterable[Path], load: Callable[[Path], Source | None], stop: Event
    ) -> None:
        """Learn the files that changed, forget those not listed, and save.

        Once `stop` is set it returns early, and forgets nothing.
        """
        with self._lock:
            before = dict(self._records)
        is_first = not any(record.stamp for record in before.values())
        saved = read_records(self._saved) if self._saved and is_first else {}
        for path in paths:
            if stop.is_set():
                break
            if (file := self._file(path)) is None or not (stamp := _stamp(path)):
                continue
            old = before.pop(file, None)
            if old and old.stamp == stamp:
                continue
            record = saved.pop(file, None)
            if not record or record.stamp != stamp:
                record = self._read(file, load(path), stamp, _everything)
                self._unsaved = True
            self._replace(file, old, record)
        else:
            for file, old in before.items():
                self._replace(file, old, None)
            self._unsaved |= bool(before or saved)
            saved = {}
        if not saved:  # else the cache still knows more files than we do
            self.save()

    def learn(self, path: Path, source: Source, only: Choice = _everything) -> None:
        """Replace what is known of one file; training hides some comments with `only`."""
        if (file := self._file(path)) is not None:
            record = self._read(file, source, (), only)
            with self._lock:
                self._put(file, record)

    def note_written(
        self, sentences: Mapping[Slot, str], declaration: Declaration, path: Path
    ) -> None:
        """Remember that typegloss wrote these sentences, before their file is learnt again."""
        if (file := self._file(path)) is not None:
            with self._lock:
                self._written.note(file, declaration, sentences)

    def save(self) -> None:
        """Write the index to the cache, if it has changed and the cache can be written."""
        with self._lock:
            records, unsaved, self._unsaved = dict(self._records), self._unsaved, False
        if self._saved and unsaved:
            write_records(self._saved, records)

    def _file(self, path: Path) -> str | None:
        """Return a path's name within the project, or None if it lies outside."""
        if self._root is None:
            return path.as_posix()
        real = Path(os.path.realpath(path))
        return real.relative_to(self._root).as_posix() if real.is_relative_to(self._root) else None

    def _read(self, file: str, source: Source | None, stamp: Stamp, only: Choice) -> Record:
        if source is None:
            return Record(stamp)
        with self._lock:
            self._written.catch_up()
        try:
            declarations = [found for found in source.declarations() if not found.test]
            entries = [self._entry(file, source, d) for d in declarations if d.comment and only(d)]
        except Refused:
            return Record(stamp)
        return Record(stamp, outline_of(declarations), tuple(e for e in entries if e.sentences))

    def _entry(self, file: str, source: Source, declaration: Declaration) -> Entry:
        sentences = tuple(
            (slot.part.value, intern(slot.name), intern(sentence))
            for slot, prose in comments.read(source, declaration).items()
            if (sentence := author_sentence(prose, slot, declaration, source.language.name))
            and not self._written.has(file, declaration, slot, prose)
        )
        entry = entry_of(file, source, declaration, code_of(source, declaration))
        return entry._replace(sentences=sentences)

    def _replace(self, file: str, old: Record | None, new: Record | None) -> None:
        """Put `new` in the place of `old`, unless `learn` has put something newer there."""
        with self._lock:
            if self._records.get(file) is old:
                self._put(file, new)

    def _put(self, file: str, record: Record | None) -> None:
        for entry in self._records.pop(file, Record(())).entries:
            self._searches[entry.family].remove(entry)
        self._lineage.put(file, record.outline if record else Outline())
        if record:
            self._records[file] = record
            for entry in record.entries:
                self._searches[entry.family].add(entry)


def _place_in_cache(root: Path) -> Path:
    return cache_dir("projects") / f"{hashlib.sha256(os.fsencode(root)).hexdigest()[:24]}.index"


def _stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        return ()
    return (status.st_mtime_ns, status.st_ctime_ns, status.st_size)
