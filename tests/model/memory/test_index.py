import stat
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from project_memory import load, parse

from typegloss.grammars.declaration import SUMMARY
from typegloss.model.memory.index import Memory

TEXT = 'def stop(timer):\n    """{}"""\n'


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TYPEGLOSS_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def root(tmp_path, cache):
    (tmp_path / "project").mkdir()
    (tmp_path / "project/a.py").write_text(TEXT.format("Halt the timer."))
    (tmp_path / "project/b.py").write_text(TEXT.format("End the count."))
    return tmp_path / "project"


BOTH = {"Halt the timer.", "End the count."}


def refresh(memory, root, stop=None):
    """Return the names of the files that had to be read."""
    read = []
    paths = sorted(root.glob("*.py"))
    memory.refresh(paths, lambda path: read.append(path.name) or load(path), stop or Event())
    return read


def known(memory, folder):
    source = parse("new.py", "def stop(timer): ...")
    found = memory.examples(folder / "new.py", source, source.declarations()[0])
    return {example.text for example in found.get(SUMMARY, [])}


def test_only_changed_files_are_read_again(root):
    memory = Memory(root)
    assert refresh(memory, root) == ["a.py", "b.py"]
    assert refresh(memory, root) == []
    (root / "a.py").write_text(TEXT.format("Cease."))
    (root / "b.py").unlink()
    assert refresh(memory, root) == ["a.py"]
    assert known(memory, root) == {"Cease."}


def test_the_next_process_starts_from_the_cache(root):
    refresh(Memory(root), root)
    memory = Memory(root)
    assert refresh(memory, root) == []
    assert known(memory, root) == BOTH


def test_a_stopped_refresh_loses_nothing(root):
    first, stop = Memory(root), Event()
    refresh(first, root)
    stop.set()
    refresh(first, root, stop)
    refresh(Memory(root), root, stop)
    assert known(first, root) == BOTH
    assert refresh(Memory(root), root) == []


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"not an index",
        lambda data: data[:-9],
        lambda data: data[:-30] + bytes([data[-30] ^ 1]) + data[-29:],
    ],
)
def test_a_damaged_index_is_rebuilt(root, cache, damage):
    refresh(Memory(root), root)
    [index] = cache.rglob("*.index")
    index.write_bytes(damage(index.read_bytes()))
    memory = Memory(root)
    assert refresh(memory, root) == ["a.py", "b.py"]
    assert known(memory, root) == BOTH
    assert refresh(Memory(root), root) == []


def test_it_works_without_a_cache(root, cache):
    cache.write_text("a file in the folder's place")
    memory, path = Memory(root), root / "a.py"
    memory.note_written({SUMMARY: "Halt the timer."}, load(path).declarations()[0], path)
    refresh(memory, root)
    assert known(memory, root) == {"End the count."}


def test_only_the_owner_can_read_the_cache(root, cache):
    memory, path = Memory(root), root / "a.py"
    refresh(memory, root)
    memory.note_written({SUMMARY: "Stop."}, load(path).declarations()[0], path)
    assert len(list(cache.rglob("*.*"))) == 2
    for found in [cache, *cache.rglob("*")]:
        assert stat.S_IMODE(found.stat().st_mode) & 0o077 == 0, found


def test_several_servers_share_one_cache(root, cache):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: refresh(Memory(root), root), range(12)))
    assert refresh(Memory(root), root) == []
    assert len(list((cache / "projects").iterdir())) == 1


def test_nothing_crosses_between_projects(root, tmp_path):
    other = tmp_path / "other"
    other.mkdir()
    (other / "link.py").symlink_to(root / "a.py")
    ours, theirs = Memory(root), Memory(other)
    refresh(ours, root)
    refresh(theirs, other)
    theirs.learn(root / "b.py", load(root / "b.py"))
    assert known(theirs, other) == known(ours, other) == set()


def test_what_typegloss_wrote_is_no_example_until_it_is_edited(root):
    path = root / "a.py"
    running = Memory(root)
    declaration = parse(path, "def stop(timer): ...").declarations()[0]
    Memory(root).note_written({SUMMARY: "End the count."}, declaration, path)
    path.write_text(TEXT.format("End the\n    count."))
    refresh(running, root)
    assert known(running, root) == {"End the count."}  # its twin in b.py is an author's
    (root / "b.py").unlink()
    refresh(running, root)
    assert known(running, root) == set()
    path.write_text(TEXT.format("End the count at once."))
    refresh(running, root)
    assert known(running, root) == {"End the count at once."}


def test_a_slow_refresh_does_not_undo_a_newer_text(root):
    memory, path = Memory(root), root / "a.py"

    def load_while_edited(path):
        old = load(path)
        memory.learn(path, parse(path, TEXT.format("Cease.")))
        return old

    memory.refresh([path], load_while_edited, Event())
    assert known(memory, root) == {"Cease."}


def test_files_that_cannot_be_read_are_passed_over(root):
    memory = Memory(root)
    (root / "loop.py").symlink_to("loop.py")
    paths = [root / name for name in ("gone.py", "loop.py", "a.py", "b.py")]
    memory.refresh(paths, lambda path: load(path) if path.name == "b.py" else None, Event())
    assert known(memory, root) == {"End the count."}
