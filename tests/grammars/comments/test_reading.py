"""Comments as projects really write them."""

import pytest
from commenting import find, source_of

from typegloss.grammars import comments

EXPECTED = {"summary": "Scale a `Box` up.", "size": "How big it is.", "returns": "The new one."}
PYTHON = 'def f(size):\n    """{}\n    """\n    return size\n'


def python(*lines):
    return PYTHON.format("\n    ".join(lines))


CASES = {
    "google with types": ("google", python(
        "Scale a :class:`~a.Box`", "up.", "", "More.", "", "Arguments:",
        "  size (Tuple[int, ...], optional):", "    How big", "    it is.", "Return:",
        "  list[Box] or None: The new one.",
    )),
    "google flush": ("google", python(
        "Scale a `Box` up.", "Args:", "size: How big it is.", "", "Returns: The new one.",
    )),
    "numpydoc": ("numpy", python(
        "", "Scale a ``Box`` up.", "", "Parameters", "----------", "size : int, default 1",
        "    How *big* it is.", "", "Some more.", "", "Returns", "-------", "box : Box",
        "    The new one.",
    )),
    "rest with types": ("sphinx", python(
        "Scale a :py:class:`Box` up.", "", "Like so::", "", "    :param other: Not this.", "",
        ":param dict[str, int] size: How big", "   it is.", ":returns: The new one.",
        ":rtype: :class:`Box`",
    )),
    "epydoc": ("sphinx", python(
        "Scale a L{Box} up.", "", "@type size: C{int}", "@param size: How I{big} it is.",
        "@return: The new one.",
    )),
    "jsdoc": ("jsdoc", """/**
 * Scale a {@link Box} **up**.
 * @example
 * f(1)
 * @param {{a: number}=} [size={a: [1]}] How big
 *   it is.
 * @param {number} size.a - Its width.
 * @return {Promise<Box>} - The new one.
 */
function f(size) { return size; }"""),
    "jsdoc on one line": ("jsdoc",
        "/** Scale a `Box` up. @param size How big it is. @returns The new one. */\n"
        "function f(size) { return size; }",
    ),
    "javadoc": ("javadoc", """class A {
  /**
   * Scale a {@code Box} <em>up</em>.
   * <p>More.
   * @param <T> any
   * @param size  How {@link Size#big() big} it&#32;is.
   * @return The new one.
   */
  <T> int f(int size) { return size; }
}"""),
    "doxygen slashes": ("doxygen", """/// \\brief Scale a \\c Box up.
/// \\param[in,out] size How \\b big it is.
///
/// More.
/// \\returns The new one.
int f(int size);"""),
    "doxygen qt": ("doxygen", """/*!
    Scale a @ref Box up.
    @param [in] size - How big it is.
    @return The new one.
*/
int f(int size);"""),
    "xml": ("xmldoc", """class A {
  /// <summary>Scale a <see cref="T:Box"/> up.<para>More.</para></summary>
  /// <param name='size'>
  ///   How big it is.
  /// </param><returns>The new one.</returns>
  int f(int size) { return size; }
}"""),
    "phpdoc": ("phpdoc", """<?php
/**
 * Scale a <code>Box</code> up.
 *
 * @param  array<string, int>|null  &$size  How big it is.
 * @return callable(int): Box The new one.
 */
function f(&$size) { return $size; }"""),
    "yard": ("yard", """# Scale a {Box} up.
# @param [Array<Integer>] size How big
#   it is.
# @option size [Integer] :a Its width.
# @return [Box] The new one.
def f(size) = size"""),
    "rdoc": ("yard", """##
# call-seq:
#   f(size) -> box
#
# Scale a +Box+ up.
#
# ==== Parameters
#
# * <tt>size</tt> - How big it is.
#
# @return The new one.
def f(size) = size"""),
    "rustdoc": ("rustdoc", """/// Scale a [`Box`](crate::Box) up.
///
/// ```
/// # Errors
/// ```
///
/// # Arguments
///
/// * `size` - How big
///   it is.
///
/// # Returns
/// The new one.
fn f(size: u8) -> u8 { size }"""),
}  # fmt: skip


@pytest.mark.parametrize("case", CASES)
def test_reading(case):
    style, text = CASES[case]
    source = source_of(text, style)
    declaration = find(source, "f")
    found = comments.read(source, declaration)
    assert {slot.name or slot.part: sentence for slot, sentence in found.items()} == EXPECTED
    assert comments.style_of(source, declaration) == style
    assert comments.stale(source, declaration) == []


def test_the_commonest_style_of_a_file():
    plain, google, sphinx = python("Go."), CASES["google flush"][1], CASES["epydoc"][1]
    assert comments.detect_style(source_of(plain, "google")) is None
    assert comments.detect_style(source_of(plain + google + sphinx * 2, "google")) == "sphinx"


def test_no_comment_reads_as_nothing():
    source = source_of("def f(): pass\n", "google")
    assert comments.read(source, find(source)) == {}
