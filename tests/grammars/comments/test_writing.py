"""Where a new comment goes, and what it looks like in each style."""

import pytest
from commenting import applied, find, sample, sentences_for, source_of, written

from typegloss.grammars import comments
from typegloss.grammars.comments import Layout
from typegloss.grammars.declaration import RETURNS, SUMMARY, Part, Slot

LOOKS = {
    "google": '''"""Do the work.

Args:
    size: The size.
    factor: The factor.

Returns:
    The result.

Raises:
    ValueError: If ValueError happens.
"""''',
    "numpy": '''"""Do the work.

Parameters
----------
size
    The size.
factor
    The factor.

Returns
-------
float
    The result.

Raises
------
ValueError
    If ValueError happens.
"""''',
    "sphinx": '''"""Do the work.

:param size: The size.
:param factor: The factor.
:return: The result.
:raises ValueError: If ValueError happens.
"""''',
    "jsdoc": """/**
 * Do the work.
 * @param {*} size - The size.
 * @param {number} [factor] - The factor.
 * @returns {*} The result.
 * @throws {RangeError} If RangeError happens.
 */""",
    "tsdoc": """/**
 * Do the work.
 *
 * @param size - The size.
 * @param factor - The factor.
 * @returns The result.
 * @throws {@link RangeError} If RangeError happens.
 */""",
    "javadoc": """/**
 * Do the work.
 *
 * @param size The size.
 * @param factor The factor.
 * @return The result.
 * @throws java.io.IOException If java.io.IOException happens.
 * @throws IllegalArgumentException If IllegalArgumentException happens.
 */""",
    "go": "// scale do the work.",
    "rustdoc": """/// Do the work.
///
/// # Errors
///
/// If Error happens.
///
/// # Panics
///
/// If panic happens.""",
    "doxygen": """/**
 * @brief Do the work.
 *
 * @param size The size.
 * @param factor The factor.
 * @return The result.
 * @throws std::range_error If std::range_error happens.
 */""",
    "xmldoc": """/// <summary>
/// Do the work.
/// </summary>
/// <param name="size">The size.</param>
/// <param name="factor">The factor.</param>
/// <returns>The result.</returns>
/// <exception cref="ArgumentException">If ArgumentException happens.</exception>""",
    "phpdoc": """/**
 * Do the work.
 *
 * @param int $size The size.
 * @param mixed $factor The factor.
 * @return int|float The result.
 * @throws RangeException If RangeException happens.
 */""",
    "yard": """# Do the work.
#
# @param size The size.
# @param factor The factor.
# @return The result.
# @raise [RangeError] If RangeError happens.""",
    "sql": "-- Do the work.",
}
DOC = '"""Do the work."""'


@pytest.mark.parametrize("style", comments.STYLE_NAMES)
def test_each_style(style):
    source = sample(style)
    declaration = find(source, "scale")
    sentences = sentences_for(comments.written_slots(declaration, style))
    draft = comments.draft(source, declaration, sentences, Layout(style))
    assert draft.comment == LOOKS[style]
    assert draft.edit == comments.insert(source, declaration, sentences, Layout(style))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("def f(): g(); h()\n", f"def f():\n    {DOC}\n    g(); h()\n"),
        ("def f(): \\\n  g()\n", f"def f():\n    {DOC}\n    g()\n"),
        ("def f():  # a: b\n  g()", f"def f():  # a: b\n  {DOC}\n  g()"),
        ("def f():\n    # why\n    g()\n", f"def f():\n    {DOC}\n    # why\n    g()\n"),
        (
            "def f():\n  # type: () -> None\n  g()",
            f"def f():\n  # type: () -> None\n  {DOC}\n  g()",
        ),
        ("def f():", f"def f():\n    {DOC}"),
        ("def f():\n\nx = 1\n", f"def f():\n    {DOC}\n\nx = 1\n"),
        ("x = 1\r\ndef f(): g()", f"x = 1\r\ndef f():\r\n    {DOC}\r\n    g()"),
        ("def f():\r  g()\r", f"def f():\r  {DOC}\r  g()\r"),
        ("if x:\n\tdef f(): g()\n", f"if x:\n\tdef f():\n\t\t{DOC}\n\t\tg()\n"),
        (
            "class A(B[1:], k='):'):\n    pass\n",
            f"class A(B[1:], k='):'):\n    {DOC}\n\n    pass\n",
        ),
    ],
)
def test_docstring_placement(before, after):
    assert written(before, "google") == after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("x();  function f() {}", "x();\n/**\n * Do the work.\n */\nfunction f() {}"),
        (
            "class A { f() {} }\n",
            "class A {\n    /**\n     * Do the work.\n     */\n    f() {} }\n",
        ),
        (
            "{\r\n\tfunction f() {}\r\n}",
            "{\r\n\t/**\r\n\t * Do the work.\r\n\t */\r\n\tfunction f() {}\r\n}",
        ),
    ],
)
def test_placement_above(before, after):
    assert written(before, "jsdoc") == after


