"""Stale comments, and how they are updated and converted."""

from textwrap import indent

import pytest
from commenting import applied, documented, find, source_of, updated

from typegloss.grammars import comments
from typegloss.grammars.comments import Layout


def python(signature, doc, body="pass"):
    lines = indent(f'"""{doc}\n"""\n{body}\n', "    ")
    return source_of(f"def f({signature}):\n{lines}", "google")


def codes(source):
    return [(found.code, found.slot.name) for found in comments.stale(source, find(source))]


def converted(source, style):
    return applied(source, comments.convert(source, find(source), Layout(style)))


ARGS = "Go.\n\nArgs:\n    a: First.\n    b: Second."


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (python("a, b, c", ARGS), [("missing-param", "c")]),
        (python("a", ARGS), [("unknown-param", "b")]),
        (python("a, x", ARGS), [("renamed-param", "b")]),
        (python("b, a", ARGS), [("param-order", "a")]),
        (python("a, b", ARGS, "return 1"), [("missing-returns", "")]),
        (python("a, b", ARGS, "yield 1"), [("missing-yields", "")]),
        (
            python("", "Go.\n\n:raises OSError: No.", "raise KeyError"),
            [("missing-raises", "KeyError")],
        ),
        (
            python("a: str", "Go.\n\n:param int b: No."),
            [("missing-param", "a"), ("unknown-param", "b")],
        ),
        (
            source_of('def f() -> None:\n    """:return: It."""\n', "sphinx"),
            [("unknown-returns", "")],
        ),
    ],
)
def test_findings(source, expected):
    assert codes(source) == expected


@pytest.mark.parametrize(
    "source",
    [
        python("a, b", "Go.\n\nExample:\n    f(1, 2)", "return a"),
        python("a, **options", ARGS),
        python("a, b, _unused", ARGS),
        python("a, b", ARGS.replace("Go", "Return the sum"), "return a + b"),
        python("a, b", f"{ARGS}\n\n:return: The sum.", "return a + b"),
        python("a, b", f"{ARGS}\n\nReturns:\n    An iterator.", "yield a"),
        python("a, b", f"{ARGS}\n\nYields:\n    Each.", "return iter(a)"),
        python("self, a, b", ARGS),
        source_of('@alias("a", "b")\ndef f(a):\n  """:param b: It.\n  :param a: It."""', "sphinx"),
        python("a, b, c", f"{ARGS}\n    %(shared)s"),
        python("a, b", ARGS, "raise KeyError"),
        python("", "Go.\n\n:raises OSError: From a callee.", "raise NotImplementedError"),
        source_of('class A:\n  def f(self):\n    """:param self: It."""\n', "sphinx"),
        source_of('class A:\n  """:param a: For the constructor."""\n', "sphinx"),
        source_of("/** @param a - It. */\nfunction f() { g(arguments); }", "jsdoc"),
        source_of(
            "/**\n * @param o - It.\n * @param b - It.\n */\nfunction f({ x }, b) {}", "jsdoc"
        ),
        source_of("/** @param a It. */\nvoid f(int);", "doxygen"),
        source_of("/** @param a It. */\nvoid f(int a, int b /**< Too. */);", "doxygen"),
        source_of(
            "class A {\n/** {@inheritDoc}\n@param a It. */\nvoid f(int a, int b) {} }", "javadoc"
        ),
    ],
)
def test_not_stale(source):
    assert codes(source) == []


def test_a_finding_points_at_the_name():
    source = python("a", ARGS.replace("First", "Größe"))
    [(start, end)] = [found.span for found in comments.stale(source, find(source))]
    assert source.data[start : end + 9] == b"b: Second."


def test_update_keeps_every_other_byte():
    before = """Go.   Really.

Args:
  b (int):  Second,
     oddly laid out.

  old (str): First.

Example:
  >>> f()

Raises:
  OSError: From a callee."""
    after = """Go.   Really.

Args:
  olds (str): First.

  b (int):  Second,
     oddly laid out.

  c (bool): The c.

Returns:
  The result.

Example:
  >>> f()

Raises:
  OSError: From a callee.
  KeyError: If KeyError happens."""
    signature, body = "olds, b, c: bool", "if b: raise KeyError\nreturn b"
    assert updated(python(signature, before, body)).text == python(signature, after, body).text


@pytest.mark.parametrize(
    ("signature", "before", "after"),
    [
        ("a", ARGS, "Go.\n\nArgs:\n    a: First."),
        ("", f"{ARGS}\n\nNote:\n    Kept.", "Go.\n\nNote:\n    Kept."),
        ("b", "Go.\n\n:param a: A.\n:param b: B.\n:type a: int", "Go.\n\n:param b: B."),
        (
            "a, c",
            "Parameters\n---\na, b, c : int\n    All.",
            "Parameters\n---\na, c : int\n    All.",
        ),
    ],
)
def test_a_removed_parameter_is_dropped_only_on_request(signature, before, after):
    source = python(signature, before)
    assert updated(source).text == source.text
    assert updated(source, drop=True).text == python(signature, after).text


def test_a_type_field_follows_its_parameter():
    before = python("b, x", "Go.\n\n:type b: int\n:param b: B.\n:param a: A.\n:type a: str")
    after = python("b, x", "Go.\n\n:type b: int\n:param b: B.\n:param x: A.\n:type x: str")
    assert updated(before).text == after.text
    before = python("a, b", "Go.\n\n:param b: B.\n:type b: int\n:param a: A.\n:type a: str")
    after = python("a, b", "Go.\n\n:param a: A.\n:type a: str\n:param b: B.\n:type b: int")
    assert updated(before).text == after.text


