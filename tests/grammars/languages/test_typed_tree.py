import pytest
from declaring import read

from typegloss.grammars.tree_builder import MAX_LEAVES, MAX_LEVELS
from typegloss.grammars.typed_tree import NodeType


def tree_of(language, text):
    source, found = read(language, text)
    return source.typed_tree(found)


def spelled(tree):
    return "".join(leaf.gap + leaf.text for leaf in tree.leaves())


def typed(tree, type_):
    return " ".join(leaf.text for leaf in tree.leaves() if leaf.type is type_)


def depth(tree):
    return 1 + max(map(depth, tree.children), default=0)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("python", "def f(a: T):\n return a.m.g(a, 's', 1)"),
        ("typescript", "function f(a: T) { return a.m.g(a, 's', 1) }"),
        ("java", "class A { T f(var a) { return a.m.g(a, 's', 1); } }"),
        ("go", "func f(a T) { return a.m.g(a, 's', 1) }"),
        ("rust", "fn f(a: T) { return a.m.g(a, 's', 1) }"),
        ("cpp", "T f(T a) { return a.m.g(a, 's', 1); }"),
        ("csharp", "class A { T f(T a) { return a.m.g(a, 's', 1); } }"),
    ],
)
def test_languages_share_the_leaf_types(language, text):
    tree = tree_of(language, text)
    kinds = ["NAME", "PARAMETER", "MEMBER", "CALLEE", "STRING", "CONSTANT"]
    assert [typed(tree, NodeType[kind]) for kind in kinds] == ["f", "a a a", "m", "g", "'s'", "1"]
    assert "T" in typed(tree, NodeType.TYPE)
    assert spelled(tree) in text.replace("\n ", "\n")


def test_quoted_columns_are_members():
    tree = tree_of("sql", """SELECT "a b", MAX(c) FROM t WHERE "d" = 'x' AND e > 2""")
    kinds = ["MEMBER", "CALLEE", "STRING", "CONSTANT"]
    assert [typed(tree, NodeType[kind]) for kind in kinds] == ['"a b" c "d" e', "MAX", "'x'", "2"]


@pytest.mark.parametrize(
    ("language", "bare", "documented"),
    [
        ("python", "def f(): return 1", "def f():\n  'Doc.'\n  return 1"),
        ("python", "def f():\n  pass", "def f():\n  'Doc.'"),
        ("python", "def f():\n  # a\n  b()", "def f():\n  'Doc.'\n  # a\n  b()"),
        ("python", "def ¦f():\n  def g():\n    ...", "def ¦f():\n  def g():\n    'Doc.'"),
        ("rust", "#[a]\nfn f() {}", "#[a]\n/// Doc.\nfn f() {}"),
        ("go", "type A struct {\n B int\n}", "// Doc.\ntype A struct {\n // B.\n B int\n}"),
    ],
)
def test_docs_leave_no_trace(language, bare, documented):
    assert tree_of(language, bare) == tree_of(language, documented)


def test_a_type_keeps_signatures_but_not_bodies():
    tree = tree_of("java", "class ¦A { public int a; int f(int b) { return secret; } }")
    assert spelled(tree) == "class A { public int a; int f(int b) }"


def test_a_long_function_keeps_its_start_and_its_last_statement():
    tree = tree_of("python", "def f(a):\n" + " a.step(1)\n" * 5000 + " return done\n")
    assert len(list(tree.leaves())) <= MAX_LEAVES
    assert spelled(tree).startswith("def f(a):\na.step(1)")
    assert spelled(tree).endswith("\nreturn done")


def test_depth_is_bounded_past_the_recursion_limit():
    assert depth(tree_of("python", "def f(a):\n return a" + " + a" * 3000)) <= MAX_LEVELS + 1
