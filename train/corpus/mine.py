"""Mine one project for samples, through the same grammars and memory as the server."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from hashlib import blake2b
from pathlib import Path
from random import Random

from typegloss.grammars.declaration import Declaration, Part, Slot
from typegloss.grammars.source import Refused, Source
from typegloss.model.brief import Brief
from typegloss.model.memory.entry import IDENTIFIER, code_of
from typegloss.model.memory.index import Memory
from typegloss.model.sentences import words
from typegloss.server.files import FileError, read
from typegloss.server.passed_over import is_generated
from typegloss.train.corpus.own_code import own_files
from typegloss.train.corpus.samples import Sample
from typegloss.train.corpus.targets import targets_of

_SURPLUS = 1.3  # reading stops once there are this many times the samples wanted
_MOST_BYTES_A_SAMPLE = 4_000  # or once this much is read for each sample wanted
_MOST_SUMMARY_COPIES = 4
_MOST_OTHER_COPIES = 12
_PARAMETERS_WEIGHT = 4  # how much likelier a declaration is kept if it describes parameters


@dataclass(frozen=True, slots=True)
class _File:
    path: Path  # from the project's root
    source: Source


@dataclass(frozen=True, slots=True)
class _Found:
    file: _File
    declaration: Declaration
    targets: dict[Slot, str]


def mine(project: str, folder: Path, limit: int = 50_000) -> Iterator[Sample]:
    """Yield up to `limit` samples, the same each time, from the source files below `folder`.

    The comments are dealt into two halves; each declaration takes its examples from the other one.
    """
    chance = Random(project)
    files, found = _survey(_read_files(folder, chance), limit)
    memories = [_memory_of_half(files, half) for half in (0, 1)]
    for each in _choose(found, limit, chance):
        path, source, declaration = each.file.path, each.file.source, each.declaration
        examples = memories[1 - _half(path, declaration)].examples(path, source, declaration)
        brief = Brief(
            language=source.language.name,
            module=path.stem,
            declaration=declaration,
            tree=source.typed_tree(declaration),
            slots=list(each.targets),
            examples={slot: examples[slot] for slot in each.targets if examples.get(slot)},
        )
        yield Sample(project, brief, each.targets)


def _read_files(folder: Path, chance: Random) -> Iterator[_File]:
    paths = own_files(folder)
    chance.shuffle(paths)
    for path in paths:
        with suppress(FileError):
            source = read(folder / path).source
            if not is_generated(path.name, source.text):
                yield _File(path, source)


def _survey(files: Iterable[_File], limit: int) -> tuple[list[_File], list[_Found]]:
    """Read files until there is enough to choose from, leaving out repetition."""
    kept: list[_File] = []
    found: list[_Found] = []
    repetition, size = _Repetition(), 0
    for file in files:
        try:
            documented = list(_documented(file))
        except Refused:
            continue
        kept.append(file)
        found += filter(None, map(repetition.without, documented))
        size += len(file.source.data)
        if len(found) >= _SURPLUS * limit or size >= _MOST_BYTES_A_SAMPLE * limit:
            break
    return kept, found


def _documented(file: _File) -> Iterator[_Found]:
    source = file.source
    declarations = [found for found in source.declarations() if found.comment and not found.test]
    names = _names_in_code(source) if declarations else set()
    for declaration in declarations:
        if source.understands(declaration) and (targets := targets_of(source, declaration, names)):
            yield _Found(file, declaration, targets)


def _names_in_code(source: Source) -> set[str]:
    """Return the words of a file that stand outside its doc comments."""
    pieces, position = [], 0
    for start, end in sorted(found.comment for found in source.declarations() if found.comment):
        pieces.append(source.data[position:start])
        position = end
    return set(IDENTIFIER.findall(b" ".join([*pieces, source.data[position:]]).decode()))


class _Repetition:
    """Drops copied functions and boilerplate. Near copies stay: they teach the use of examples."""

    def __init__(self) -> None:
        self._seen: set[tuple[str, ...]] = set()
        self._copies: Counter[str] = Counter()

    def without(self, found: _Found) -> _Found | None:
        identity = (code_of(found.file.source, found.declaration), *found.targets.values())
        if identity in self._seen:
            return None
        self._seen.add(identity)
        targets = {slot: text for slot, text in found.targets.items() if self._admits(slot, text)}
        return _Found(found.file, found.declaration, targets) if targets else None

    def _admits(self, slot: Slot, sentence: str) -> bool:
        key = " ".join(words(sentence))
        self._copies[key] += 1
        most = _MOST_SUMMARY_COPIES if slot.part is Part.SUMMARY else _MOST_OTHER_COPIES
        return self._copies[key] <= most


def _choose(found: list[_Found], limit: int, chance: Random) -> list[_Found]:
    """Draw without replacement, favouring described parameters."""

    def turn(each: _Found) -> float:
        has_parameters = any(slot.part is Part.PARAM for slot in each.targets)
        return chance.expovariate(_PARAMETERS_WEIGHT if has_parameters else 1)

    return sorted(found, key=turn)[:limit]


def _memory_of_half(files: Iterable[_File], half: int) -> Memory:
    memory = Memory(None)
    for file in files:
        memory.learn(file.path, file.source, only=partial(_is_in_half, half, file.path))
    return memory


def _is_in_half(half: int, path: Path, declaration: Declaration) -> bool:
    return _half(path, declaration) == half


def _half(path: Path, declaration: Declaration) -> int:
    return blake2b(f"{path.as_posix()}:{declaration.line}".encode(errors="replace")).digest()[0] % 2
