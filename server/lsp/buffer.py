"""An open text, and the frozen snapshots of it that all work is done on."""

import asyncio
import itertools
import time
from dataclasses import dataclass
from pathlib import Path

from lsprotocol import types

from typegloss.grammars.declaration import Declaration
from typegloss.grammars.language import Language
from typegloss.grammars.source import Source
from typegloss.server.document import Document
from typegloss.server.lsp.text import Text
from typegloss.server.workspace import Workspace

_revisions = itertools.count()  # unlike an editor's versions, these never start again


@dataclass(frozen=True, slots=True)
class Snapshot:
    uri: str
    version: int
    revision: int
    text: Text
    document: Document

    def declaration_at(self, position: types.Position) -> Declaration | None:
        return self.document.source.declaration_at(self.text.offset(position))


class Buffer:
    """A file, an unsaved text or a notebook's cell. Only the event loop changes it."""

    def __init__(
        self, item: types.TextDocumentItem, text: Text, language: Language, path: Path | None
    ) -> None:
        self.uri = item.uri
        self.path = path
        self._language = language
        self._parsed: Source | None = None
        self.set_text(text, item.version)
        self.changed_at = 0.0  # by the monotonic clock; opening is not typing

    def set_text(self, text: Text, version: int) -> None:
        self.text = text
        self.version = version
        self.revision = next(_revisions)
        self.changed_at = time.monotonic()
        self.drop_snapshot()

    def drop_snapshot(self) -> None:
        self._snapshot: asyncio.Future[Snapshot] | None = None
        self.known_complete = False  # whether a check has found no comment missing

    async def snapshot(self, workspace: Workspace) -> Snapshot:
        """Return the text as it is at the call. It is parsed once, and only when asked for."""
        if self._snapshot is None:
            state = (workspace, self.version, self.revision, self.text)
            self._snapshot = asyncio.get_running_loop().run_in_executor(None, self._take, *state)
        return await asyncio.shield(self._snapshot)

    def _take(self, workspace: Workspace, version: int, revision: int, text: Text) -> Snapshot:
        content, last = text.data.decode(), self._parsed
        self._parsed = source = last.changed(content) if last else Source(content, self._language)
        return Snapshot(self.uri, version, revision, text, workspace.document(self.path, source))
