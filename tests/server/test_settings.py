import pytest
from command_line import lay_out, typegloss

from typegloss.server.files import read
from typegloss.server.settings import Settings, SettingsError
from typegloss.server.workspace import Workspace

BARE = "def f(a):\n    pass\n"
SPHINX = 'def g(a):\n    """Go.\n\n    :param a: It.\n    """\n'
RUFF = '[tool.ruff]\nline-length = 110\n[tool.ruff.lint.pydocstyle]\nconvention = "numpy"\n'
EDITORCONFIG = "root = true\n[*]\nmax_line_length = 70\nindent_style = tab\n"


def layout(folder, files, name="a.py", **overrides):
    lay_out(folder, {".git/HEAD": "", name: BARE, **files})
    source = read(folder / name).source
    document = Workspace([], Settings(**overrides)).document(folder / name, source)
    return document.layout(source.declarations()[-1])


@pytest.mark.parametrize(
    ("files", "style"),
    [
        ({}, "google"),
        ({"b.py": SPHINX}, "sphinx"),
        ({"a.py": SPHINX + BARE}, "sphinx"),
        ({"a.py": SPHINX + BARE, "pyproject.toml": RUFF}, "numpy"),
        ({"ruff.toml": '[lint.pydocstyle]\nconvention = "numpy"'}, "numpy"),
        ({"setup.cfg": "[pydocstyle]\nconvention = numpy"}, "numpy"),
        ({"pyproject.toml": '[tool.pydocstyle]\nconvention = "pep257"'}, "google"),
        ({"pyproject.toml": RUFF + '[tool.typegloss]\nstyle = "sphinx"'}, "sphinx"),
        ({"pyproject.toml": RUFF, "typegloss.toml": 'style = "sphinx"'}, "sphinx"),
        ({"typegloss.toml": '[tool.typegloss]\nstyle = "sphinx"'}, "sphinx"),
        ({"typegloss.toml": b'\xef\xbb\xbfstyle = "sphinx"\r\n'}, "sphinx"),
        ({"typegloss.toml": 'style = "NumPy"'}, "numpy"),
        ({"typegloss.toml": 'style = "javadoc"'}, "google"),
        ({"ruff.toml": "broken [", "setup.cfg": "x", ".editorconfig": "[\n?"}, "google"),
    ],
)
def test_style(tmp_path, files, style):
    assert layout(tmp_path, files).style == style


def test_an_editor_or_a_flag_overrides_the_project(tmp_path):
    found = layout(tmp_path, {"typegloss.toml": 'style = "numpy"\nindent = 2'}, style="sphinx")
    assert (found.style, found.indent) == ("sphinx", "  ")


def test_a_nearer_file_changes_only_what_it_sets(tmp_path):
    files = {"typegloss.toml": 'style = "numpy"\nindent = 2', "in/typegloss.toml": "indent = 3"}
    found = layout(tmp_path, files, "in/a.py")
    assert (found.style, found.indent) == ("numpy", "   ")


def test_settings_stop_at_the_top_of_a_repository(tmp_path):
    lay_out(tmp_path, {"typegloss.toml": 'style = "numpy"'})
    assert layout(tmp_path / "inner", {}).style == "google"


def test_ruff_speaks_for_python_alone(tmp_path):
    files = {"pyproject.toml": RUFF, ".editorconfig": EDITORCONFIG, "a.js": "function f() {}"}
    assert layout(tmp_path, files).width == 110
    found = layout(tmp_path, files, "a.js")
    assert (found.width, found.indent) == (70, "\t")


def test_habits_give_indent_and_width(tmp_path):
    wrapped = 'def g():\n  """Go.\n\n' + ("  " + "word " * 14 + "end\n") * 4 + '  """\n'
    found = layout(tmp_path, {"a.py": wrapped + BARE})
    assert (found.width, found.indent) == (79, "  ")


def test_a_file_keeps_its_line_ends_whatever_editorconfig_says(tmp_path):
    files = {".editorconfig": "[*]\nend_of_line = lf", "a.py": b"def f():\r\n  pass\r\n"}
    assert layout(tmp_path, files).newline == "\r\n"


def test_editorconfig_gives_the_line_end_where_the_file_has_none(tmp_path):
    files = {".editorconfig": "[*]\nend_of_line = crlf", "a.py": "def f(): pass"}
    assert layout(tmp_path, files).newline == "\r\n"


def test_an_unsaved_buffer_takes_the_overrides_alone(tmp_path, monkeypatch):
    monkeypatch.chdir(lay_out(tmp_path, {"typegloss.toml": 'style = "numpy"', "a.py": BARE}))
    source = read(tmp_path / "a.py").source
    document = Workspace([tmp_path], Settings(line_width=60)).document(None, source)
    found = document.layout(source.declarations()[0])
    assert (found.style, found.width) == ("google", 60)


def test_configure_reads_the_files_again_and_keeps_the_memory(tmp_path):
    path = lay_out(tmp_path, {"typegloss.toml": "indent = 2", "a.py": BARE}) / "a.py"
    workspace = Workspace([tmp_path])
    before = workspace.document(path, read(path).source)
    lay_out(tmp_path, {"typegloss.toml": "indent = 3"})
    workspace.configure()
    after = workspace.document(path, before.source)
    assert (before.settings.indent, after.settings.indent) == (2, 3)
    assert after.project.memory is before.project.memory


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("line_width = 80", "unknown setting 'line_width'; did you mean 'line-width'?"),
        ('line-width = "80"', "line-width must be a number from 40 to 1000, not '80'"),
        ("indent = true", "indent must be"),
        ('style = "nunpy"', "style must be one of"),
        ('exclude = "old"', "exclude must be a list"),
        ('model = "./weights"', "a project cannot choose the model"),
        ("style = numpy", "line 1"),
    ],
)
def test_a_wrong_setting_is_named_once_with_its_file(tmp_path, text, cause):
    lay_out(tmp_path, {"typegloss.toml": text, "a.py": BARE, "b.py": BARE})
    for places in (["."], ["a.py", "b.py"]):
        result = typegloss(tmp_path, "write", *places)
        message, _ = result.err.splitlines()
        assert result.status == 2
        assert message.startswith(f"{tmp_path / 'typegloss.toml'}: ")
        assert cause in message
    assert (tmp_path / "a.py").read_text() == BARE


def test_a_wrong_override_names_its_origin():
    with pytest.raises(SettingsError, match=r"^the editor: private must be true or false"):
        Settings.parse({"style": "", "indent": None, "private": "yes"}, "the editor")
