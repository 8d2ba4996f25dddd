"""Which part may import which."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
LSP = ("lsprotocol", "pygls")

# Each folder, and what it never imports.
RULES = {
    "grammars": ("torch", *LSP, "typegloss.model", "typegloss.server", "typegloss.train"),
    "model": (*LSP, "typegloss.server", "typegloss.train", "tree_sitter"),
    "server": ("torch", "typegloss.train"),
}


def imports(folder):
    """Yield (file, dotted name) for each import, however deep in the file it stands."""
    for path in sorted((ROOT / folder).rglob("*.py")):
        file = path.relative_to(ROOT).as_posix()
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from ((file, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{file} has a relative import"
                yield from ((file, f"{node.module}.{alias.name}") for alias in node.names)


def within(name, packages):
    return any(f"{name}.".startswith(f"{package}.") for package in packages)


def loaded_by(code):
    script = f"import sys\ntry:\n    {code}\nfinally:\n    print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "Traceback" not in done.stderr
    return set(done.stdout.splitlines()[-1].split())


@pytest.mark.parametrize("folder", RULES)
def test_a_folder_keeps_to_its_layer(folder):
    breaches = {(file, name) for file, name in imports(folder) if within(name, RULES[folder])}
    assert breaches <= {("server/cli/main.py", "typegloss.train.commands.add_commands")}


def test_the_model_knows_no_single_language():
    languages = [path.stem for path in (ROOT / "grammars/languages").glob("*.py")]
    modules = [f"typegloss.grammars.languages.{name}" for name in [*languages, "named"]]
    assert "python" in languages
    assert not [found for found in imports("model") if within(found[1], modules)]


def test_only_the_lsp_front_knows_the_protocol():
    users = {file for file, name in imports("server") if within(name, LSP)}
    assert users
    assert all(file.startswith("server/lsp/") for file in users)


def test_the_features_know_neither_front():
    fronts = ("typegloss.server.cli", "typegloss.server.lsp")
    users = {file for file, name in imports("server") if within(name, fronts)}
    assert all(file.startswith(("server/cli/", "server/lsp/")) for file in users)


def test_check_loads_nothing_heavy(tmp_path):
    (tmp_path / "a.py").write_text("class A(B):\n    def f(self):\n        pass\n")
    command = f"from typegloss.server.cli.main import main; main(['check', {str(tmp_path)!r}])"
    loaded = loaded_by(command)
    assert "typegloss.server.check" in loaded
    assert not loaded & {"torch", "numpy", *LSP, "typegloss.train"}


def test_help_loads_no_torch():
    loaded = loaded_by("from typegloss.server.cli.main import main; main(['--help'])")
    assert "typegloss.train.commands" in loaded
    assert "torch" not in loaded
