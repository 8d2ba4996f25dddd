import json
import os
from pathlib import Path

import pytest
from editors import AREA, AREA_DOCUMENTED, URI, WITH_STATUS, after_action, diagnostics, message
from stage import eventually

from typegloss.grammars.parsing import MAX_BYTES
from typegloss.train.lsp_client import ServerError

SECRET = "hunter2"


@pytest.mark.parametrize(
    ("method", "params", "code"),
    [
        ("textDocument/hover", None, -32602),
        ("textDocument/hover", {"textDocument": 3}, -32602),
        ("textDocument/hover", {"textDocument": {"uri": URI}, "position": {"line": -1}}, -32602),
        ("codeAction/resolve", {"title": "x", "data": {"action": "erase"}}, -32602),
        ("codeAction/resolve", {"title": "x", "data": 7}, -32602),
        ("workspace/executeCommand", {"command": "typegloss.run"}, -32602),
        ("workspace/executeCommand", {"command": "other"}, -32602),
        ("no/such", {}, -32601),
    ],
)
def test_a_malformed_request_is_answered_with_an_error(client, method, params, code):
    with pytest.raises(ServerError) as raised:
        client.request(method, params)
    assert raised.value.code == code


@pytest.mark.parametrize(
    "body",
    [
        b"{",
        b"\xff\xfe",
        b"[]",
        b"{}",
        b'{"jsonrpc": "2.0"}',
        b'{"jsonrpc": "2.0", "id": "unasked", "result": 1}',
        b'{"jsonrpc": "2.0", "method": "$/cancelRequest"}',
        b'{"jsonrpc": "2.0", "method": "textDocument/didOpen", "params": {}}',
        b"[" * 100_000,
    ],
    ids=lambda body: repr(body[:60]),
)
def test_the_server_goes_on_after_a_malformed_message(client, body):
    client.send_body(body)
    assert after_action(client, f"‸{AREA}") == AREA_DOCUMENTED


def test_a_text_that_is_not_open_and_a_place_that_is_not_in_it(client):
    client.open(URI, AREA)
    assert not client.actions("file:///never/opened.py", 0, 0)
    assert client.request_at("textDocument/hover", URI, 999, 999) is None
    assert client.request_at("textDocument/completion", URI, 999, 999) == []


def test_a_text_past_the_limit_is_refused_until_it_shrinks(client):
    client.open(URI, AREA + "#" * MAX_BYTES)
    assert not client.actions(URI, 0, 0)
    assert "limit" in message(client)
    client.change(URI, (2, 0), (3, 0), "")
    assert "Generate comment" in client.actions(URI, 0, 0)


def test_prints_go_to_the_log_and_source_text_does_not(start, stage):
    client = start()
    assert after_action(client, f"‸{AREA}") == AREA_DOCUMENTED
    with pytest.raises(ServerError) as raised:
        after_action(client, f"‸def explode():\n    return '{SECRET}'\n")
    client.notify("textDocument/didOpen", {"textDocument": SECRET})
    client.send_body(json.dumps({"jsonrpc": "1.0", "method": "a", "params": [SECRET]}).encode())
    assert client.shut_down() == 0
    log = (stage.folder / "log").read_text()
    assert "a stray print" in log
    assert "and one from C" in log
    assert "ValueError" in log
    assert SECRET not in log + str(raised.value)


def test_an_editor_that_is_not_reading_blocks_nothing(start, stage):
    client = start(initializationOptions={"reportMissing": True})
    client.open("untitled:many", "".join(f"def f{n}(): pass\n" for n in range(2000)))
    client.process.stdout.peek()  # the diagnostics have begun to fill the pipe
    client.open(URI, AREA)
    client.change(URI, (0, 8), (0, 8), "s")
    stage.wait_for("done areas")
    assert len(diagnostics(client, "untitled:many")) == 2000


def test_the_server_ends_when_the_editor_dies_while_it_writes(start, stage):
    client = start()
    stage.hold()
    client.open(URI, AREA)
    client.ask("codeAction/resolve", client.actions(URI, 0, 0)["Generate comment"])
    stage.wait_for("start area")
    client.process.stdout.close()
    client.process.stdin.close()
    assert client.process.wait() == 1


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="needs Linux's /proc")
def test_an_idle_server_never_wakes(start, tmp_path):
    client = start(folders=[tmp_path])
    assert after_action(client, f"‸{AREA}", uri=(tmp_path / "a.py").as_uri())
    threads, seen = Path(f"/proc/{client.process.pid}/task"), []

    def has_slept_long():
        states = [path.read_text().partition("voluntary")[2] for path in threads.glob("*/status")]
        seen.append(states)
        return seen[-100:] == [states] * 100

    eventually(has_slept_long)


def test_a_damaged_model_is_named_and_what_needs_no_model_goes_on(start, tmp_path):
    env = {**os.environ, "TYPEGLOSS_MODEL": str(tmp_path)}
    client = start(WITH_STATUS, scripted=False, env=env)
    assert str(tmp_path) in message(client)
    client.wait_for("typegloss/status", lambda status: status["state"] == "failed")
    assert after_action(client, f"‸{AREA}") == AREA
    assert str(tmp_path) in message(client)
    assert ":param" in after_action(client, f"‸{AREA_DOCUMENTED}", "Convert comment to Sphinx")
