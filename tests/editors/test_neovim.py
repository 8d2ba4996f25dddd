"""Real Neovim and the real model, set up by the manual's own recipes."""

import ast
import json
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path
from textwrap import indent

import pytest
from stage import Stage

pytestmark = pytest.mark.skipif(not shutil.which("nvim"), reason="needs Neovim")

ROOT = Path(__file__).parents[2]
LUA = re.compile(r"^```lua\n(.*?)^```", re.MULTILINE | re.DOTALL)
RECIPES = LUA.findall((ROOT / "docs/editors.md").read_text())
CODE = """def area(width, unit="📐"):
    return width * width, unit


def double(number):
    doubled = 2 * number
    return doubled


def half(number):
    return number / 2
"""


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    """Run one session, and give the buffer's text after each of its steps."""
    stage, project = Stage(tmp_path_factory.mktemp("stage")), tmp_path_factory.mktemp("project")
    program, init, file = stage.folder / "typegloss", stage.folder / "init.lua", project / "a.py"
    program.write_text(f'#!/bin/sh\nexec {shlex.join(stage.command(scripted=False)[:-1])} "$@"\n')
    program.chmod(0o755)
    init.write_text("\n".join(RECIPES))
    file.write_text(CODE)
    path = f"{stage.folder}{os.pathsep}{os.environ['PATH']}"
    printed = subprocess.check_output(
        ["nvim", "--clean", "-l", Path(__file__).with_name("drive.lua"), init, file, stage.folder],
        env={**os.environ, "PATH": path, "XDG_STATE_HOME": str(stage.folder)},
    )
    return {**json.loads(printed), "saved": file.read_text()}


def docstrings(text):
    functions = [node for node in ast.parse(text).body if isinstance(node, ast.FunctionDef)]
    return {node.name: doc for node in functions if (doc := ast.get_docstring(node))}


def test_the_key_inserts_what_the_hover_shows(seen):
    assert "Suggestion" in seen["hover"][0]
    comment = "\n".join(seen["hover"][seen["hover"].index("```python") + 1 : -1])
    assert seen["generated"] == CODE.replace(":\n", f":\n{indent(comment, '    ')}\n", 1)


def test_one_undo_takes_it_back(seen):
    assert seen["undone"] == CODE


def test_completion_gives_the_same_comment(seen):
    assert seen["completed"] == seen["generated"]


def test_update_keeps_what_was_typed_into_a_tab_stop(seen):
    docstring = docstrings(seen["saved"])["area"]
    assert "Measure it." in docstring
    assert re.findall(r"^ +(\w+):", docstring, re.MULTILINE) == ["width", "unit", "height"]


def test_typing_above_while_it_writes(seen):
    assert seen["typed_above"].startswith("import math\n")
    assert list(docstrings(seen["typed_above"])) == ["double"]


def test_an_edit_that_crosses_a_keystroke_is_not_applied(seen):
    assert seen["crossed"] == f"import os\n{CODE}"


def test_the_readme_has_no_other_recipe_than_those_run_here():
    assert set(LUA.findall((ROOT / "README.md").read_text())) <= set(RECIPES)
