from pathlib import PurePath

import pytest
from declaring import declared, read
from hypothesis import given, settings
from hypothesis import strategies as st

from typegloss.grammars import parsing
from typegloss.grammars.declaration import Edit
from typegloss.grammars.languages import LANGUAGES, for_editor, for_path, named
from typegloss.grammars.source import MAX_BYTES, Call, Refused, Source

SAMPLES = {
    "python": "class A(B):\n  x: int\n  @c\n  def f(s, a=1):\n    'é'\n    try: raise E(a)\n"
    "    except E as e: raise e\n",
    "typescript": "/** a */\nexport class A { @b f(a: B) { throw new E(a) } g = x => x }\n",
    "java": "class A { /** a */ int f(int... a) throws E { try { g(a); } catch (E e) {} } }\n",
    "go": "package p\n// A.\ntype A struct { B int }\nfunc (a *A) F(b ...C) C { return g(b) }\n",
    "rust": "/// a\n#[b]\npub struct A;\nimpl B for A { fn f(&self, a: u8) { a.unwrap() } }\n",
    "cpp": "template <class T> class A : B { public: int (*f(T a))(int); operator int(); };\n",
    "csharp": "class A { /// a\n int F(params int[] a) => G(a); int this[int i] => i; }\n",
    "php": "<?php class A { public $b; function f(&$a) { throw new E($a); } }\n",
    "ruby": "class A < B\n # a\n private def f(a, &b)\n  raise E\n rescue E\n  g a\n end\nend\n",
    "sql": "-- a\nCREATE PROCEDURE p(a INT)\nBEGIN\n SELECT f(a);\nEND;\nSELECT :b;\n",
}


def test_languages_are_found_by_file_and_editor():
    assert for_path(PurePath("a/b.H")) is named("cpp")
    assert for_editor("typescriptreact") is named("tsx")
    assert for_path(PurePath("a.txt")) is None


@pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.name)
def test_an_empty_file_declares_nothing(language):
    source = Source("", language)
    assert (source.declarations(), source.declaration_at(0)) == ([], None)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_line_ends_change_no_fact(end):
    text = "a = 1\n\f\ndef f(b):\n  # c\n  return b\ndef g(): pass\n".replace("\n", end)
    source = Source(text, named("python"))
    assert [(d.name, d.line, d.returns) for d in source.declarations()] == [
        ("f", 3, True),
        ("g", 6, False),
    ]
    assert not source.has_errors


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("class A:\n¦  def f(s): pass", "f"),
        ("class A:\n  def f(s): pass  ¦\n", "f"),
        ("class A:\n  def f(s): pass\n¦\n  b = 1", "A"),
        ("@¦a\nclass A:\n  def f(s): pass", "A"),
        ("def f():\n  a = lambda: ¦1", "f"),
        ("def f(): pass\n¦a = 1", None),
    ],
)
def test_the_declaration_at_the_cursor(text, name):
    assert getattr(declared("python", text), "name", None) == name


def test_calls_name_what_they_pass():
    source, found = read("python", "def f(a, b):\n  os.open(a, 1, mode=b, flags=a.c)")
    assert source.calls(found) == [Call("open", ((0, "a"), ("mode", "b")))]


