"""`typegloss serve`: which handler takes which message, and the life of the process."""

import inspect
import logging
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO, cast

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInternalError

from typegloss.server.lsp import actions, completion, configuration, download, hover, sync
from typegloss.server.lsp.session import EXPLAINED, Session
from typegloss.server.lsp.transport import claim_output

Handler = Callable[[Session, Any], Any]

_FEATURES: dict[str, Handler] = {
    types.INITIALIZE: configuration.initialize,
    types.INITIALIZED: configuration.initialized,
    types.WORKSPACE_DID_CHANGE_CONFIGURATION: configuration.did_change_settings,
    types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS: configuration.did_change_folders,
    types.WORKSPACE_DID_CHANGE_WATCHED_FILES: configuration.did_change_files,
    types.TEXT_DOCUMENT_DID_OPEN: sync.did_open,
    types.TEXT_DOCUMENT_DID_CHANGE: sync.did_change,
    types.TEXT_DOCUMENT_DID_SAVE: sync.did_save,
    types.TEXT_DOCUMENT_DID_CLOSE: sync.did_close,
    types.NOTEBOOK_DOCUMENT_DID_OPEN: sync.did_open_notebook,
    types.NOTEBOOK_DOCUMENT_DID_CHANGE: sync.did_change_notebook,
    types.NOTEBOOK_DOCUMENT_DID_CLOSE: sync.did_close_notebook,
    types.TEXT_DOCUMENT_CODE_ACTION: actions.list_actions,
    types.CODE_ACTION_RESOLVE: actions.resolve,
    types.TEXT_DOCUMENT_HOVER: hover.hover,
    types.TEXT_DOCUMENT_COMPLETION: completion.complete,
}
_OPTIONS = {
    types.TEXT_DOCUMENT_CODE_ACTION: actions.OPTIONS,
    types.TEXT_DOCUMENT_COMPLETION: completion.OPTIONS,
}
_COMMANDS: dict[str, Handler] = {actions.RUN: actions.run, "typegloss.download": download.command}

# A request passes between threads several times, and each time waits this long for a busy one.
_SWITCH_SECONDS = 0.0005


def serve(model: str | None) -> int:
    """Speak LSP on standard input and output until the editor ends it or dies; then exit."""
    output = claim_output()
    logging.basicConfig(format="typegloss: %(message)s")
    logging.getLogger("pygls").setLevel(logging.CRITICAL)  # it logs whole messages
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.setswitchinterval(_SWITCH_SECONDS)
    session = create_session(model)
    session.start_io(stdout=cast("BinaryIO", output))
    output.close()
    # A normal exit would wait for threads that may be deep in torch. None has anything to save.
    os._exit(0 if session.protocol.was_shut_down else 1)


def create_session(model: str | None) -> Session:
    session = Session(model)
    for method, handler in _FEATURES.items():
        session.feature(method, _OPTIONS.get(method))(_bind(session, handler))
    for name, handler in _COMMANDS.items():
        session.command(name)(_bind(session, handler))
    return session


def _bind(session: Session, handler: Handler) -> Callable[[Any], Any]:
    def notification(params: Any) -> None:
        with _handling(session):
            handler(session, params)

    async def request(params: Any) -> Any:
        with _handling(session):
            return await handler(session, params)

    return request if inspect.iscoroutinefunction(handler) else notification


@contextmanager
def _handling(session: Session) -> Iterator[None]:
    """Report a handler's fault. One that the user can mend makes the answer null."""
    session.activity.note_message()
    try:
        yield
    except JsonRpcException:
        raise
    except Exception as error:
        session.report(error)
        if not isinstance(error, EXPLAINED):
            raise JsonRpcInternalError(f"{type(error).__name__}; see the server's log") from None
