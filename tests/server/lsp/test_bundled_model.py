import ast
import subprocess
import sys

from editors import AREA, WITH_STATUS, after_action


def test_the_real_writer_documents_a_function_without_the_network(start, stage):
    client = start(WITH_STATUS, scripted=False)
    [function] = ast.parse(after_action(client, f"‸{AREA}")).body
    assert "width:" in ast.get_docstring(function)
    client.wait_for("typegloss/status", lambda s: s == {"state": "ready", "writer": "tree"})
    assert client.shut_down() == 0
    assert "network" not in stage.journal


def test_nothing_heavy_is_imported_before_initialize_is_answered():
    script = "import sys, typegloss.server.lsp.main; print({'torch', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
