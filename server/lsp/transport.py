"""The connection to the editor: private streams, and an answer to every request."""

import os
import sys
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any, BinaryIO

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams
from pygls.protocol import LanguageServerProtocol, lsp_method

# pygls would keep a second copy of each text for these; `sync` keeps the only one.
_SYNC = ("textDocument/did", "notebookDocument/did")


class Protocol(LanguageServerProtocol):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.converter = self._converter
        for method in [name for name in self.fm.builtin_features if name.startswith(_SYNC)]:
            del self.fm.builtin_features[method]

    @property
    def was_shut_down(self) -> bool:
        return self._shutdown

    def structure_message(self, data: dict[str, Any]) -> Any:
        """Answer a malformed request with an error, and take a malformed answer as null.

        pygls would drop either, and leave one side waiting.
        """
        if "jsonrpc" in data and "method" in data:
            data.setdefault("params", None)
        try:
            return super().structure_message(data)
        except JsonRpcException:
            if isinstance(request := data.get("id"), int | str):
                if "method" in data:
                    self._send_response(request, error=JsonRpcInvalidParams().to_response_error())
                else:
                    self._handle_response(request)
            raise

    @lsp_method(types.WORKSPACE_EXECUTE_COMMAND)
    async def lsp_workspace__execute_command(  # type: ignore[override]
        self, params: types.ExecuteCommandParams
    ) -> Any:
        """Run a command as the request's own task, so that cancelling the request reaches it."""
        if params.command not in self.fm.commands:
            raise JsonRpcInvalidParams("There is no such command.")
        return await self.fm.commands[params.command](params)


class Outbox:
    """Writes on a thread of its own, so that an editor that is not reading blocks nothing."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self._queue: SimpleQueue[bytes | None] = SimpleQueue()
        self._thread = Thread(target=self._drain, name="outbox", daemon=True)
        self._thread.start()

    def write(self, data: bytes) -> None:
        self._queue.put(data)

    def flush(self) -> None:
        """Do nothing: each message is flushed as it is written."""

    def close(self) -> None:
        self._queue.put(None)
        self._thread.join(timeout=1)

    def _drain(self) -> None:
        with suppress(OSError):  # the editor has gone, and the end of its input ends the server
            while (data := self._queue.get()) is not None:
                self._stream.write(data)
                self._stream.flush()


def claim_output() -> Outbox:
    """Take standard output for the protocol; what else is printed, even from C, goes to stderr."""
    stream = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return Outbox(stream)