def test_types_on_request():
    text = written("def f(n: 'Size') -> Iterator[list[int]]:\n    yield n\n", "google", types=True)
    assert "n (Size): The n." in text
    assert "list[int]: Each item." in text


def test_lines_keep_to_the_width():
    source = sample("javadoc")
    declaration = find(source, "scale")
    sentences = dict.fromkeys(declaration.slots, "Word " * 30 + "end.")
    edit = comments.insert(source, declaration, sentences, Layout("javadoc", width=60))
    assert 55 < max(map(len, edit.text.splitlines())) <= 60


def test_a_colon_in_a_result_is_not_taken_for_a_type():
    source = source_of("def f() -> dict:\n    return {}\n", "google")
    sentences = {SUMMARY: "Map.", RETURNS: "Sizes: one a name."}
    after = applied(source, comments.insert(source, find(source), sentences, Layout("google")))
    assert comments.read(after, find(after)) == sentences


@pytest.mark.parametrize(
    ("declined", "parts"),
    [
        (Slot(Part.RAISES, "ValueError"), {Part.SUMMARY, Part.PARAM, Part.RETURNS}),
        (Slot(Part.PARAM, "size"), {Part.SUMMARY}),
        (RETURNS, {Part.SUMMARY}),
    ],
)
def test_a_file_gets_the_fullest_comment_that_is_not_stale(declined, parts):
    source = sample("google")
    declaration = find(source, "scale")
    sentences = sentences_for(declaration.slots) | {declined: ""}
    after = applied(source, comments.insert(source, declaration, sentences, Layout("google")))
    assert {slot.part for slot in comments.read(after, find(after, "scale"))} == parts


def test_a_ruby_comment_is_never_a_magic_comment():
    source = source_of("def f\nend\n", "yard")
    edit = comments.insert(source, find(source), {SUMMARY: "Sets encoding: none."}, Layout("yard"))
    assert "coding:" not in edit.text


def test_javadoc_describes_type_parameters_from_the_signature():
    text = written("interface I {\n  <K, V> V get(K key);\n}\n", "javadoc")
    assert "@param <K> The type of {@code key}.\n   * @param <V> The type of the result." in text


def test_a_destructured_parameter_keeps_its_position():
    text = written("function f({ x, y = [1, 2] }, pen) {}", "jsdoc")
    assert "options - An object with `x` and `y`.\n * @param {*} pen - The pen." in text


@pytest.mark.parametrize(
    ("style", "before", "after"),
    [
        ("yard", "# frozen_string_literal: true\ndef f\nend", "true\n\n# Do the work.\n"),
        ("go", "package p\n\n//go:noinline\nfunc F() {}", "work.\n//\n//go:noinline\n"),
    ],
)
def test_a_comment_keeps_apart_from_directives(style, before, after):
    assert after in written(before, style)
