import os
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from editors import AREA, after_action, message
from stage import eventually

from typegloss.train.lsp_client import LAZY_EDITS

ASKABLE = {**LAZY_EDITS, "window": {"showMessage": {}, "workDoneProgress": True}}
QUESTION = "window/showMessageRequest"
DOWNLOAD = {"command": "typegloss.download"}


@pytest.fixture
def env(tmp_path):
    """An empty cache, and a local stand-in for the model hub that refuses every request."""
    with HTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as hub:
        threading.Thread(target=hub.serve_forever, args=[0.01]).start()
        endpoint = f"http://127.0.0.1:{hub.server_port}"
        yield {
            **os.environ,
            "TYPEGLOSS_CACHE": str(tmp_path),
            "HF_ENDPOINT": endpoint,
            "no_proxy": "*",
        }
        hub.shutdown()


def test_it_is_offered_once_and_a_refused_download_leaves_the_writer_working(start, stage, env):
    client = start(ASKABLE, env=env)
    client.answers[QUESTION] = lambda question: question["actions"][0]
    after_action(client, f"‸{AREA}")
    assert "MB" in client.wait_for(QUESTION)["message"]
    assert "cannot download" in message(client)
    assert '"""' in after_action(client, f"‸{AREA}")
    assert "network" not in stage.journal

    second = start(ASKABLE, env=env)
    after_action(second, f"‸{AREA}")
    second.shut_down()
    assert not [m for m in client.inbox + second.inbox if m.get("method") == QUESTION]


def test_a_finished_download_shows_its_progress_and_loads_the_writer_again(start, stage, env):
    (stage.folder / "download.py").write_text("print(' 42%|####', end='')")
    client = start(ASKABLE, env=env)
    client.request("workspace/executeCommand", DOWNLOAD)
    client.wait_for("$/progress", lambda params: params["value"].get("percentage") == 42)
    assert "done" in message(client)


@pytest.mark.skipif(not Path("/proc/self").exists(), reason="needs Linux's /proc")
def test_the_download_ends_with_the_editor(start, stage, env):
    pid = stage.folder / "pid"
    (stage.folder / "download.py").write_text(
        f"import os, time; os.symlink(f'/proc/{{os.getpid()}}/cwd', {str(pid)!r}); time.sleep(300)"
    )
    client = start(env=env)
    client.request("workspace/executeCommand", DOWNLOAD)
    eventually(pid.exists)
    client.process.stdin.close()
    eventually(lambda: not pid.exists())
