import os
import subprocess
import sys
from importlib.metadata import version

import pytest
from command_line import SCRIPT, lay_out, typegloss

from typegloss.model.author import Author

REAL_DESCRIBE = Author.describe


def test_version(tmp_path):
    assert typegloss(tmp_path, "--version")[:2] == (0, f"typegloss {version('typegloss')}\n")


def test_help_lists_the_training_commands_too(tmp_path):
    listed = typegloss(tmp_path, "--help").out.split()
    assert {"write", "suggest", "check", "convert", "serve", "model", "reproduce"} <= set(listed)


@pytest.mark.parametrize("by_variable", [False, True])
def test_a_folder_that_is_no_model_is_named(tmp_path, monkeypatch, by_variable):
    if by_variable:
        monkeypatch.setenv("TYPEGLOSS_MODEL", "nowhere")
    options = [] if by_variable else ["--model", "nowhere"]
    lay_out(tmp_path, {"a.py": "def f():\n    pass\n"})
    result = typegloss(tmp_path, "write", *options, ".", describe=REAL_DESCRIBE)
    assert result.status == 2
    assert "nowhere" in result.err


def test_model_lists_and_removes(tmp_path, monkeypatch):
    monkeypatch.setenv("TYPEGLOSS_CACHE", str(tmp_path))
    listing = typegloss(tmp_path, "model", "list").out
    assert "not downloaded" in listing
    assert "picks tree" in listing
    assert typegloss(tmp_path, "model", "remove").status == 0


def test_a_failed_download_shows_progress_and_its_cause(tmp_path, monkeypatch):
    monkeypatch.setenv("TYPEGLOSS_CACHE", str(tmp_path))
    monkeypatch.setenv("HF_ENDPOINT", (tmp_path / "empty").as_uri())
    result = typegloss(tmp_path, "model", "download")
    assert result.status == 2
    assert "0%" in result.err
    assert "typegloss: cannot download" in result.err


def test_a_closed_pipe_is_no_crash(tmp_path):
    lay_out(tmp_path, {"a.py": "def f():\n    pass\n"})
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*SCRIPT, "check", tmp_path], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert b"Broken" not in done.stderr
    assert done.returncode == 2


def test_the_bundled_model_writes_without_opening_a_socket(tmp_path):
    script = (
        "import os, sys\n"
        "sys.addaudithook(lambda event, _: event.startswith('socket.') and os._exit(9))\n"
        "from typegloss.server.cli.main import main\n"
        "for command in 'suggest', 'write', 'check', 'convert --to numpy':\n"
        "    assert main([*command.split(), '.']) != 2\n"
    )
    code = "def read_file(path):\n    with open(path) as file:\n        return file.read()\n"
    lay_out(tmp_path, {"a.py": code})
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    assert '"""' in (tmp_path / "a.py").read_text()
