"""What happens between a request and its answer. The stage holds the writer up meanwhile."""

import pytest
from editors import AREA, AREA_DOCUMENTED, URI, VS_CODE, message, run_command

from typegloss.train.lsp_client import ServerError, apply_edits, edits_of

CANCELLED = -32800
OTHER = "def other():\n    pass\n"


def resolving(client, stage, text, line=0, title="Generate comment"):
    stage.hold()
    client.open(URI, text)
    request = client.ask("codeAction/resolve", client.actions(URI, line, 0)[title])
    stage.wait_for("start area")
    return request


def release_after_changes(client, stage):
    client.request("test/text", [URI])
    stage.release()


@pytest.mark.parametrize("title", ["Generate comment", "Document this file"])
def test_typing_above_moves_the_comment_with_its_function(start, stage, title):
    client = start(VS_CODE)  # and no snippet takes the cursor away
    request = resolving(client, stage, AREA, title=title)
    client.change(URI, (0, 0), (0, 0), "x = 1\ny = 2\n")
    release_after_changes(client, stage)
    edits = edits_of(client.result(request)["edit"])
    assert apply_edits(f"x = 1\ny = 2\n{AREA}", edits) == f"x = 1\ny = 2\n{AREA_DOCUMENTED}"
    assert stage.journal.count("done area") == 1


@pytest.mark.parametrize("title", ["Generate comment", "Document this file"])
def test_an_edit_that_crosses_a_keystroke_is_refused_and_made_again(start, title):
    client = start({**VS_CODE, "experimental": {"typeglossCommands": True}})

    def apply_edit(params):
        if params["edit"]["documentChanges"][0]["textDocument"]["version"] == 2:
            return {"applied": True}
        client.change(URI, (0, 0), (0, 0), "x = 1\n")
        return {"applied": False}

    client.answers["workspace/applyEdit"] = apply_edit
    client.open(URI, AREA)
    client.request("workspace/executeCommand", client.actions(URI, 0, 0)[title]["command"])
    client.wait_for("workspace/applyEdit")
    edits = edits_of(client.wait_for("workspace/applyEdit")["edit"])
    assert apply_edits(f"x = 1\n{AREA}", edits) == f"x = 1\n{AREA_DOCUMENTED}"

    client.answers["workspace/applyEdit"] = lambda params: {"applied": False}
    client.request("workspace/executeCommand", client.actions(URI, 1, 0)[title]["command"])
    assert "did not take" in message(client)


def test_a_changed_signature_gets_the_comment_for_the_new_one(start, stage):
    client = start()
    request = resolving(client, stage, AREA)
    client.change(URI, (0, 14), (0, 14), ", height")
    release_after_changes(client, stage)
    [edit] = edits_of(client.result(request)["edit"])
    assert "height: The height." in edit["newText"]


def test_a_function_that_is_gone_gets_no_edit(start, stage):
    client = start()
    request = resolving(client, stage, AREA + OTHER)
    client.change(URI, (0, 0), (2, 0), "")
    release_after_changes(client, stage)
    assert "edit" not in client.result(request)
    assert "nothing was written" in message(client)


def test_an_action_listed_before_a_change_finds_its_own_twin(client):
    twin = AREA.replace("*", "+")
    client.open(URI, twin + AREA)
    action = client.actions(URI, 2, 0)["Generate comment"]
    client.change(URI, (0, 0), (0, 0), "\n\n")
    assert apply_edits(f"\n\n{twin}{AREA}", client.edits(action)) == f"\n\n{twin}{AREA_DOCUMENTED}"


def test_cancelling_stops_the_writer_and_listing_never_waits_for_it(start, stage):
    client = start()
    request = resolving(client, stage, AREA)
    assert "Generate comment" in client.actions(URI, 1, 0)
    client.notify("$/cancelRequest", {"id": request})
    with pytest.raises(ServerError) as raised:
        client.result(request)
    assert raised.value.code == CANCELLED
    stage.wait_for("stop area")


def test_document_this_file_shows_progress_and_can_be_cancelled(start, stage):
    client = start(VS_CODE)
    client.open(URI, AREA)
    stage.hold()
    request = run_command(client, "file")
    begun = client.wait_for("$/progress")
    assert begun["value"]["cancellable"]
    stage.wait_for("start area")
    client.notify("window/workDoneProgress/cancel", {"token": begun["token"]})
    assert client.result(request) is None
    assert client.wait_for("$/progress")["value"]["kind"] == "end"
    stage.wait_for("stop area")
    assert not [found for found in client.inbox if found.get("method") == "workspace/applyEdit"]

    stage.release()
    client.result(run_command(client, "file"))
    client.wait_for("$/progress", lambda params: params["value"].get("percentage") == 100)
    [change] = client.wait_for("workspace/applyEdit")["edit"]["documentChanges"]
    assert change["textDocument"]["version"] == 1
    assert apply_edits(AREA, change["edits"]) == AREA_DOCUMENTED


def test_the_comment_is_written_while_the_cursor_rests(start, stage):
    client = start()
    client.open(URI, AREA)
    action = client.actions(URI, 0, 0)["Generate comment"]
    stage.wait_for("done area")
    stage.hold()
    assert apply_edits(AREA, client.edits(action)) == AREA_DOCUMENTED


def test_work_that_nobody_waits_for_stops_for_a_request_and_for_a_change(start, stage):
    client = start()
    stage.hold()
    client.open(URI, AREA + OTHER)
    client.actions(URI, 0, 0)
    stage.wait_for("start area")
    request = run_command(client, "generate", line=2)
    stage.wait_for("start other")
    assert stage.journal == ["start area", "stop area", "start other"]
    client.notify("$/cancelRequest", {"id": request})

    client.change(URI, (0, 8), (0, 8), "s")
    stage.wait_for("start areas")
    client.change(URI, (0, 0), (0, 0), "\n")
    stage.wait_for("stop areas")
