"""What holds for every style, whatever the sentences are."""

import ast
from collections import Counter
from itertools import cycle

import pytest
from commenting import LANGUAGE_OF, applied, documented, find, sample, source_of, updated
from hypothesis import given, settings
from hypothesis import strategies as st

from typegloss.grammars import comments
from typegloss.grammars.comments import Layout
from typegloss.grammars.declaration import SUMMARY, Part

quick = settings(max_examples=40, derandomize=True, deadline=None, database=None)
every_style = pytest.mark.parametrize("style", comments.STYLE_NAMES)
PYTHON = ["google", "numpy", "sphinx"]
WITH_PARAMS = [style for style in LANGUAGE_OF if style not in ("go", "rustdoc", "sql")]

HAZARDS = [
    '"""', "'''", "\\", "\\u002a\\u002f", "\\N{", "*/", "/*", "??/", "?>", "<", "&", "</param>",
    "@param x", "\\param x", "{@code", "}", ":param x:", "Args:", "Returns", "-------", "::", "#",
    "# Errors", "```", "`", "- x:", "Fields:", "=end", "coding: x", "\n", "\r", "\u2028", "\0", " ",
]  # fmt: skip
any_text = st.lists(st.sampled_from(HAZARDS) | st.text(max_size=4), max_size=12).map("".join)
WORDS = [
    "size",
    "of",
    "the",
    "größe",
    "a<b",
    "&",
    "C:\\dir",
    "*/",
    '"""',
    "@user",
    "`x < y`",
    "50%",
]
prose = st.lists(st.sampled_from(WORDS), max_size=14).map(lambda w: " ".join(["The", *w, "end."]))
widths = st.integers(30, 100)


def filled(slots, texts):
    return dict(zip(slots, cycle(texts), strict=False))


def code_of(text):
    tree = ast.parse(text)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node) is not None:
            node.body = node.body[1:]
    return ast.dump(tree)


@every_style
@quick
@given(texts=st.lists(prose, min_size=1, max_size=4), width=widths)
def test_what_a_style_writes_is_read_back(style, texts, width):
    source = sample(style)
    declaration = find(source, "scale")
    sentences = filled(comments.written_slots(declaration, style), texts)
    sentences[SUMMARY] = f"scale {sentences[SUMMARY]}"
    after = applied(source, comments.insert(source, declaration, sentences, Layout(style, width)))
    assert comments.read(after, find(after, "scale")) == sentences


@every_style
@quick
@given(texts=st.lists(any_text, min_size=1, max_size=4), width=widths)
def test_no_text_changes_code_or_entries(style, texts, width):
    source = sample(style)
    declaration = find(source, "scale")
    slots = comments.written_slots(declaration, style)
    sentences = filled(slots, [f"{text}x{text}" for text in texts])
    after = applied(source, comments.insert(source, declaration, sentences, Layout(style, width)))
    assert not after.has_errors
    assert list(comments.read(after, find(after, "scale"))) == slots
    assert not comments.can_update(after, find(after, "scale"), drop=True)
    if style in PYTHON:
        assert code_of(after.text) == code_of(source.text)


@every_style
@quick
@given(texts=st.lists(prose | st.just(""), min_size=1, max_size=5), index=st.integers(0, 9))
def test_declined_slots_leave_no_gap_and_nothing_stale(style, texts, index):
    source = sample(style)
    index %= len(source.declarations())
    declaration = source.declarations()[index]
    sentences = filled(comments.written_slots(declaration, style), texts)
    edit = comments.insert(source, declaration, sentences, Layout(style))
    assert (edit is None) == (not sentences[SUMMARY])
    if edit:
        after = applied(source, edit)
        declaration = after.declarations()[index]
        assert all(line == line.rstrip() for line in after.text.split("\n"))
        assert comments.stale(after, declaration) == []
        assert comments.update(after, declaration, sentences, Layout(style)) is None


@every_style
@quick
@given(texts=st.lists(st.sampled_from(["", "The size of it, in many small words."]), min_size=1))
def test_stops_hold_the_sentences(style, texts):
    source = sample(style)
    declaration = find(source, "scale")
    slots = comments.written_slots(declaration, style)
    sentences = filled(slots, texts)
    draft = comments.draft(source, declaration, sentences, Layout(style, 40))
    for text, stops in [(draft.edit.text, draft.stops), (draft.comment, draft.comment_stops)]:
        assert [stop.slot for stop in stops] == slots
        for slot, start, end in stops:
            words = [word for word in text[start:end].lower().split() if word[0].isalpha()]
            assert words == sentences[slot].lower().split()
    assert source.keeps_code([draft.edit])


@pytest.mark.parametrize("style", WITH_PARAMS)
@quick
@given(
    old=st.lists(st.sampled_from("abcde"), min_size=1, unique=True),
    new=st.lists(st.sampled_from("abcde"), min_size=1, unique=True),
    text=any_text,
    drop=st.booleans(),
)
def test_a_second_update_changes_nothing(style, old, new, text, drop):
    around, each = {
        "python": ("def f({}):\n    pass\n", "{}"),
        "javascript": ("function f({}) {{}}\n", "{}"),
        "typescript": ("function f({}) {{}}\n", "{}: number"),
        "php": ("<?php\nfunction f({}) {{}}\n", "${}"),
        "ruby": ("def f({})\nend\n", "{}"),
        "cpp": ("void f({});\n", "int {}"),
    }.get(LANGUAGE_OF[style], ("interface I {{\n  void f({});\n}}\n", "int {}"))
    before, after = (", ".join(map(each.format, names)) for names in (old, new))
    first = documented(source_of(around.format(before), style), Layout(style))
    changed = first.changed(first.text.replace(f"f({before})", f"f({after})"))

    def update(source):
        return updated(source, drop=drop, write=lambda slots: dict.fromkeys(slots, f"x{text}"))

    once = update(changed)
    assert update(once).text == once.text
    names = [slot.name for slot in comments.read(once, find(once)) if slot.part is Part.PARAM]
    assert [name for name in names if name in new] == new
    if drop:
        assert names == new
    else:
        assert not Counter(comments.read(changed, find(changed)).values()) - Counter(
            comments.read(once, find(once)).values()
        )


@quick
@given(
    styles=st.permutations(PYTHON),
    texts=st.lists(prose, min_size=1, max_size=4),
    types=st.booleans(),
    width=widths,
)
def test_conversion_keeps_every_sentence(styles, texts, types, width):
    layout = Layout(styles[0], types=types)
    source = documented(sample(styles[0]), layout, lambda slots: filled(slots, texts))
    for name in ("scale", "steps", "Box"):
        sentences = comments.read(source, find(source, name))
        for style in [*styles[1:], styles[0]]:
            edit = comments.convert(source, find(source, name), Layout(style, width))
            source = applied(source, edit)
            assert comments.style_of(source, find(source, name)) == style
            assert comments.read(source, find(source, name)) == sentences
