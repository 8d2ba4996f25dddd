"""The state of one connection, which each handler is given."""

import asyncio
import logging
import traceback
from collections.abc import Coroutine, Hashable
from importlib.metadata import version
from typing import Any

from lsprotocol import types
from pygls.exceptions import FeatureRequestError
from pygls.lsp.server import LanguageServer

from typegloss.grammars.languages import LANGUAGES
from typegloss.grammars.source import Refused
from typegloss.model.brief import ModelError
from typegloss.server.lsp.activity import Activity
from typegloss.server.lsp.buffer import Buffer, Snapshot
from typegloss.server.lsp.capabilities import Capabilities
from typegloss.server.lsp.indexer import Indexer
from typegloss.server.lsp.scribe import Scribe
from typegloss.server.lsp.transport import Protocol
from typegloss.server.settings import SettingsError
from typegloss.server.workspace import Workspace

# Faults that are the user's to mend. Their messages say how.
EXPLAINED = (ModelError, Refused, SettingsError)

_log = logging.getLogger(__name__)


class Session(LanguageServer):
    protocol: Protocol

    def __init__(self, model: str | None) -> None:
        super().__init__(
            "typegloss",
            version("typegloss"),
            notebook_document_sync=_notebook_sync(),
            protocol_cls=Protocol,
        )
        self.default_model = model or "auto"
        self.first_settings: object = None
        self.client = Capabilities()
        self.buffers: dict[str, Buffer] = {}
        self.projects = Workspace()
        self.activity = Activity(self._send_status)
        self.scribe = Scribe(self.activity, self.default_model)
        self.indexer = Indexer(self.activity)
        self.cursor: tuple[str, types.Position] | None = None  # where it was last seen
        self.reported: set[str] = set()
        self._tasks: dict[Hashable, asyncio.Task[None]] = {}
        self._status: dict[str, str | None] = {}

    async def snapshot(self, uri: str) -> Snapshot | None:
        """Return an open text as it is now, or None unless it is in one of our languages."""
        buffer = self.buffers.get(uri)
        return await buffer.snapshot(self.projects) if buffer else None

    def is_current(self, snapshot: Snapshot) -> bool:
        buffer = self.buffers.get(snapshot.uri)
        return buffer is not None and buffer.revision == snapshot.revision

    def start(self, key: Hashable, work: Coroutine[Any, Any, None]) -> None:
        """Run work that no request waits for, in place of any that has the same key."""

        def finish(task: asyncio.Task[None]) -> None:
            if self._tasks.get(key) is task:
                del self._tasks[key]
            if not task.cancelled() and (error := task.exception()):
                self.report(error)

        if self.is_running(key):
            self._tasks[key].cancel()
        self._tasks[key] = asyncio.create_task(work)
        self._tasks[key].add_done_callback(finish)

    def is_running(self, key: Hashable) -> bool:
        return key in self._tasks

    def tell(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        # VS Code makes a link, even to a command, of "[label](target)" in a quoted name or path.
        message = message.replace("](", "] (")
        self.window_show_message(types.ShowMessageParams(kind, f"typegloss: {message}"))

    def report(self, error: BaseException, again: bool = False) -> None:
        """Show a fault that the user can mend, once unless `again`, and log any other."""
        if not isinstance(error, EXPLAINED):
            # An exception's message may quote the user's code, so only its place is logged.
            place = "".join(traceback.format_tb(error.__traceback__))
            _log.error("%s\n%s", type(error).__name__, place)
        elif again or str(error) not in self.reported:
            self.reported.add(str(error))
            self.tell(str(error), types.MessageType.Warning)

    def report_server_error(self, error: Exception, source: type[Exception]) -> None:
        if source is not FeatureRequestError:  # which is in the response
            _log.warning("ignored a malformed message (%s)", type(error).__name__)

    def _send_status(self) -> None:
        state, writer = self.activity.state, self.scribe.writer
        status = {"state": state if writer or state == "loading" else "failed", "writer": writer}
        if self.client.status and status != self._status:
            self._status = status
            self.protocol.notify("typegloss/status", status)


def _notebook_sync() -> types.NotebookDocumentSyncOptions:
    ids = [name for language in LANGUAGES for name in language.editor_ids]
    cells = [types.NotebookCellLanguage(name) for name in ids]
    return types.NotebookDocumentSyncOptions(
        [types.NotebookDocumentFilterWithNotebook(notebook="*", cells=cells)]
    )
