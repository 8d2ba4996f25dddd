"""The core's edits, in the form that this editor takes."""

import re
from collections.abc import Sequence

from lsprotocol import types

from typegloss.grammars.comments import Stop
from typegloss.grammars.declaration import Edit
from typegloss.server.lsp.buffer import Snapshot
from typegloss.server.lsp.capabilities import Capabilities


def workspace_edit(
    client: Capabilities, snapshot: Snapshot, edits: Sequence[Edit], stops: Sequence[Stop] = ()
) -> types.WorkspaceEdit:
    """Make one undoable edit. `stops` are the tab stops of a single edit's text."""
    text = snapshot.text
    plain = [types.TextEdit(text.range(start, end), new) for start, end, new in edits]
    if not client.versioned_edits:
        return types.WorkspaceEdit(changes={snapshot.uri: plain})
    as_snippet = client.snippet_edits and stops and not _mixes_indents(edits[0].text)
    change = types.TextDocumentEdit(
        types.OptionalVersionedTextDocumentIdentifier(
            snapshot.uri, snapshot.version or client.least_version
        ),
        [_snippet_edit(snapshot, edits[0], stops)] if as_snippet else plain,
    )
    return types.WorkspaceEdit(document_changes=[change])


def snippet(text: str, stops: Sequence[Stop]) -> str:
    """Make each sentence of a text a tab stop, the declined ones first."""
    order = sorted(stops, key=lambda stop: stop.start < stop.end)
    pieces: list[str] = []
    at = 0
    for stop in stops:
        number, sentence = order.index(stop) + 1, _escape(text[stop.start : stop.end])
        pieces += _escape(text[at : stop.start]), f"${{{number}{sentence and ':'}{sentence}}}"
        at = stop.end
    return "".join(pieces) + _escape(text[at:])


def _snippet_edit(snapshot: Snapshot, edit: Edit, stops: Sequence[Stop]) -> types.SnippetTextEdit:
    # Editors indent a snippet by the indentation before its start, so it starts at the margin.
    start = snapshot.text.line_start(edit.start)
    value = _escape(snapshot.text.data[start : edit.start].decode()) + snippet(edit.text, stops)
    return types.SnippetTextEdit(snapshot.text.range(start, edit.end), types.StringValue(value))


def _escape(text: str) -> str:
    return re.sub(r"[$}\\]", r"\\\g<0>", text)


def _mixes_indents(text: str) -> bool:
    """VS Code would turn such a snippet's indentation into all tabs or all spaces."""
    return bool(
        re.search(r"^ *\t", text, re.MULTILINE) and re.search(r"^\t*  ", text, re.MULTILINE)
    )
