import pytest
from editors import (
    AREA,
    AREA_DOCUMENTED,
    URI,
    VS_CODE,
    after_action,
    diagnostics,
    message,
    run_command,
)

from typegloss.train.lsp_client import apply_edits, edits_of

STALE = AREA_DOCUMENTED.replace("(width)", "(width, height)").replace("The width.", "In metres!")


@pytest.mark.parametrize(
    "marked",
    [
        "‸def area(width):\n    return width * width\n",
        "def area(width):\n‸    return width * width\n",
        "def area(width):\n    return width * width‸\n",
    ],
)
def test_generate_is_offered_anywhere_in_the_function(client, marked):
    assert after_action(client, marked) == AREA_DOCUMENTED


@pytest.mark.parametrize("marked", [f"‸x = 1\n{AREA}", f"‸{AREA_DOCUMENTED}", "‸"])
def test_generate_is_not_offered_elsewhere(client, marked):
    assert after_action(client, marked) is None


def test_listing_leaves_the_edit_for_later(client):
    client.open(URI, AREA)
    action = client.actions(URI, 0, 0)["Generate comment"]
    assert action["kind"] == "refactor.rewrite"
    assert "edit" not in action


def test_only_the_kinds_asked_for_are_listed(client):
    client.open(URI, AREA)
    assert list(client.actions(URI, 0, 0, only=["refactor"])) == ["Generate comment"]
    assert list(client.actions(URI, 0, 0, only=["source"])) == ["Document this file"]
    assert not client.actions(URI, 0, 0, only=["source.fixAll"])


def test_a_language_that_it_does_not_know_gets_nothing(client):
    assert after_action(client, f"‸{AREA}", language_id="markdown", uri="untitled:two") is None


def test_line_ends_follow_the_text(client):
    text = AREA.replace("\n", "\r\n")
    assert after_action(client, f"‸{text}") == AREA_DOCUMENTED.replace("\n", "\r\n")


def test_a_stale_comment_is_a_diagnostic_with_a_quick_fix(client):
    uri = "untitled:stale"
    client.open(uri, STALE)
    [found] = diagnostics(client, uri)
    assert found["code"] == "missing-param"
    fix = client.actions(uri, 0, 5, diagnostics=[found])["Update comment"]
    assert (fix["kind"], fix["diagnostics"]) == ("quickfix", [found])
    updated = apply_edits(STALE, client.edits(fix))
    assert updated == STALE.replace("metres!\n", "metres!\n        height: The height.\n")


def test_diagnostics_follow_the_text_and_go_when_it_is_closed(client):
    uri = "untitled:followed"
    client.open(uri, AREA_DOCUMENTED + AREA)
    assert diagnostics(client, uri) == []
    client.change(uri, (0, 14), (0, 14), ", height")
    assert len(diagnostics(client, uri)) == 1
    client.notify("textDocument/didClose", {"textDocument": {"uri": uri}})
    assert diagnostics(client, uri) == []


def test_convert(client):
    converted = after_action(client, f"‸{AREA_DOCUMENTED}", "Convert comment to Sphinx")
    assert ":param width: The width." in converted
    assert list(client.actions(URI, 0, 0, only=["refactor"])) == [
        "Convert comment to NumPy",
        "Convert comment to Sphinx",
    ]


def test_document_this_file_passes_over_the_private_and_says_what_it_declined(client):
    rest = "\ndef _hidden():\n    pass\n\ndef mystery():\n    pass\n\n"
    documented = after_action(client, f"‸{AREA}{rest}{AREA}", "Document this file")
    assert documented == AREA_DOCUMENTED + rest + AREA_DOCUMENTED
    assert "2 of 3" in message(client)


def test_document_this_file_is_not_offered_once_it_is_done(client):
    uri = "untitled:done"
    client.open(uri, AREA_DOCUMENTED)
    diagnostics(client, uri)
    assert "Document this file" not in client.actions(uri, 0, 0)


def test_a_client_that_declares_nothing_gets_the_edit_at_once(start):
    client = start({})
    client.open(URI, AREA)
    [action] = client.actions(URI, 0, 0).values()
    assert apply_edits(AREA, action["edit"]["changes"][URI]) == AREA_DOCUMENTED


def test_without_lazy_resolve_the_light_bulb_gets_a_command(start):
    client = start({"workspace": {"applyEdit": True}})
    client.answers["workspace/applyEdit"] = lambda params: {"applied": True}
    client.open(URI, AREA)
    for action in client.actions(URI, 0, 0, triggerKind=2).values():
        assert "edit" not in action
        client.request("workspace/executeCommand", action["command"])
        edit = client.wait_for("workspace/applyEdit")["edit"]
        assert apply_edits(AREA, edits_of(edit)) == AREA_DOCUMENTED


def test_sentences_are_tab_stops_with_the_declined_first_and_text_stays_text(start):
    client = start(VS_CODE)
    client.open(URI, "def tricky(mystery):\n    print(mystery)\n")
    [edit] = client.edits(client.actions(URI, 0, 0)["Generate comment"])
    assert edit["range"]["start"]["character"] == 0
    assert '    """${2:Cost \\${1:a\\} or \\$b.}\n' in edit["snippet"]["value"]
    assert "        mystery: ${1}\n" in edit["snippet"]["value"]


def test_the_command_says_why_it_does_nothing(client):
    client.open(URI, f"x = 1\n{AREA_DOCUMENTED}")
    for line, reason in [(0, "Put the cursor"), (1, "up to date")]:
        client.result(run_command(client, "generate", line))
        assert reason in message(client)
