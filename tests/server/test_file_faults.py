"""Files as they really are, and the world as it really interferes."""

import os
import resource
import signal
import subprocess
import sys
import time
from itertools import count

import pytest
from command_line import SCRIPT, describe, lay_out, typegloss

from typegloss.grammars.parsing import MAX_BYTES, MAX_DEPTH
from typegloss.server import files

OLD = b"def f():\n    pass\n"
NEW = b'def f():\n    """Do the work."""\n    pass\n'
BOM = b"\xef\xbb\xbf"
LATIN_1 = b"# -*- coding: latin-1 -*-\n# caf\xe9\n"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"", b""),
        (BOM, BOM),
        (BOM + OLD, BOM + NEW),
        (LATIN_1 + OLD, LATIN_1 + NEW),
        (OLD.rstrip(), NEW.rstrip()),
        (OLD.replace(b"\n", b"\r\n"), NEW.replace(b"\n", b"\r\n")),
        (OLD.replace(b"\n", b"\r"), NEW.replace(b"\n", b"\r")),
        (OLD + OLD.replace(b"\n", b"\r\n") + OLD, NEW + NEW.replace(b"\n", b"\r\n") + NEW),
        ("s = '\f\x85\u2028😀'\n".encode() + OLD, "s = '\f\x85\u2028😀'\n".encode() + NEW),
    ],
)
def test_a_file_stays_as_it_was_saved(tmp_path, old, new):
    assert typegloss(lay_out(tmp_path, {"a.py": old}), "write", ".").status == 0
    assert contents(tmp_path) == {"a.py": new}


def test_a_byte_order_mark_stays_before_a_comment_on_the_first_line(tmp_path):
    typegloss(lay_out(tmp_path, {"a.js": BOM + b"export function f() {}\n"}), "write", ".")
    assert (tmp_path / "a.js").read_bytes().startswith(BOM + b"/**")


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.py", OLD + b"\0\1\2", "binary"),
        ("a.ts", b"G@\x11\x10\x00\xb0\xff", "line 1 is not utf-8"),
        ("a.py", OLD + b"# caf\xe9\n", "line 3 is not utf-8"),
        ("a.py", OLD.decode().encode("utf-16"), "save it as UTF-8"),
        ("a.py", b"# coding: klingon\n" + OLD, "klingon"),
        ("a.py", b"# coding: hex\n" + OLD, "encoding"),
        ("a.py", b"# coding: cp932\n# \x87\x90\n" + OLD, "would change some of its bytes"),
        ("a.py", OLD + b"def g(a,\n", "syntax error at line 3"),
        ("a.py", OLD + b'x = """\n' + OLD, "syntax error"),
        ("a.py", b"<<<<<<< HEAD\n" + OLD + b"=======\n>>>>>>> theirs\n", "syntax error"),
        ("a.java", b"public class A {\n  public void f() {\n", "syntax error"),
        pytest.param("a.py", OLD + b"#\n" * (MAX_BYTES // 2), "limit", id="large"),
        pytest.param(
            "a.py", OLD + b"x = " + b"(\n" * MAX_DEPTH + b"1" + b")" * MAX_DEPTH, "limit", id="deep"
        ),
    ],
)
def test_a_file_that_cannot_be_handled_is_named_and_the_others_go_on(tmp_path, name, data, cause):
    result = typegloss(lay_out(tmp_path, {name: data, "z.py": OLD}), "write", ".")
    message, _ = result.err.splitlines()
    assert result.status == 2
    assert message.startswith(f"{name}: ")
    assert cause in message
    assert contents(tmp_path) == {name: data, "z.py": NEW}


def test_a_sentence_that_the_encoding_lacks_leaves_the_file_alone(tmp_path):
    def greek(author, subjects, memory, stop):
        return [dict.fromkeys(subject.slots, "Find π.") for subject in subjects]

    result = typegloss(lay_out(tmp_path, {"a.py": LATIN_1 + OLD}), "write", ".", describe=greek)
    assert "a.py: iso-8859-1 has no 'π'" in result.err
    assert contents(tmp_path) == {"a.py": LATIN_1 + OLD}


def test_mode_and_owner_are_kept(tmp_path):
    path = lay_out(tmp_path, {"a.py": OLD}) / "a.py"
    path.chmod(0o751)
    if os.geteuid() == 0:
        os.chown(path, 1234, 5678)
    os.utime(path, (1, 1))
    before = path.stat()
    typegloss(tmp_path, "write", ".")
    after = path.stat()
    assert path.read_bytes() == NEW
    assert (after.st_mode, *after[4:6]) == (before.st_mode, before.st_uid, before.st_gid)
    assert after.st_mtime > before.st_mtime


def test_a_read_only_file_is_left_alone(tmp_path):
    (lay_out(tmp_path, {"a.py": OLD}) / "a.py").chmod(0o444)
    assert typegloss(tmp_path, "write", ".").err.startswith("a.py: read-only\n")
    assert contents(tmp_path) == {"a.py": OLD}


def test_hard_links_are_not_parted(tmp_path):
    (tmp_path / "b.txt").hardlink_to(lay_out(tmp_path, {"a.py": OLD}) / "a.py")
    assert "a.py: it has other hard links" in typegloss(tmp_path, "write", ".").err
    assert (tmp_path / "a.py").samefile(tmp_path / "b.txt")


