import hashlib
import random
import stat
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Event, Thread

import pytest

from typegloss.model.brief import ModelError, Stopped
from typegloss.model.download import Base, File, base_folder, download, remove

CONTENTS = {"config.json": b"{}", "model.safetensors": random.Random(0).randbytes(3_000_000)}
BASE = Base(
    "maker/tiny",
    "0123456789abcdef",
    tuple(File(n, len(data), hashlib.sha256(data).hexdigest()) for n, data in CONTENTS.items()),
)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        name = self.path.rpartition("/")[2]
        if self.path == f"/maker/tiny/resolve/{BASE.revision}/{name}":
            self.send_response(302)
            self.send_header("Location", f"/storage/{name}")
            self.end_headers()
            return
        if hub.refuses:
            self.send_error(403)
            return
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if hub.resumes else 0
        hub.served.append((name, start))
        body = hub.contents[name][start:]
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: hub.breaks_after])

    def log_message(self, *arguments):
        pass


class Hub(HTTPServer):
    refuses, resumes, breaks_after = False, True, None

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.contents, self.served = dict(CONTENTS), []

    def handle_error(self, *arguments):
        """A client that stops closes its socket early."""


@pytest.fixture(autouse=True)
def hub(monkeypatch, tmp_path):
    with Hub() as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.setenv("TYPEGLOSS_CACHE", str(tmp_path / "cache"))
        yield server
        server.shutdown()


def fetch(progress=lambda done, total: None, stop=None):
    return download(progress, stop or Event(), BASE)


def is_whole():
    folder = base_folder(BASE)
    return bool(folder) and all((folder / n).read_bytes() == data for n, data in CONTENTS.items())


def break_off(hub):
    hub.breaks_after = 1_000_000
    with pytest.raises(ModelError, match="broke off"):
        fetch()
    hub.breaks_after = None
    hub.served.clear()


def test_fetches_each_file_and_reports_progress():
    reports = []
    assert base_folder(BASE) is None
    assert fetch(lambda *report: reports.append(report)) == base_folder(BASE)
    assert is_whole()
    assert reports == sorted(reports)
    assert (reports[0], reports[-1]) == ((0, BASE.size), (BASE.size, BASE.size))


def test_only_the_owner_can_read_the_cache(tmp_path):
    fetch()
    for path in [tmp_path / "cache", *(tmp_path / "cache").rglob("*")]:
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0, path


def test_a_second_download_asks_for_nothing(hub):
    fetch()
    hub.refuses = True
    fetch()
    assert is_whole()


@pytest.mark.parametrize(("resumes", "start"), [(True, 1_000_000), (False, 0)])
def test_a_broken_connection_is_resumed_where_the_server_can(hub, resumes, start):
    break_off(hub)
    assert base_folder(BASE) is None
    hub.resumes = resumes
    fetch()
    assert hub.served == [("model.safetensors", start)]
    assert is_whole()


def test_a_stopped_download_is_resumed(hub):
    stop = Event()
    with pytest.raises(Stopped):
        fetch(lambda done, total: done > 1000 and stop.set(), stop)
    assert base_folder(BASE) is None
    fetch()
    assert hub.served[-1][1] > 0
    assert is_whole()


def test_a_refusal_names_the_status(hub):
    hub.refuses = True
    with pytest.raises(ModelError, match="403"):
        fetch()
    assert base_folder(BASE) is None


def test_wrong_bytes_are_discarded(hub):
    hub.contents["model.safetensors"] = bytes(3_000_000)
    with pytest.raises(ModelError, match="checksum"):
        fetch()
    assert base_folder(BASE) is None
    hub.contents = CONTENTS
    fetch()
    assert is_whole()


def test_a_login_page_does_not_spoil_a_partial_file(hub):
    break_off(hub)
    hub.resumes, hub.contents["model.safetensors"] = False, b"<html>Sign in</html>"
    with pytest.raises(ModelError, match="not the expected file"):
        fetch()
    hub.resumes, hub.contents = True, CONTENTS
    fetch()
    assert hub.served[-1] == ("model.safetensors", 1_000_000)


def test_a_truncated_file_is_not_whole():
    (fetch() / "model.safetensors").write_bytes(b"short")
    assert base_folder(BASE) is None


def test_a_damaged_file_alone_is_fetched_again(hub):
    (fetch() / "config.json").write_bytes(b"[]")
    hub.served.clear()
    fetch()
    assert hub.served == [("config.json", 0)]
    assert is_whole()


def test_one_download_at_a_time():
    def download_again(done, total):
        with pytest.raises(ModelError, match="already downloading"):
            fetch()

    fetch(download_again)
    assert is_whole()


def test_an_endpoint_that_is_no_address(monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", "no address")
    with pytest.raises(ModelError, match="from no address"):
        fetch()


def test_a_cache_that_cannot_be_written(tmp_path):
    (tmp_path / "cache").write_text("a file in the folder's place")
    assert base_folder(BASE) is None
    with pytest.raises(ModelError, match="cache"):
        fetch()


def test_remove_takes_whole_and_partial_files(hub, tmp_path):
    break_off(hub)
    remove(BASE)
    remove(BASE)
    assert list((tmp_path / "cache" / "models").iterdir()) == []
