"""A small blocking LSP client on a subprocess, for tests and benchmarks."""

import itertools
import json
import re
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import IO, Any, Self, cast

Json = dict[str, Any]

SERVE = (str(Path(sys.executable).with_name("typegloss")), "serve")
LAZY_EDITS: Json = {
    "textDocument": {
        "codeAction": {"dataSupport": True, "resolveSupport": {"properties": ["edit"]}},
        "hover": {"contentFormat": ["markdown"]},
    }
}


class ServerError(Exception):
    """The server answered with an error."""

    def __init__(self, error: Json) -> None:
        super().__init__(error["message"])
        self.code: int = error["code"]


class Client:
    """One server process. It reads the server's output only while it waits for something.

    `answers` maps each method that the server may request to a function of its parameters; any
    other request is answered with null. Further arguments go to `subprocess.Popen`.
    """

    def __init__(self, command: Sequence[str] = SERVE, **options: Any) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, **options)
        self.answers: dict[str, Callable[[Json], Any]] = {}
        self.inbox: list[Json] = []  # what has arrived and nobody has waited for
        self._input = cast("IO[bytes]", self.process.stdin)
        self._output = cast("IO[bytes]", self.process.stdout)
        self._ids = itertools.count(1)
        self._versions: dict[str, int] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self.process:
            self.process.kill()

    def initialize(
        self, folders: Sequence[Path] = (), capabilities: Json = LAZY_EDITS, **params: Any
    ) -> Json:
        listed = [{"uri": folder.as_uri(), "name": folder.name} for folder in folders]
        params = {"workspaceFolders": listed, "capabilities": capabilities, **params}
        result: Json = self.request("initialize", {"processId": None, "rootUri": None, **params})
        self.notify("initialized", {})
        return result

    def shut_down(self) -> int:
        """End the session as an editor does, and return the server's exit status."""
        self.request("shutdown", None)
        self.notify("exit", None)
        return self.process.wait()

    def open(self, uri: str, text: str, language_id: str = "python") -> None:
        self._versions[uri] = 1
        document = {"uri": uri, "languageId": language_id, "version": 1, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": document})

    def change(self, uri: str, start: tuple[int, int], end: tuple[int, int], text: str) -> None:
        """Replace the text between two (line, column) pairs."""
        self._versions[uri] += 1
        document = {"uri": uri, "version": self._versions[uri]}
        changes = [{"range": {"start": position(*start), "end": position(*end)}, "text": text}]
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": changes})

    def actions(self, uri: str, line: int, column: int, **context: Any) -> dict[str, Json]:
        """List the code actions at a position, by title."""
        at = position(line, column)
        params = {
            "textDocument": {"uri": uri},
            "range": {"start": at, "end": at},
            "context": {"diagnostics": [], **context},
        }
        listed = self.request("textDocument/codeAction", params) or []
        return {action["title"]: action for action in listed}

    def edits(self, action: Json) -> list[Json]:
        """Return an action's text edits, resolving it if need be."""
        return edits_of(
            action.get("edit") or self.request("codeAction/resolve", action).get("edit")
        )

    def request_at(self, method: str, uri: str, line: int, column: int) -> Any:
        params = {"textDocument": {"uri": uri}, "position": position(line, column)}
        return self.request(method, params)

    def request(self, method: str, params: Any) -> Any:
        return self.result(self.ask(method, params))

    def ask(self, method: str, params: Any) -> int:
        """Send a request without waiting, and return the id to give to `result`."""
        request = next(self._ids)
        self._send(id=request, method=method, params=params)
        return request

    def result(self, request: int) -> Any:
        response = self._take(lambda message: "method" not in message and message["id"] == request)
        if "error" in response:
            raise ServerError(response["error"])
        return response.get("result")

    def notify(self, method: str, params: Any) -> None:
        self._send(method=method, params=params)

    def wait_for(self, method: str, wanted: Callable[[Json], object] = bool) -> Json:
        """Return the parameters of the server's first such message that is `wanted`."""
        message = self._take(lambda m: m.get("method") == method and wanted(m["params"]))
        return cast("Json", message["params"])

    def send_body(self, body: bytes) -> None:
        self._input.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self._input.flush()

    def _send(self, **message: Any) -> None:
        self.send_body(json.dumps({"jsonrpc": "2.0", **message}).encode())

    def _take(self, wanted: Callable[[Json], object]) -> Json:
        for index, message in enumerate(self.inbox):
            if wanted(message):
                return self.inbox.pop(index)
        while not wanted(message := self._receive()):
            self.inbox.append(message)
        return message

    def _receive(self) -> Json:
        headers = dict(line.split(b": ") for line in iter(self._header, b""))
        message: Json = json.loads(self._output.read(int(headers[b"Content-Length"])))
        if "method" in message and "id" in message:
            answer = self.answers.get(message["method"])
            self._send(id=message["id"], result=answer and answer(message["params"]))
        return message

    def _header(self) -> bytes:
        if not (line := self._output.readline()):
            raise EOFError("The server closed its output.")
        return line.strip()


def position(line: int, column: int) -> Json:
    return {"line": line, "character": column}


def edits_of(workspace_edit: Mapping[str, Any] | None) -> list[Json]:
    """Return the text edits in a workspace edit of either form."""
    workspace_edit = workspace_edit or {}
    versioned = [change["edits"] for change in workspace_edit.get("documentChanges", ())]
    return [*itertools.chain(*versioned, *workspace_edit.get("changes", {}).values())]


def apply_edits(text: str, edits: Sequence[Json], codec: str = "utf-16-le") -> str:
    """Apply text edits whose columns count the code units of `codec`."""
    starts = [0, *(found.end() for found in re.finditer(r"\r\n|\r|\n", text)), len(text)]
    unit = len("a".encode(codec))

    def offset(at: Json) -> int:
        start, end = starts[at["line"] : at["line"] + 2]
        line = text[start:end].rstrip("\r\n")
        return start + len(line.encode(codec)[: at["character"] * unit].decode(codec))

    spans = [(offset(e["range"]["start"]), offset(e["range"]["end"]), e["newText"]) for e in edits]
    for start, end, new in sorted(spans, key=lambda span: span[0])[::-1]:
        text = text[:start] + new + text[end:]
    return text
