import subprocess

import pytest
from command_line import describe, lay_out, typegloss

ADD = "def add(a, b):\n    return a + b\n"
ADDED = '''def add(a, b):
    """Do the work.

    Args:
        a: The a.
        b: The b.

    Returns:
        The result.
    """
    return a + b
'''
STALE = '''def add(a, extra):
    """Sum up.

    Args:
        a: Mine, and kept.
        gone: Once a parameter.
        other: And another.
    """
'''


def written(folder, text, *options, name="a.py"):
    result = typegloss(lay_out(folder, {name: text}), "write", *options or ["."])
    assert result.status == 0, result.err
    return (folder / name).read_text()


def test_adds_a_comment_and_says_so(tmp_path):
    result = typegloss(lay_out(tmp_path, {"a.py": ADD}), "write", "a.py")
    assert result == (0, "", "Wrote 1 comment in 1 file.\n")
    assert (tmp_path / "a.py").read_text() == ADDED


def test_a_second_run_touches_nothing(tmp_path):
    written(tmp_path, ADD)
    before = (tmp_path / "a.py").stat()
    assert typegloss(tmp_path, "write", "--update", ".").err.startswith("Wrote 0 comments and")
    assert (tmp_path / "a.py").stat().st_mtime_ns == before.st_mtime_ns


@pytest.mark.parametrize("place", [".", "a.py"])
def test_its_own_comments_are_no_examples_for_the_next_run(tmp_path, place):
    examples = []

    def watch(author, subjects, memory, stop):
        examples.extend(memory.examples(*subject[:3]) for subject in subjects)
        return describe(author, subjects, memory, stop)

    lay_out(tmp_path, {"a.py": ADD + ADD.replace("add", "add_vague")})
    for _ in range(2):
        typegloss(tmp_path, "write", place, describe=watch)
    assert examples == [{}, {}, {}]
    lay_out(tmp_path, {"a.py": ADDED.replace("The a.", "Left term.") + ADD.replace("add", "vague")})
    typegloss(tmp_path, "write", place, describe=watch)
    assert [e.text for found in examples[-1].values() for e in found] == ["Left term."]


def test_a_diff_changes_nothing_and_applies_with_git(tmp_path):
    lay_out(tmp_path, {"my code/a.py": ADD.rstrip()})
    result = typegloss(tmp_path, "write", "--diff", ".")
    assert result.err == "Would write 1 comment in 1 file.\n"
    assert (tmp_path / "my code/a.py").read_text() == ADD.rstrip()
    subprocess.run(["git", "apply", "-p0"], input=result.out.encode(), cwd=tmp_path, check=True)
    assert (tmp_path / "my code/a.py").read_text() == ADDED.rstrip()


def test_counts_what_it_declined_and_writes_no_placeholder(tmp_path):
    text = "def vague():\n    pass\n\n\ndef scale(vague_factor):\n    pass\n"
    result = typegloss(lay_out(tmp_path, {"a.py": text}), "write", ".")
    assert "Wrote 1 comment in 1 file. Declined 1 whole and 1 in part" in result.err
    expected = text.replace("factor):\n", 'factor):\n    """Do the work."""\n')
    assert (tmp_path / "a.py").read_text() == expected


@pytest.mark.parametrize(
    "text",
    [
        "def _private():\n    pass\n",
        "def test_it():\n    pass\n",
        'def outer():\n    """Mine."""\n    def inner():\n        pass\n',
        'class A:\n    """A.\n\n    :param a: It.\n    """\n    def __init__(self, a): ...\n',
        "@overload\ndef f(a: int): ...\n",
        'class A(B):\n    """Mine."""\n    @override\n    def f(self):\n        pass\n',
    ],
)
def test_passes_over(tmp_path, text):
    assert written(tmp_path, text) == text


def test_passes_over_an_override_whose_base_in_another_file_has_a_comment(tmp_path):
    base = 'class A:\n    """A."""\n    def f(self):\n        """F."""\n'
    child = 'class B(A):\n    """B."""\n    def f(self):\n        pass\n'
    lay_out(tmp_path, {"pyproject.toml": "", "base.py": base})
    assert written(tmp_path, child, "a.py") == child


