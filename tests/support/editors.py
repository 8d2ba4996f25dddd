"""What editors declare, and short ways to ask a server for things."""

from typegloss.train.lsp_client import LAZY_EDITS, apply_edits, position

VS_CODE = {
    "textDocument": {
        **LAZY_EDITS["textDocument"],
        "completion": {"completionItem": {"snippetSupport": True}},
    },
    "workspace": {
        "applyEdit": True,
        "workspaceEdit": {"documentChanges": True, "snippetEditSupport": True},
    },
    "window": {"workDoneProgress": True},
    "experimental": {"typeglossStatus": True},
}
WITH_STATUS = {**LAZY_EDITS, "experimental": VS_CODE["experimental"]}

URI = "untitled:one"
AREA = "def area(width):\n    return width * width\n"
AREA_DOCUMENTED = '''def area(width):
    """Do it.

    Args:
        width: The width.

    Returns:
        The result.
    """
    return width * width
'''


def open_marked(client, marked, language_id="python", uri=URI):
    """Open a text in which ‸ marks the cursor; return the text, its line and its column."""
    *above, line = marked[: marked.index("‸")].split("\n")
    text = marked.replace("‸", "")
    client.open(uri, text, language_id)
    return text, len(above), len(line.encode("utf-16-le")) // 2


def after_action(client, marked, title="Generate comment", language_id="python", uri=URI):
    """Return the text after an action, or None where it is not offered."""
    text, line, column = open_marked(client, marked, language_id, uri)
    action = client.actions(uri, line, column).get(title)
    return action and apply_edits(text, client.edits(action))


def run_command(client, action, line=0, uri=URI):
    target = {"action": action, "uri": uri, "position": position(line, 0)}
    return client.ask(
        "workspace/executeCommand", {"command": "typegloss.run", "arguments": [target]}
    )


def diagnostics(client, uri=URI, wanted=lambda found: True):
    params = client.wait_for(
        "textDocument/publishDiagnostics", lambda p: p["uri"] == uri and wanted(p["diagnostics"])
    )
    return params["diagnostics"]


def message(client):
    return client.wait_for("window/showMessage")["message"]


def wait_for_index(client):
    client.wait_for("typegloss/status", lambda status: status["state"] == "indexing")
    client.inbox.clear()
    client.wait_for("typegloss/status", lambda status: status["state"] == "ready")
