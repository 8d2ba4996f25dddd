"""What inherits a comment, found by parsing only the files that declare an ancestor or prototype.

The project's memory knows the same, but `check` must be quick where there is no cache.
"""

import re
from collections import defaultdict
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from typegloss.grammars.declaration import Declaration, Kind
from typegloss.grammars.source import Refused, Source
from typegloss.model.memory.entry import bases_of, owner_of
from typegloss.model.memory.lineage import Lineage, Outline, outline_of
from typegloss.server.files import FileError, read_bytes
from typegloss.server.project import Project, written_by_people

# These may match too much, which costs only time.
_TYPE_HEADER = re.compile(rb"(?:class|interface|module|struct|trait) +(?:[A-Z_]+ +)?(\w+)")
_PROTOTYPE = re.compile(rb"\b(\w++) ?\(")
_HEADERS = (".h", ".hh", ".hpp", ".hxx")


def outline(source: Source) -> Outline:
    return outline_of([found for found in source.declarations() if not found.test])


class Inheritance:
    """Call `learn` with every file at hand before the first question."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._lineage = Lineage()
        self._learnt: set[Path] = set()

    def learn(self, path: Path, found: Outline) -> None:
        self._learnt.add(path)
        self._lineage.put(path, found)

    def inherits_comment(self, declaration: Declaration) -> bool:
        while not self._lineage.inherits_comment(declaration):
            ancestors = self._lineage.ancestors(owner_of(declaration), bases_of(declaration))
            names = [declaration.name] if declaration.kind is Kind.FUNCTION else ancestors
            paths = {path for name in names for path in self._unread.pop(name, ())}
            if not paths:
                return False
            for path in paths - self._learnt:
                with suppress(Refused):
                    source = written_by_people(path)
                    self.learn(path, outline(source) if source else Outline())
        return True

    @cached_property
    def _unread(self) -> dict[str, list[Path]]:
        """For each type and prototype, the project's other files that seem to declare it."""
        found = defaultdict(list)
        for path in self._project.files():
            if path not in self._learnt:
                with suppress(FileError):
                    data = read_bytes(path)
                    prototypes = _PROTOTYPE.findall(data) if path.suffix in _HEADERS else []
                    for name in {*_TYPE_HEADER.findall(data), *prototypes}:
                        found[name.decode()].append(path)
        return found