def test_a_line_picks_one_declaration_even_a_private_one(tmp_path):
    text = ADD + ADD.replace("add", "_add")
    assert written(tmp_path, text, "a.py:4") == ADD + ADDED.replace("add", "_add")


def test_private_takes_private_declarations(tmp_path):
    text = ADD.replace("add", "_add")
    assert written(tmp_path, text, "--private", ".") == ADDED.replace("add", "_add")


def test_a_file_named_twice_gets_one_comment(tmp_path):
    assert written(tmp_path, ADD, ".", "a.py", "a.py:1", "./a.py:2") == ADDED


def test_stale_comments_wait_for_update(tmp_path):
    assert written(tmp_path, STALE) == STALE


def test_update_adds_entries_and_loses_no_text(tmp_path):
    text = written(tmp_path, STALE, "--update", ".")
    assert "extra: The extra." in text
    assert set(STALE.splitlines()) <= set(text.splitlines())


def test_only_a_flag_drops_a_removed_parameter(tmp_path):
    text = written(tmp_path, STALE, "--drop-removed", ".")
    assert "Mine, and kept." in text
    assert "gone" not in text


def test_a_bad_place_is_named_and_the_others_go_on(tmp_path):
    lay_out(tmp_path, {"a.py": ADD, "b.py": "x = 1\n", "c.txt": ""})
    result = typegloss(tmp_path, "write", "none.py", "b.py:1", "b.py:9", "c.txt", "a.py")
    assert result.status == 2
    assert result.err.splitlines()[:-1] == [
        "none.py: No such file or directory",
        "b.py:1: no declaration there",
        "b.py:9: no declaration there",
        "c.txt: not in a language that typegloss knows",
    ]
    assert (tmp_path / "a.py").read_text() == ADDED


def test_an_empty_place_is_not_the_current_folder(tmp_path):
    assert typegloss(lay_out(tmp_path, {"a.py": ADD}), "write", "").status == 2
    assert (tmp_path / "a.py").read_text() == ADD


def test_c_that_is_partly_understood_still_gets_comments(tmp_path):
    text = "int half(int n) { return n / 2; }\n\nint odd(int n) { EACH(n) in (1 2) @; }\n\n) (\n"
    assert written(tmp_path, text, name="a.c").startswith("/**\n * ")


def test_convert_moves_every_docstring_and_back(tmp_path):
    text = ADDED + ADDED.replace("add", "_add")
    lay_out(tmp_path, {"a.py": text, "broken.js": "function ("})
    result = typegloss(tmp_path, "convert", "--to", "sphinx", ".")
    assert result == (0, "", "Converted 2 comments in 1 file.\n")
    assert (tmp_path / "a.py").read_text().count(":param a: The a.") == 2
    typegloss(tmp_path, "convert", "--to", "google", ".")
    assert (tmp_path / "a.py").read_text() == text


def test_several_processes_write_what_one_does(tmp_path, monkeypatch):
    monkeypatch.setattr("typegloss.server.cli.write._GROUP_BYTES", 50)
    files = {f"m{n:02}.py": f"def step_{n}(vague, size):\n    return size\n" for n in range(30)}
    results = []
    for cores in ({0}, {0, 1}):
        monkeypatch.setattr("os.sched_getaffinity", lambda _, cores=cores: cores, raising=False)
        folder = lay_out(tmp_path / str(len(cores)), {**files, "m15.py": "def ("})
        said = [typegloss(folder, "write", *options, ".") for options in (["--diff"], [], [])]
        results.append((said, [(folder / name).read_text() for name in files]))
    assert results[0] == results[1]
    _, first, second = results[0][0]
    assert first.err.startswith("m15.py: syntax error")
    assert "Wrote 29 comments in 29 files" in first.err
    assert "Wrote 0 comments" in second.err
