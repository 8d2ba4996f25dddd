"""The real `typegloss` command, with a writer that a test can watch and hold up.

Usage: staged_server.py STAGE [--scripted] serve

While STAGE/hold exists the writer waits. STAGE/journal lists what it did, and any use of the
network. With --scripted, fixed sentences stand in for the model's, and torch is never imported.
"""

import os
import socket
import sys
from pathlib import Path

from typegloss.grammars.declaration import SUMMARY
from typegloss.model.author import Author
from typegloss.model.brief import Stopped
from typegloss.server.cli.main import main
from typegloss.server.lsp import download
from typegloss.server.lsp import main as front

STAGE = Path(sys.argv.pop(1))


def record(line):
    with (STAGE / "journal").open("a") as journal:
        print(line, file=journal)


def record_network(event, args):
    if event == "socket.getaddrinfo" or (event == "socket.__new__" and args[1] != socket.AF_UNIX):
        record("network")


def scripted(author, subjects, memory, stop):
    print("a stray print")
    os.write(1, b"and one from C\n")
    return [{slot: sentence(slot, s, memory) for slot in s.slots} for s in subjects]


def sentence(slot, subject, memory):
    path, source, declaration, _ = subject
    if declaration.name == "explode":
        raise ValueError(source.text)
    if "mystery" in (slot.name, declaration.name):
        return ""
    if slot == SUMMARY:
        return "Cost ${1:a} or $b." if declaration.name == "tricky" else "Do it."
    if slot.name == "shared" and (examples := memory.examples(path, source, declaration).get(slot)):
        return examples[0].text
    return f"The {slot.name or 'result'}."


def held(describe):
    def wrapped(author, subjects, memory, stop):
        names = " ".join(subject.declaration.name for subject in subjects)
        record(f"start {names}")
        while (STAGE / "hold").exists():
            if stop.wait(0.01):
                record(f"stop {names}")
                raise Stopped
        written = describe(author, subjects, memory, stop)
        record(f"done {names}")
        return written

    return wrapped


def with_text_request(create_session):
    def wrapped(model):
        session = create_session(model)
        session.feature("test/text")(lambda params: session.buffers[params[0]].text.data.decode())
        return session

    return wrapped


if sys.argv[1] == "--scripted":
    del sys.argv[1]
    Author.load, Author.describe = (lambda author: None), scripted
if (STAGE / "download.py").exists():
    download._COMMAND = (sys.executable, STAGE / "download.py")
Author.describe = held(Author.describe)
front.create_session = with_text_request(front.create_session)
sys.addaudithook(record_network)
sys.exit(main())
