"""What an action is to do and where, in a form that outlives changes to the text."""

import hashlib
from dataclasses import dataclass, replace
from enum import StrEnum

from lsprotocol import types

from typegloss.grammars.declaration import Declaration
from typegloss.server.lsp.buffer import Snapshot


class Action(StrEnum):
    GENERATE = "generate"  # or update, where there is a comment
    UPDATE = "update"
    CONVERT = "convert"
    FILE = "file"


@dataclass(frozen=True, slots=True)
class Mark:
    revision: int
    name: str
    digest: str


@dataclass(frozen=True, slots=True)
class Target:
    """The data of a code action, and the argument of the `typegloss.run` command."""

    action: Action
    uri: str
    position: types.Position
    style: str = ""
    mark: Mark | None = None

    def marked(self, snapshot: Snapshot, declaration: Declaration) -> "Target":
        mark = Mark(snapshot.revision, _full_name(declaration), _digest(snapshot, declaration))
        return replace(self, mark=mark)

    def find(self, snapshot: Snapshot) -> Declaration | None:
        """Find the declaration: by position in the same text, else by name and then by code."""
        mark = self.mark
        if mark is None or mark.revision == snapshot.revision:
            return snapshot.declaration_at(self.position)
        found = [d for d in snapshot.document.source.declarations() if _full_name(d) == mark.name]
        if len(found) > 1:
            found = [d for d in found if _digest(snapshot, d) == mark.digest]
        return found[0] if len(found) == 1 else None


def _full_name(declaration: Declaration) -> str:
    return f"{declaration.owner}.{declaration.name}"


def _digest(snapshot: Snapshot, declaration: Declaration) -> str:
    return hashlib.sha256(snapshot.text.data[slice(*declaration.span)]).hexdigest()[:16]