EDITS = [
    ("python", "def f():\n  ¦a()", "'Doc.'\n  ", True),
    ("python", "def f():\n  ¦# type: ignore\n  a()", "'Doc.'\n  ", True),
    ("python", "def f():¦ a(); b()", "\n  'Doc.'\n ", True),
    ("python", "def f():¦\n", "\n  'Doc.'", True),
    ("python", "%magic on\ndef f():\n  ¦a()", "'Doc.'\n  ", True),
    ("python", "def f():\n  ¦b = a(1,\n", "'Doc.'\n  ", True),
    ("python", "def f():\n  ¦b = a(1,\n", "'Doc.'; c()\n  ", False),
    ("python", "def f():¦\n  a()", "\n    'Doc.'", False),
    ("python", "def f():¦ a()", " 'Doc.'\n ", False),
    ("python", "def f():\n  ¦a()", "'\\N{nothing}'\n  ", False),
    ("python", "def f():\n  ¦a()", "f'{b()}'\n  ", False),
    ("python", "def f():\n  ¦'Old.'\n  a()", "'New.'\n  ", False),
    ("python", "if a:\n  ¦b()", "'Doc.'\n  ", False),
    ("python", "if a:\n  b()\n¦c()", "  ", False),
    ("python", "a = '''\n¦'''", "# b\n", False),
    ("javascript", "¦function f() {}", "/** Doc. */\n", True),
    ("javascript", "¦function f() {}", "/** a */ b() /* */\n", False),
    ("javascript", "function f() { return ¦1 }", "// a\n", False),
    ("java", "¦class A {}", "/** \\u002a/ */\n", False),
    ("c", "¦int f();", "/// a \\\n", False),
    ("go", "package p\n¦func F() {}", "//go:noinline\n", False),
    ("csharp", "class A {\n  ¦void F() {}\n}", "/// Doc.\n  ", True),
    ("php", "<?php\n¦function f() {}", "// a ?>\n", False),
    ("ruby", "¦#!/bin/ruby\ndef f; end", "# a\n", False),
    ("sql", "CREATE PROCEDURE p()\nBEGIN\n ¦SELECT 1;\nEND;", "DELETE FROM t;", False),
]


@pytest.mark.parametrize(("language", "text", "inserted", "keeps"), EDITS)
def test_keeps_code(language, text, inserted, keeps):
    at = text.index("¦")
    source = Source(text.replace("¦", ""), named(language))
    assert source.keeps_code([Edit(at, at, inserted)]) is keeps


def test_overlapping_edits_and_split_characters_are_not_safe():
    source = Source("# é é\n", named("python"))
    assert not source.keeps_code([Edit(2, 5, ""), Edit(4, 7, "")])
    assert not source.keeps_code([Edit(3, 3, "a")])


@pytest.mark.parametrize(
    ("language", "make", "limit"),
    [
        ("c", lambda: " " * (MAX_BYTES + 1), "larger"),
        ("javascript", lambda: "[" * 20_000 + "]" * 20_000, "nested"),
        ("javascript", lambda: "[" * 20_000, "nested"),
        ("python", lambda: "".join(" " * level + "if a:\n" for level in range(600)), "indented"),
    ],
)
def test_input_past_a_limit_is_refused(language, make, limit):
    with pytest.raises(Refused, match=limit):
        Source(make(), named(language))


def test_a_parse_that_runs_out_of_time_is_refused(monkeypatch):
    monkeypatch.setattr(parsing, "_SECONDS", -1.0)
    with pytest.raises(Refused, match="takes longer"):
        Source("a = 1\n", named("python"))


def test_fifty_thousand_lines_are_within_the_limits():
    source = Source("def f(a):\n    b = a\n    return b\n\n\n" * 10_000, named("python"))
    assert source.declaration_at(len(source.data) - 5).line == 49_996


@pytest.mark.parametrize("language", SAMPLES)
@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(data=st.data())
def test_damaged_text_is_still_read(language, data):
    text = SAMPLES[language]
    start = data.draw(st.integers(0, len(text)))
    end = data.draw(st.integers(start, min(start + 12, len(text))))
    damaged = text[:start] + data.draw(st.text("(){}'\"\\\n\r\f #/*:;a🌲", max_size=3)) + text[end:]
    source = Source(text, named(language)).changed(damaged)
    for found in [*source.declarations(), source.declaration_at(start)]:
        if found:
            assert found.span.start <= found.name_span.start <= found.span.end <= len(source.data)
            assert source.typed_tree(found).type == 0
            source.calls(found), source.understands(found)
    if not source.has_errors:
        assert source.declarations() == Source(damaged, named(language)).declarations()


def test_typing_white_space_does_not_read_the_whole_file_again(monkeypatch):
    reads = []
    read = parsing._Reader.__call__
    monkeypatch.setattr(parsing._Reader, "__call__", lambda *a: reads.append(a) or read(*a))
    rest = "    return a\n\n\n" + "def g(b):\n    return b + 1\n\n\n" * 3000
    source = Source("def f(a):\n" + rest, named("python"))
    for spaces in range(1, 12):
        reads.clear()
        source = source.changed("def f(a):" + " " * spaces + "\n" + rest)
    assert len(reads) < 20
