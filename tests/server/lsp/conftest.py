import threading
from contextlib import ExitStack, contextmanager

import pytest
from stage import PATIENCE_SECONDS, Stage

from typegloss.train.lsp_client import LAZY_EDITS, Client


@contextmanager
def running(stage, capabilities=LAZY_EDITS, folders=(), scripted=True, env=None, **params):
    with (
        (stage.folder / "log").open("ab") as log,
        Client(stage.command(scripted), stderr=log, env=env) as client,
    ):
        watchdog = threading.Timer(PATIENCE_SECONDS, client.process.kill)
        watchdog.start()
        try:
            client.initialize(folders, capabilities, **params)
            yield client
        finally:
            watchdog.cancel()


@pytest.fixture
def stage(tmp_path_factory):
    return Stage(tmp_path_factory.mktemp("stage"))


@pytest.fixture
def start(stage):
    """Start a server of the test's own."""
    with ExitStack() as stack:
        yield lambda *args, **params: stack.enter_context(running(stage, *args, **params))


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    with running(Stage(tmp_path_factory.mktemp("stage"))) as client:
        yield client


@pytest.fixture
def client(shared_server):
    """A server for a client that resolves edits and declares little else."""
    shared_server.inbox.clear()
    return shared_server
