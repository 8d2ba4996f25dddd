import json
import shlex
from pathlib import Path

import pytest
from command_line import lay_out, typegloss

MIXED = '''
def good(a):
    """Only a summary."""

def stale(a, b):
    """Add.

    Args:
        a: One.
    """

def missing():
    pass
'''


def test_lists_findings_with_coverage(tmp_path):
    result = typegloss(lay_out(tmp_path, {"a.py": MIXED}), "check", ".")
    stale, missing = result.out.splitlines()
    assert stale.split()[1] == "missing-param"
    assert missing == "a.py:11:5: missing-comment function `missing` has no comment"
    assert result.err == "2 of 3 declarations documented (66.6%) in 1 file; 1 stale finding.\n"
    assert result.status == 1


def test_passes_after_write(tmp_path):
    typegloss(lay_out(tmp_path, {"a.py": MIXED}), "write", "--update", ".")
    assert typegloss(tmp_path, "check", ".")[:2] == (0, "")


def test_an_error_outranks_findings_and_hides_none(tmp_path):
    result = typegloss(lay_out(tmp_path, {"a.py": "x = 1\ndef f(:\n", "b.py": MIXED}), "check", ".")
    assert result.status == 2
    assert result.err.startswith("a.py: syntax error at line 2\n")
    assert len(result.out.splitlines()) == 2


def test_stale_only(tmp_path):
    result = typegloss(lay_out(tmp_path, {"a.py": MIXED}), "check", "--stale-only", ".")
    assert [line.split()[1] for line in result.out.splitlines()] == ["missing-param"]


def test_json_counts_columns_in_characters(tmp_path):
    lay_out(tmp_path, {"a.js": "/* 😀 */ export function f() {}\n"})
    report = json.loads(typegloss(tmp_path, "check", "--json", ".").out)
    [finding] = report.pop("findings")
    assert (finding["line"], finding["column"], finding["name"]) == (1, 25, "f")
    assert report == {"files": 1, "documented": 0, "total": 1, "stale": 0, "coverage": 0}


def test_github_annotations_escape_the_path(tmp_path):
    lay_out(tmp_path, {"a,b\n::c.py": "def f():\n    pass\n"})
    assert typegloss(tmp_path, "check", "--format", "github", ".").out == (
        "::error file=a%2Cb%0A%3A%3Ac.py,line=1,col=5,title=typegloss missing-comment"
        "::function `f` has no comment\n"
    )


@pytest.mark.parametrize("place", [".", "child.py"])
def test_a_comment_is_inherited_through_files_that_are_not_checked(tmp_path, place):
    files = {
        "pyproject.toml": "",
        "base.py": 'class A:\n    """A."""\n    def f(self):\n        """F."""\n',
        "middle.py": 'class B(A):\n    """B."""\n',
        "child.py": 'class C(B):\n    """C."""\n    def f(self): ...\n    def g(self): ...\n',
    }
    result = typegloss(lay_out(tmp_path, files), "check", place)
    assert result.out == "child.py:4:9: missing-comment method `g` has no comment\n"


def test_the_commit_hook_passes_over_what_the_folder_would(tmp_path):
    hooks = (Path(__file__).parents[3] / ".pre-commit-hooks.yaml").read_text().splitlines()
    entry = next(line for line in hooks if "entry: typegloss check" in line)
    bare = "def f():\n    pass\n"
    files = {
        "typegloss.toml": 'exclude = ["old"]',
        "old/a.py": bare,
        "tests/help.py": bare,
        "made.py": "# @generated\n" + bare,
        "README.md": "",
        "a.py": bare,
    }
    result = typegloss(lay_out(tmp_path, files), *shlex.split(entry)[2:], *files)
    assert (result.status, result.out.split(":")[0], result.out.count("\n")) == (1, "a.py", 1)


def test_several_processes_report_what_one_does(tmp_path, monkeypatch):
    base = 'class A:\n    """A."""\n    def f(self):\n        """F."""\n'
    child = 'class B(A):\n    """B."""\n    def f(self): ...\n'
    files = {f"m{n:03}.py": MIXED + child for n in range(120)}
    lay_out(tmp_path, {**files, "m050.py": "def (", "z.py": base})
    results = []
    for cores in ({0}, {0, 1}):
        monkeypatch.setattr("os.sched_getaffinity", lambda _, cores=cores: cores, raising=False)
        results.append(typegloss(tmp_path, "check", "."))
    assert results[0] == results[1]
    assert len(results[0].out.splitlines()) == 2 * 119
    assert results[0].err.startswith("m050.py: syntax error")


@pytest.mark.parametrize("command", ["check", "suggest"])
def test_a_definition_inherits_the_comment_of_its_prototype(tmp_path, command):
    files = {
        ".git/HEAD": "",
        "a.h": "/** Halve. */\nint half(int n);\n",
        "a.c": "int half(int n) { return n / 2; }\nint twice(int n) { return 2 * n; }\n",
    }
    listed = typegloss(lay_out(tmp_path, files), command, "a.c").out
    assert "twice" in listed
    assert "half" not in listed
