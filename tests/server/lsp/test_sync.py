import random
import re

import pytest
from editors import AREA, AREA_DOCUMENTED, URI, diagnostics

from typegloss.train.lsp_client import LAZY_EDITS, apply_edits, position

PIECES = ["a", " ", "é", "€", "😀", "\f", "\v", "\x85", "\u2028", "\n", "\r\n", "\r", "# ", "()"]


def place(text, offset, codec):
    *above, line = re.split(r"\r\n|\r|\n", text[:offset])
    return len(above), len(line.encode(codec)) // len("a".encode(codec))


@pytest.mark.parametrize("codec", ["utf-8", "utf-16-le", "utf-32-le"])
def test_a_random_editing_session_keeps_both_copies_equal(start, codec):
    encodings = [codec.removesuffix("-le")]
    client = start({**LAZY_EDITS, "general": {"positionEncodings": encodings}})
    chance, text = random.Random(0), ""
    client.open(URI, text)
    for step in range(400):
        cuts = [at for at in range(len(text) + 1) if text[max(at - 1, 0) : at + 1] != "\r\n"]
        first = chance.randrange(len(cuts))
        start_at, end_at = cuts[first], cuts[min(first + chance.choice([0, 1, 4]), len(cuts) - 1)]
        new = "".join(chance.choices(PIECES, k=chance.randrange(5)))
        client.change(URI, place(text, start_at, codec), place(text, end_at, codec), new)
        text = text[:start_at] + new + text[end_at:]
        if step % 20 == 19:
            assert client.request("test/text", [URI]) == text

    text = '# \f\x85\u2028\ndef go(a="😀é"): print(a)\n'
    client.change(URI, (0, 0), (10**6, 0), text)
    edits = client.edits(client.actions(URI, 1, 0)["Generate comment"])
    documented = apply_edits(text, edits, codec)
    assert documented.startswith('# \f\x85\u2028\ndef go(a="😀é"):\n    """Do it.')
    assert documented.endswith('    """\n    print(a)\n')


def test_a_column_past_the_end_of_the_last_line_is_its_end(client):
    client.open(URI, "ab")
    client.change(URI, (0, 99), (0, 99), "c")
    assert client.request("test/text", [URI]) == "abc"


def test_half_a_surrogate_pair_keeps_its_column(client):
    client.open(URI, "\ud83dab")
    client.change(URI, (0, 2), (0, 3), "c")
    assert client.request("test/text", [URI])[1:] == "ac"


def test_a_change_may_replace_the_whole_text(client):
    client.open(URI, "old")
    document = {"uri": URI, "version": 2}
    client.notify(
        "textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": "new"}]}
    )
    assert client.request("test/text", [URI]) == "new"


def test_notebook_cells_are_added_changed_and_closed(start, tmp_path):
    (tmp_path / "typegloss.toml").write_text('style = "sphinx"\n')
    client = start({**LAZY_EDITS, "notebookDocument": {"synchronization": {}}}, [tmp_path])
    notebook = {"uri": (tmp_path / "a.ipynb").as_uri(), "version": 1}
    first, second = (f"vscode-notebook-cell:{tmp_path}/a.ipynb#{name}" for name in "ab")

    def item(uri, text):
        return {"uri": uri, "languageId": "python", "version": 1, "text": text}

    def change(**cells):
        params = {"notebookDocument": notebook, "change": {"cells": cells}}
        client.notify("notebookDocument/didChange", params)

    cells = [{"kind": 2, "document": first}]
    client.notify(
        "notebookDocument/didOpen",
        {
            "notebookDocument": {**notebook, "notebookType": "jupyter-notebook", "cells": cells},
            "cellTextDocuments": [item(first, AREA_DOCUMENTED.replace("(width", "(width, n"))],
        },
    )
    assert diagnostics(client, first)
    change(
        structure={
            "array": {"start": 0, "deleteCount": 1, "cells": [{"kind": 2, "document": second}]},
            "didOpen": [item(second, AREA)],
            "didClose": [{"uri": first}],
        }
    )
    diagnostics(client, first, lambda found: not found)
    magic, top = "%matplotlib inline\n", position(0, 0)
    changes = [{"range": {"start": top, "end": top}, "text": magic}]
    change(textContent=[{"document": {"uri": second, "version": 2}, "changes": changes}])

    edits = client.edits(client.actions(second, 1, 0)["Generate comment"])
    assert '(width):\n    """Do it.\n\n    :param width:' in apply_edits(magic + AREA, edits)
    closed = {"notebookDocument": notebook, "cellTextDocuments": [{"uri": second}]}
    client.notify("notebookDocument/didClose", closed)
    assert not client.actions(second, 1, 0)
