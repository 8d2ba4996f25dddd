import pytest
from declaring import read, slice_of

DOCS = [
    ("python", "def f():\n  # note\n  r'Doc.'\n", "r'Doc.'"),
    ("python", "def f():\n  f'{a}'\n", None),
    ("python", "def f():\n  b'a'\n", None),
    ("javascript", "/** Doc. */\n\n// note\nexport const f = () => 1", "/** Doc. */"),
    ("javascript", "// note\nfunction f() {}", None),
    ("javascript", "a() /** of a */\nfunction f() {}", None),
    ("javascript", "/** @typedef {B} A */\nfunction f() {}", None),
    ("javascript", "/**\n * Copyright 2020 A\n */\nfunction f() {}", None),
    ("javascript", "/** Reads an `@import`. */\nfunction f() {}", "/** Reads an `@import`. */"),
    ("typescript", "class A {\n /** Doc. */\n @b\n f() {}\n}", "/** Doc. */"),
    ("typescript", "class A {\n @b\n /** Doc. */\n f() {}\n}", "/** Doc. */"),
    ("java", "class A {\n @B /** Doc. */ public void f() {}\n}", "/** Doc. */"),
    ("go", "package p\n\n// One.\n// Two.\n//go:noinline\nfunc F() {}", "// One.\n// Two."),
    ("go", "package p\n\n//nolint:all\nfunc F() {}", None),
    ("go", "package p\n\n// Section.\n\nfunc F() {}", None),
    ("go", "package p\nvar a = 1 // of a\nfunc F() {}", None),
    ("go", "package p\r\n// Doc.\r\nfunc F() {}", "// Doc."),
    ("rust", "//! Module.\nfn f() {}", None),
    ("rust", "#[a]\n/// One.\n/// Two.\n#[b]\nfn f() {}", "/// One.\n/// Two."),
    ("rust", '#[doc = "Doc."]\nfn f() {}', '#[doc = "Doc."]'),
    ("rust", "fn f() {\n    //! Doc.\n}", "//! Doc."),
    ("c", "/** @file a.c */\nint f(void);", None),
    ("c", "int a; ///< of a\nint f(void); ///< Doc.", "///< Doc."),
    ("c", "/*! Doc. */\ntypedef struct { int a; } B;", "/*! Doc. */"),
    ("cpp", "/// Doc.\ntemplate <class T> void f();", "/// Doc."),
    ("csharp", "class A {\n /// One.\n /// Two.\n [B]\n void F() {}\n}", "/// One.\n /// Two."),
    ("php", "<?php /** Doc. */\n#[A]\nfunction f() {}", "/** Doc. */"),
    ("php", "<?php\n/** A.\n * @license B */\nclass C {}", "/** A.\n * @license B */"),
    ("javascript", "/** @license B */\nfunction f() {}", None),
    ("ruby", "#!/usr/bin/ruby\n# frozen_string_literal: true\ndef f; end", None),
    ("ruby", "# encoding: utf-8\n# Doc.\ndef f; end", "# Doc."),
    ("ruby", "class A\n # Doc.\n sig { void }\n private def f; end\nend", "# Doc."),
    ("sql", "-- name: List :many\nSELECT 1;", None),
    ("sql", "SELECT 1; -- of one\n-- Doc.\nSELECT 2;", "-- Doc."),
]


@pytest.mark.parametrize(("language", "text", "expected"), DOCS)
def test_which_comment_is_the_doc(language, text, expected):
    source, found = read(language, text)
    assert slice_of(source, found.comment) == expected
    if found.comment and found.comment.start < found.span.end:
        assert source.declaration_at(found.comment.start) == found


@pytest.mark.parametrize(
    ("language", "before", "declaration"),
    [
        ("python", "a = 1\n", "@b\nasync def f(): pass"),
        ("javascript", "// note\n", "// eslint-disable-next-line\nexport const f = () => 1;"),
        ("go", "package p\n", "//go:noinline\nfunc F() {}"),
        ("rust", "#![a]\n", "#[b]\n#[c]\npub fn f() {}"),
        ("c", "int a;\n", "LIB_API struct b *\nf(int c)\n{}"),
        ("c", "int a;\n", "LIB_API const struct b *\nf(int c)\n{}"),
        ("cpp", "int a;\n", 'extern "C" int f();'),
    ],
)
def test_a_declaration_starts_with_all_that_belongs_to_it(language, before, declaration):
    source, found = read(language, before + declaration)
    assert slice_of(source, found.span) == declaration
    assert source.declaration_at(found.span.start) == found
