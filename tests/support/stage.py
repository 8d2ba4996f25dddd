"""A test's side of staged_server.py."""

import sys
import time
from pathlib import Path

PATIENCE_SECONDS = 120  # so that a hang fails


def eventually(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


class Stage:
    def __init__(self, folder):
        self.folder = folder
        (folder / "journal").touch()

    def command(self, scripted=True):
        script = str(Path(__file__).with_name("staged_server.py"))
        return [sys.executable, script, str(self.folder), *["--scripted"] * scripted, "serve"]

    @property
    def journal(self):
        return (self.folder / "journal").read_text().splitlines()

    def wait_for(self, line):
        eventually(lambda: line in self.journal)

    def hold(self):
        (self.folder / "hold").touch()

    def release(self):
        (self.folder / "hold").unlink()