@pytest.mark.parametrize(
    ("style", "before", "after"),
    [
        (
            "sphinx",
            'def f(a, b):\r\n\t":param b: B."\r\n',
            'def f(a, b):\r\n\t""":param a: The a.\r\n\t:param b: B.\r\n\t"""\r\n',
        ),
        (
            "jsdoc",
            "/** Go. @param a A. */\nfunction f(a, b) {}",
            "/**\n * Go.\n * @param a A.\n * @param b The b.\n */\nfunction f(a, b) {}",
        ),
        (
            "doxygen",
            "//! \\param[in] b B.\nint f(int a, int b);",
            "//! \\param a The a.\n//! \\param[in] b B.\n//! \\return The result.\n"
            "int f(int a, int b);",
        ),
        (
            "rustdoc",
            "/// # Arguments\n/// - `a` - A.\n/// # Examples\nunsafe fn f(a: u8, b: u8) {}",
            "/// # Arguments\n/// - `a` - A.\n/// - `b` - The b.\n///\n/// # Safety\n///\n"
            "/// If unsafe happens.\n///\n/// # Examples\nunsafe fn f(a: u8, b: u8) {}",
        ),
        (
            "doxygen",
            "/// @param[in] Iterator to use.\n/// @param the size.\nvoid f(int it, int n);",
            "/// @param[in] it Iterator to use.\n/// @param n the size.\nvoid f(int it, int n);",
        ),
        (
            "xmldoc",
            'class A {\n/// <summary>Go.</summary><param name="x">A.</param>\nvoid f(int a) {} }',
            'class A {\n/// <summary>Go.</summary><param name="a">A.</param>\nvoid f(int a) {} }',
        ),
    ],
)
def test_update_follows_the_comment_s_habits(style, before, after):
    assert updated(source_of(before, style)).text == after


def test_an_editor_s_update_has_a_stop_for_a_declined_sentence():
    source = python("a, b, c", ARGS)
    declaration, layout = find(source), Layout("numpy")
    assert comments.update(source, declaration, {}, layout) is None
    draft = comments.draft_update(source, declaration, {}, layout)
    [stop] = draft.stops
    assert [stop.slot] == comments.needed_slots(source, declaration)
    assert draft.edit.text[: stop.end].endswith("b: Second.\n        c: ")


GOOGLE = """Go.

More.

Args:
    a (int, optional): One of:

        - this
        - that
    *rest: Others.

Returns:
    bool: Done.

Examples:
    >>> f(1)
    True"""
NUMPY = """Go.

More.

Parameters
----------
a : int, optional
    One of:

    - this
    - that
*rest
    Others.

Returns
-------
bool
    Done.

Examples
--------
>>> f(1)
True"""
SPHINX = r"""Go.

More.

:param a: One of:

    - this
    - that
:type a: int, optional
:param \*rest: Others.
:return: Done.
:rtype: bool

.. rubric:: Examples

>>> f(1)
True"""


def test_conversion_goes_all_the_way_round():
    google, numpy, sphinx = (python("a, *rest", doc).text for doc in (GOOGLE, NUMPY, SPHINX))
    source = converted(source_of(google, "google"), "numpy")
    assert source.text == numpy
    source = converted(source, "sphinx")
    assert source.text == sphinx.replace('"""', 'r"""', 1)
    assert converted(source, "google").text == google.replace('"""', 'r"""', 1)


def test_conversion_keeps_named_results_and_trailing_prose():
    doc = "Go.\n\nReturns\n-------\nlow : int\n    Min.\nhigh : int\n    Max.\n\nIt is all you get."
    expected = (
        "Go.\n\nIt is all you get.\n\nReturns:\n    - low (int): Min.\n    - high (int): Max."
    )
    assert converted(python("", doc), "google").text == python("", expected).text


@pytest.mark.parametrize("doc", ["Go.", SPHINX, f"{ARGS}\n    and so on\n    c: Third."])
def test_nothing_is_converted_without_need_or_certainty(doc):
    source = python("a, b", doc)
    assert comments.convert(source, find(source), Layout("sphinx")) is None


@pytest.mark.parametrize(
    ("style", "text"),
    [
        ("phpdoc", "<?php\nclass A { public $_a; public $__b_; }"),
        ("tsdoc", "interface A { 'content-type': string; $b: 1; 0: 1 }"),
        ("jsdoc", "class A { 'content-type' = 1; $b = 1 }"),
        ("rustdoc", "pub struct A { pub r#type: u8, pub _b: u8 }"),
        ("xmldoc", "class A {\n  void F(int @class, int größe) { throw new E<int>(); }\n}"),
        ("javadoc", "interface A { <E extends Error> void f(int $a) throws E; }"),
        ("yard", "def f(a:, **, &block) = raise(::A::Error)"),
        ("doxygen", "void f(int a, ...) { throw ::a::error<int>(); }"),
    ],
)
def test_odd_names_are_read_back(style, text):
    source = documented(source_of(text, style), Layout(style))
    for declaration in source.declarations():
        assert not comments.can_update(source, declaration, drop=True)
