import json
from pathlib import Path

from command_line import describe, lay_out, typegloss

READ = """
import os

def read(path, *vague):
    if not path:
        raise OSError
    return open(path).read()
"""
DOCUMENTED = '''
def load(path):
    """Load a recipe.

    Args:
        path: Where the recipe is kept.
    """
'''


def records(result):
    return [json.loads(line) for line in result.out.splitlines()]


def examples_given(folder, *places):
    seen = []

    def watch(author, subjects, memory, stop):
        for subject in subjects:
            found = memory.examples(*subject[:3])
            seen.append({example.text for examples in found.values() for example in examples})
        return describe(author, subjects, memory, stop)

    assert typegloss(folder, "suggest", *places, describe=watch).status == 0
    return seen


def test_json_has_every_fact_and_the_file_is_unchanged(tmp_path):
    result = typegloss(lay_out(tmp_path, {"a.py": READ}), "suggest", "--json", "a.py:5")
    assert records(result) == [
        {
            "path": "a.py",
            "line": 3,
            "name": "read",
            "summary": "Do the work.",
            "params": [{"name": "path", "text": "The path."}, {"name": "vague", "text": ""}],
            "returns": "The result.",
            "yields": None,
            "raises": [{"type": "OSError", "text": "The OSError."}],
            "model": "tree",
        }
    ]
    assert (tmp_path / "a.py").read_text() == READ.lstrip()


def test_json_gives_facts_that_the_style_has_no_tag_for(tmp_path):
    lay_out(tmp_path, {"a.go": "package a\n\nfunc Half(n int) int { return n / 2 }\n"})
    [record] = records(typegloss(tmp_path, "suggest", "--json", "."))
    assert record["params"] == [{"name": "n", "text": "The n."}]
    assert record["returns"] == "The result."


def test_text_shows_the_comment(tmp_path):
    lay_out(tmp_path, {"a.py": "def ring():\n    pass\n\ndef vague():\n    pass\n"})
    assert typegloss(tmp_path, "suggest", ".").out == (
        'a.py:1: ring\n    """Do the work."""\n\na.py:4: vague (declined)\n\n'
    )


def test_a_line_may_be_documented_private_or_in_a_half_typed_file(tmp_path):
    lay_out(tmp_path, {"a.py": DOCUMENTED + "def _hide():\n    pass\nx = (1 +\n"})
    result = typegloss(tmp_path, "suggest", "--json", "a.py:1", "a.py:8")
    assert result.status == 0
    assert [record["name"] for record in records(result)] == ["load", "_hide"]
    assert "path: The path." in typegloss(tmp_path, "suggest", "a.py:1").out


def test_a_file_lists_only_what_write_would_add(tmp_path):
    lay_out(tmp_path, {"a.py": DOCUMENTED + READ + "def _hide():\n    pass\n"})
    assert [r["name"] for r in records(typegloss(tmp_path, "suggest", "--json", "."))] == ["read"]


def test_places_in_many_files_reach_the_writer_together(tmp_path):
    sizes = []

    def watch(author, subjects, memory, stop):
        sizes.append(len(subjects))
        return describe(author, subjects, memory, stop)

    lay_out(tmp_path, {".git/HEAD": "", **{f"m{n}.py": READ for n in range(30)}})
    typegloss(tmp_path, "suggest", *(f"m{n}.py:3" for n in range(30)), describe=watch)
    assert sizes == [30]


def test_examples_come_from_each_files_own_project(tmp_path):
    files = {"one/.git/HEAD": "", "one/deep/b.py": DOCUMENTED, "two/.git/HEAD": ""}
    lay_out(tmp_path, {**files, "one/a.py": READ, "two/a.py": READ})
    first, second = examples_given(tmp_path, "one/a.py:3", "two/a.py:3")
    assert "Where the recipe is kept." in first
    assert not second


def test_a_repository_within_gives_no_examples(tmp_path):
    lay_out(tmp_path, {".git/HEAD": "", "a.py": READ, "sub/.git": "", "sub/b.py": DOCUMENTED})
    assert examples_given(tmp_path, "a.py") == [set()]


def test_a_file_outside_any_project_learns_from_itself_alone(tmp_path):
    lay_out(tmp_path, {"a.py": READ, "b.py": DOCUMENTED, "c.py": DOCUMENTED + READ})
    assert examples_given(tmp_path, "a.py") == [set()]
    assert "Where the recipe is kept." in examples_given(tmp_path, "c.py")[0]


def test_the_home_directory_is_no_project_even_as_a_repository(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    lay_out(tmp_path, {".git/HEAD": "", "package.json": "{}", "a.py": READ, "b.py": DOCUMENTED})
    assert Path.home() == tmp_path
    assert examples_given(tmp_path, "a.py") == [set()]