def test_a_walk_follows_no_link(tmp_path):
    inside = lay_out(tmp_path, {"in/a.py": OLD, "out/b.py": OLD}) / "in"
    links = {"loop": ".", "self.py": "self.py", "away": "../out", "b.py": "../out/b.py"}
    for name, target in links.items():
        (inside / name).symlink_to(target)
    assert typegloss(inside, "write", ".") == (0, "", "Wrote 1 comment in 1 file.\n")
    assert contents(tmp_path / "out") == {"b.py": OLD}


def test_a_named_link_is_written_through_and_stays_a_link(tmp_path):
    (lay_out(tmp_path, {"a.py": OLD}) / "link.py").symlink_to("a.py")
    (tmp_path / "loop.py").symlink_to("loop.py")
    assert "loop.py: Too many levels" in typegloss(tmp_path, "write", "link.py", "loop.py").err
    assert (tmp_path / "link.py").is_symlink()
    assert (tmp_path / "a.py").read_bytes() == NEW


def test_a_pipe_is_never_opened(tmp_path):
    for name in ("a.py", ".gitignore", "pyproject.toml", "setup.cfg"):
        os.mkfifo(tmp_path / name)
    assert typegloss(lay_out(tmp_path, {"b.py": OLD}), "write", ".").status == 0
    assert typegloss(tmp_path, "write", "a.py").err.startswith("a.py: not a plain file")


@pytest.mark.parametrize(
    "name",
    [
        "a b.py",
        "-a.py",
        "a:1.py",
        "[a]*.py",
        "é😀.py",
        "a\n\x1b[2J.py",
        "\udcff.py",
        "a" * 252 + ".py",
    ],
    ids=range(8),
)
def test_odd_names(tmp_path, name):
    lay_out(tmp_path, {name: OLD})
    [finding] = typegloss(tmp_path, "check", ".").out.splitlines()
    assert finding.isprintable()
    assert typegloss(tmp_path, "write", "--diff", ".").out.count("\n") == 6
    assert typegloss(tmp_path, "write", "--", f"{name}:1").status == 0
    assert contents(tmp_path) == {name: NEW}


@pytest.mark.parametrize("theirs", [OLD.replace(b"f()", b"g()"), None])
def test_a_change_made_meanwhile_is_not_lost(tmp_path, theirs):
    path = lay_out(tmp_path, {"a.py": OLD}) / "a.py"

    def interfere(*arguments):
        before = path.stat()
        path.unlink()
        if theirs:
            path.write_bytes(theirs)
            os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        return describe(*arguments)

    result = typegloss(tmp_path, "write", ".", describe=interfere)
    assert (result.status, result.err[:6]) == (2, "a.py: ")
    assert contents(tmp_path) == ({"a.py": theirs} if theirs else {})


def test_a_full_disk_leaves_the_old_file_and_no_litter(tmp_path):
    large = OLD + b"# padding\n" * 1000
    lay_out(tmp_path, {"a.py": large, "b.py": OLD})
    done = subprocess.run(
        [*SCRIPT, "write", "."],
        cwd=tmp_path,
        capture_output=True,
        env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
    )
    assert done.stderr.startswith(b"a.py: cannot be replaced: ")
    assert done.returncode == 2
    assert contents(tmp_path) == {"a.py": large, "b.py": NEW}


def replace_and_die(file, step):
    """Replace a file in a child that is killed at its `step`th call; tell whether it got so far."""
    if child := os.fork():
        return os.WIFSIGNALED(os.waitpid(child, 0)[1])
    calls = count()

    def profile(frame, event, function):
        if files.replace.__code__ in (frame.f_code, frame.f_back.f_code) and next(calls) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    try:
        sys.setprofile(profile)
        files.replace(file.path, file.data, NEW)
    finally:
        os._exit(0)


@pytest.mark.filterwarnings("ignore:.*fork")
def test_killed_at_any_step_a_file_is_wholly_old_or_wholly_new(tmp_path):
    path, seen = tmp_path / "a.py", set()
    for step in count():
        path.write_bytes(OLD)
        if not replace_and_die(files.read(path), step):
            break
        seen.add(path.read_bytes())
    assert seen == {OLD, NEW}
    assert typegloss(tmp_path, "check", ".").status == 0


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_is_quiet_and_the_next_one_finishes(tmp_path, number):
    lay_out(tmp_path, {f"m{n:03}.py": OLD for n in range(60)})
    with subprocess.Popen([*SCRIPT, "write", "."], cwd=tmp_path, stderr=subprocess.PIPE) as process:
        while process.poll() is None and (tmp_path / "m000.py").read_bytes() == OLD:
            time.sleep(0.005)
        process.send_signal(number)
        assert b"Traceback" not in process.stderr.read()
    assert {path.read_bytes() for path in tmp_path.glob("*.py")} <= {OLD, NEW}
    typegloss(tmp_path, "write", ".")
    assert {path.read_bytes() for path in tmp_path.glob("*.py")} == {NEW}


def test_an_unwritable_cache_does_not_stop_it(tmp_path, monkeypatch):
    lay_out(tmp_path, {"a.py": OLD, "blocked": ""})
    monkeypatch.setenv("TYPEGLOSS_CACHE", str(tmp_path / "blocked" / "cache"))
    assert typegloss(tmp_path, "write", ".").status == 0
    assert (tmp_path / "a.py").read_bytes() == NEW
