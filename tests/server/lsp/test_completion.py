import pytest
from editors import AREA_DOCUMENTED, URI, VS_CODE, open_marked

from typegloss.train.lsp_client import apply_edits


def completed(client, marked, language_id="python"):
    text, line, column = open_marked(client, marked, language_id)
    items = client.request_at("textDocument/completion", URI, line, column)
    return apply_edits(text, [items[0]["textEdit"]]) if items else None


@pytest.mark.parametrize("closer", ["", '"', '"""'])
@pytest.mark.parametrize("below", ["", '\n\ndef other():\n    """Documented."""\n'])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_docstring_with_whatever_the_editor_closed_it_with(client, closer, below, newline):
    marked = f'def area(width):\n    """‸{closer}\n    return width * width\n{below}'
    expected = AREA_DOCUMENTED + below
    assert completed(client, marked.replace("\n", newline)) == expected.replace("\n", newline)


@pytest.mark.parametrize("end", ["", "\n", '"""\n\n  def b(self):\n    pass\n'])
def test_a_method_with_no_body_yet(client, end):
    found = completed(client, f'class A:\n  def go(self):\n    """‸{end}')
    assert found == 'class A:\n  def go(self):\n    """Do it."""' + end.removeprefix('"""')


@pytest.mark.parametrize("closer", ["", '"""'])
@pytest.mark.parametrize("body", ["total = 1 +", "print(1,", "if a", "a."])
def test_a_half_typed_body(client, closer, body):
    found = completed(client, f'def go():\n    """‸{closer}\n    {body}\n')
    assert found == f'def go():\n    """Do it."""\n    {body}\n'


@pytest.mark.parametrize("closer", ["", " */", "*/"])
def test_a_block_comment(client, closer):
    marked = "class A {\n  /**‸%s\n  void go(int n) {}\n  /** Kept. */\n  void b() {}\n}\n"
    comment = "\n   * Do it.\n   *\n   * @param n The n.\n   */"
    assert completed(client, marked % closer, "java") == marked.replace("‸", "") % comment


@pytest.mark.parametrize(
    ("language_id", "marked", "expected"),
    [
        ("rust", "///‸\n#[inline]\nfn go() {}\n", "/// Do it.\n#[inline]\nfn go() {}\n"),
        ("csharp", "class A {\n  ///‸\n  void Go() {}\n}\n", "{\n  /// <summary>"),
        ("typescript", "/**‸ */\nexport function go(): void\n", "Do it."),
    ],
)
def test_other_languages(client, language_id, marked, expected):
    assert expected in completed(client, marked, language_id)


@pytest.mark.parametrize(
    ("language_id", "marked"),
    [
        ("python", 'def f():\n    x = """‸\n'),
        ("python", 'def f():\n    x = 1\n    """‸\n'),
        ("python", 'def f():\n    """Closing.\n\n    """‸\n    pass\n'),
        ("python", 'def f():\n    """‸\n    It goes on here.\n    """\n    pass\n'),
        ("python", 'def f():\n    """‸\n    Word\n    """\n'),
        ("python", 'def f():\n    """‸\n    """Already there."""\n'),
        ("python", "code = '''\ndef f():\n    \"\"\"‸\n'''\n"),
        ("python", '# def f():\n#     """‸\n'),
        ("python", "///‸\ndef f():\n    pass\n"),
        ("javascript", "const s = `\n/**‸\nfunction f() {}\n`;\n"),
        ("javascript", "/**‸\n * It goes on here.\n */\nfunction f() {}\n"),
        ("javascript", "function f() {\n  /**‸ */\n  return 1;\n}\n"),
        ("typescript", "///‸\nfunction f() {}\n"),
        ("rust", "/// Begun.\n///‸\nfn f() {}\n"),
        ("rust", "///‸\n/// Goes on.\nfn f() {}\n"),
    ],
)
def test_it_is_silent_elsewhere(client, language_id, marked):
    assert completed(client, marked, language_id) is None


def test_as_a_snippet(start):
    found = completed(start(VS_CODE), 'def go(mystery):\n    """‸"""\n')
    expected = '    """${2:Do it.}\n\n    Args:\n        mystery: ${1}\n    """\n'
    assert found == f"def go(mystery):\n{expected}"
