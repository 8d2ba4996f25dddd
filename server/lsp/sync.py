"""Keeping our copy of each text and notebook cell equal to the editor's."""

from collections.abc import Sequence
from functools import reduce
from pathlib import Path

from lsprotocol import types
from pygls.uris import to_fs_path

from typegloss.grammars.languages import for_editor, for_path
from typegloss.server.lsp import background, configuration
from typegloss.server.lsp.buffer import Buffer
from typegloss.server.lsp.session import Session
from typegloss.server.lsp.text import Text, encode


def did_open(session: Session, params: types.DidOpenTextDocumentParams) -> None:
    _open(session, params.text_document, params.text_document.uri)


def did_change(session: Session, params: types.DidChangeTextDocumentParams) -> None:
    _change(session, params.text_document, params.content_changes)


def did_save(session: Session, params: types.DidSaveTextDocumentParams) -> None:
    session.scribe.forget()
    if not session.client.watches_files:  # then nothing else tells that a settings file changed
        configuration.reread(session)
    background.learn(session, params.text_document.uri)


def did_close(session: Session, params: types.DidCloseTextDocumentParams) -> None:
    _close(session, params.text_document)


def did_open_notebook(session: Session, params: types.DidOpenNotebookDocumentParams) -> None:
    for cell in params.cell_text_documents:
        _open(session, cell, params.notebook_document.uri)


def did_change_notebook(session: Session, params: types.DidChangeNotebookDocumentParams) -> None:
    cells = params.change.cells or types.NotebookDocumentCellChanges()
    if cells.structure:
        for closed in cells.structure.did_close or ():
            _close(session, closed)
        for opened in cells.structure.did_open or ():
            _open(session, opened, params.notebook_document.uri)
    for content in cells.text_content or ():
        _change(session, content.document, content.changes)


def did_close_notebook(session: Session, params: types.DidCloseNotebookDocumentParams) -> None:
    for cell in params.cell_text_documents:
        _close(session, cell)


def _open(session: Session, item: types.TextDocumentItem, file_uri: str) -> None:
    path = Path(name) if (name := to_fs_path(file_uri)) else None
    if language := for_editor(item.language_id) or (for_path(path) if path else None):
        encoding = session.workspace.position_encoding or types.PositionEncodingKind.Utf16
        session.buffers[item.uri] = Buffer(item, Text(encode(item.text), encoding), language, path)
        background.learn(session, item.uri)
        background.check(session, item.uri)


def _change(
    session: Session,
    document: types.VersionedTextDocumentIdentifier,
    changes: Sequence[types.TextDocumentContentChangeEvent],
) -> None:
    if buffer := session.buffers.get(document.uri):
        buffer.set_text(reduce(Text.changed, changes, buffer.text), document.version)
        session.scribe.stop_prefetch()
        background.check(session, buffer.uri, background.TYPING_SECONDS)
        background.rest(session, buffer.uri, _cursor_after(changes))


def _close(session: Session, document: types.TextDocumentIdentifier) -> None:
    if session.buffers.pop(document.uri, None):
        background.check(session, document.uri)


def _cursor_after(changes: Sequence[types.TextDocumentContentChangeEvent]) -> types.Position:
    if changes and isinstance(changes[-1], types.TextDocumentContentChangePartial):
        return changes[-1].range.start
    return types.Position(0, 0)
