"""Fetching the base of `tuned`. A child process does it, so that the server opens no socket."""

import asyncio
import re
import sys
from asyncio.subprocess import DEVNULL, PIPE, STDOUT
from contextlib import suppress

from lsprotocol import types

from typegloss.model.brief import ModelError
from typegloss.model.cache import cache_dir
from typegloss.model.download import BASE, base_folder
from typegloss.server.lsp.progress import Report, with_progress
from typegloss.server.lsp.session import Session

# -P keeps the working directory, which may be the user's project, off the import path.
_MAIN = "from typegloss.server.cli.main import main; raise SystemExit(main())"
_COMMAND = (sys.executable, "-P", "-c", _MAIN, "model", "download")
_ACCEPT = types.MessageActionItem("Download")
_DECLINE = types.MessageActionItem("No Thanks")


def offer(session: Session) -> None:
    """Ask whether to download, once for each user."""
    if session.client.questions and session.scribe.choice == "auto" and not base_folder():
        with suppress(OSError):
            (cache_dir() / "download-offered").touch(mode=0o600, exist_ok=False)
            session.start("offer", _ask(session))


async def command(session: Session, params: types.ExecuteCommandParams) -> None:
    _start(session)


async def _ask(session: Session) -> None:
    message = (
        f"typegloss writes better with a larger model, which also runs on this machine. "
        f"Download {BASE.name} ({BASE.size / 1e6:.0f} MB)? This is asked only once; "
        f"“typegloss model download” does the same at any time."
    )
    question = types.ShowMessageRequestParams(types.MessageType.Info, message, [_ACCEPT, _DECLINE])
    if await session.window_show_message_request_async(question) == _ACCEPT:
        _start(session)


def _start(session: Session) -> None:
    if not session.is_running("download"):
        session.start("download", _download(session))


async def _download(session: Session) -> None:
    try:
        done = await with_progress(session, "Downloading typegloss's larger model", _run_child)
    except ModelError as error:
        session.report(error, again=True)
        return
    if done:
        await session.scribe.load()
        session.tell(f"The download is done, and the writer is {session.scribe.writer}.")


async def _run_child(report: Report) -> bool:
    child = await asyncio.create_subprocess_exec(
        *_COMMAND, stdin=DEVNULL, stdout=PIPE, stderr=STDOUT
    )
    assert child.stdout
    tail = b""
    try:
        while chunk := await child.stdout.read(4096):
            tail = (tail + chunk)[-4096:]
            if percentages := re.findall(rb"\b(100|\d\d?)%", chunk):
                report(int(percentages[-1]), 100)
        if await child.wait():
            lines = tail.decode(errors="replace").strip().splitlines() or ["the download failed"]
            raise ModelError(lines[-1].removeprefix("typegloss: "))
    finally:
        if child.returncode is None:
            child.kill()
    return True
