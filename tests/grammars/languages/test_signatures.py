import pytest
from declaring import declared, read

from typegloss.grammars.declaration import Kind, Variable

PARAMS = [
    ("python", "def f(a, /, b: 'x, y' = (1, 2), *c: int, d, **e): pass", "a b *c d **e"),
    ("python", "class A:\n def f(this, a): pass", "a"),
    ("python", "class A:\n @staticmethod\n def f(self, a): pass", "self a"),
    ("python", "class A:\n def f(*args): pass", "*args"),
    ("python", "class A:\n def f(self):\n  def g(self): pass", "self"),
    ("python", "class A:\n def f(*, a): pass", "a"),
    ("typescript", "const f = ((a) => 1) as F", "a"),
    ("cpp", "struct A { char*** f(int a); };", "a"),
    ("javascript", "const f = async a => a", "a"),
    ("javascript", "function f(a = g(1, 2), {b}, [c], ...d) {}", "a ...d"),
    ("typescript", "function f(this: A, a?: (x: B) => C, ...b: D[]): void", "a ...b"),
    ("typescript", "class A { constructor(@In() private readonly a: B) {} }", "a"),
    ("tsx", "const Row = memo((props: P) => <b>{props.a}</b>)", "props"),
    ("java", "class A { void f(A this, @B final int a[], C... b) {} }", "a ...b"),
    ("java", "record A(int a, List<B> b) {}", "a b"),
    ("go", "package p\nfunc (r *R[T]) F(a, b int, c func(x int), d ...int) {}", "a b c ...d"),
    ("rust", "fn f(self: Box<Self>, mut a: u8, #[x] &b: &u8, (c, d): E, _: u8) {}", "a b"),
    ("c", "int f(void);", ""),
    ("c", "void (*f(int a, void (*b)(int x), int (*)(int y), char[N]))(int z);", "a b"),
    ("c", "int f(a, b) int a; char *b; {}", "a b"),
    ("cpp", "template <class... T> void f(A<B, C> a = {1, 2}, T&&... b);", "a ...b"),
    ("csharp", "class A { void F(this B a, out int @b, params C[] c) {} }", "a b ...c"),
    ("csharp", "record A(int B);", "B"),
    ("php", "<?php function f(#[A] ?B &$a = [1, 2], ...$b) {}", "a ...b"),
    ("ruby", "def f a, (b, c), d = 1, *e, g:, **h, &i\nend", "a d *e g **h &i"),
    ("sql", "CREATE FUNCTION f(IN a int, text) RETURNS int AS 'select 1' LANGUAGE sql;", "a"),
    ("sql", "CREATE PROCEDURE f @a INT, @b INT = 1\nAS\nBEGIN\n  SET NOCOUNT ON;\nEND\nGO", "a b"),
]


@pytest.mark.parametrize(("language", "text", "expected"), PARAMS)
def test_parameters(language, text, expected):
    assert " ".join(p.prefix + p.name for p in declared(language, text).params) == expected


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        (
            "python",
            "def f(a: list[\n  int] = None): pass",
            Variable("a", "list[ int]", "None", "", True),
        ),
        ("typescript", "function f(a?: B) {}", Variable("a", "B", optional=True)),
        ("java", "class A { void f(final B... a) {} }", Variable("a", "B", prefix="...")),
        ("c", "void f(const char *a);", Variable("a", "const char *")),
        ("csharp", "class A { void F(int a = 2) {} }", Variable("a", "int", "2", "", True)),
    ],
)
def test_types_and_defaults(language, text, expected):
    assert declared(language, text).params == (expected,)


def test_nameless_parameters_keep_their_positions():
    assert declared("javascript", "function f({a}, b, [c]) {}").unnamed == (0, 2)


NAMES = [
    ("python", "class A:\n def __init__(self): pass", "A", "__init__", Kind.CONSTRUCTOR),
    ("python", "class A:\n @functools.cached_property\n def b(s): pass", "A", "b", Kind.PROPERTY),
    ("javascript", "A.prototype.b = function () {}", "A", "b", Kind.METHOD),
    ("javascript", "module.exports = function b() {}", "", "b", Kind.FUNCTION),
    ("javascript", "class A { get b() { return 1 } }", "A", "b", Kind.PROPERTY),
    ("typescript", "function b(x: { c(): void }) {}", "", "b", Kind.FUNCTION),
    ("go", "package p\nfunc (a *A[K, V]) B() {}", "A", "B", Kind.METHOD),
    ("go", "package p\nvar B = func() {}", "", "B", Kind.FUNCTION),
    ("rust", "impl<'a, T> X for &'a m::A<T> { fn b() {} }", "A", "b", Kind.METHOD),
    ("c", "typedef struct { int a; } B;", "", "B", Kind.TYPE),
    ("c", "API int b(void);\nint (*c)(int);", "", "b", Kind.FUNCTION),
    ("cpp", "template <class T> A<T>::A() {}", "A", "A", Kind.CONSTRUCTOR),
    ("cpp", "struct A { operator bool() const; };", "A", "operator bool", Kind.METHOD),
    ("cpp", "class EXPORT A {\n Q_OBJECT\npublic:\n void b();\n};", "A", "b", Kind.METHOD),
    ("cpp", "void b() { A c(d); }\nTEST(e, f) {}", "", "b", Kind.FUNCTION),
    ("csharp", "class A { public int B => 1; }", "A", "B", Kind.PROPERTY),
    ("php", "<?php $b = fn() => 1;", "", "b", Kind.FUNCTION),
    ("ruby", "class A\n class << self\n  def b?; end\n end\nend", "A", "b?", Kind.METHOD),
    ("sql", "CREATE VIEW s.b AS SELECT 1;", "", "b", Kind.QUERY),
    ("sql", "WITH a AS (SELECT 1) SELECT :b FROM a;", "", "query", Kind.QUERY),
    (
        "sql",
        "CREATE PROCEDURE b()\nBEGIN\n DECLARE x INT;\n SELECT 1;\nEND;",
        "",
        "b",
        Kind.FUNCTION,
    ),
]


@pytest.mark.parametrize(("language", "text", "owner", "name", "kind"), NAMES)
def test_names(language, text, owner, name, kind):
    source, found = read(language, text)
    assert (found.owner, found.name, found.kind) == (owner, name, kind)
    assert source.understands(found)


TYPES = [
    (
        "python",
        "class ¦A(m.B[T], metaclass=M):\n a: int\n b = 1\n _c = 2\n def f(s): d = 1",
        "m.B",
        "a b",
    ),
    ("javascript", "class ¦A extends B { a = 1; #b; c = () => 1 }", "B", "a"),
    ("typescript", "interface ¦A extends B<C>, D { a: { b: 1 }; c(): void }", "B D", "a"),
    ("typescript", "class ¦A implements B { private a; b }", "B", "b"),
    ("java", "class ¦A extends B implements C { public int a, b; int c; }", "B C", "a b"),
    ("java", "enum ¦A { X, Y }", "", "X Y"),
    ("go", "package p\ntype ¦A struct { X, Y int; z int; B }", "", "X Y"),
    ("rust", "pub struct ¦A { pub a: u8, b: u8 }", "", "a"),
    ("cpp", "class ¦A : public n::B { int a; public: int b, *c; void f(); };", "n::B", "b c"),
    ("csharp", "class ¦A : B<int>, C { public int X, Y; int z; }", "B C", "X Y"),
    ("php", "<?php class ¦A extends B { public $a; private $b; }", "B", "a"),
    ("ruby", "class ¦A < M::B\n attr_reader :a, :b\nend", "M::B", "a b"),
    ("sql", "CREATE TABLE ¦a (b int, c text);", "", "b c"),
]


@pytest.mark.parametrize(("language", "text", "bases", "fields"), TYPES)
def test_types(language, text, bases, fields):
    found = declared(language, text)
    assert found.kind is Kind.TYPE
    assert (" ".join(found.bases), " ".join(f.name for f in found.fields)) == (bases, fields)


TRAITS = [
    ("python", "def _a(): pass", "private"),
    ("python", "class A:\n def __eq__(s, o): pass", ""),
    ("python", "class _A:\n def b(s): pass", "private"),
    ("python", "def test_a():\n def b(): pass", "local test"),
    ("python", "def testimony(): pass", ""),
    ("python", "@typing.overload\ndef a(): ...", "overload"),
    ("python", "class A:\n @override\n def b(s): pass", "override"),
    ("python", "@mark('@overload')\ndef a(): ...", ""),
    ("javascript", "run({ a() {} })", "private"),
    ("typescript", "export function ¦a(b: 1): void\nexport function a(b) {}", "overload"),
    ("java", "class A { @Test @Override private void b() {} }", "private test override"),
    ("go", "package p\nfunc (a hidden) B() {}", "private"),
    ("go", "package p\nfunc TestA(t *testing.T) {}", "test"),
    ("rust", "pub(crate) unsafe fn a() {}", "private unsafe"),
    ("rust", "impl B for A { fn c() {} }", "override"),
    ("rust", "pub trait A { fn b(); }", ""),
    ("rust", "#[cfg(test)]\nmod tests { pub fn a() {} }", "test"),
    ("c", "static int a(void) {}", "private"),
    (
        "cpp",
        "class A { public: static void b(); private: void c() override; };",
        "private override",
    ),
    ("cpp", "void A::b() {}", "override"),
    ("cpp", "namespace { void a() {} }", "private"),
    ("csharp", "class A { [Fact] void B() {} }", "private test"),
    ("csharp", "interface A { void B(); }", ""),
    ("php", "<?php class A { private function b() {} }", "private"),
    ("ruby", "class A\n private\n def b; end\nend", "private"),
    ("ruby", "class A\n def b; end\n private :b\nend", "private"),
    ("ruby", "class A\n private def b; end\n def c; end\nend", ""),
]


@pytest.mark.parametrize(("language", "text", "expected"), TRAITS)
def test_traits(language, text, expected):
    found = declared(language, text)
    traits = ["private", "local", "test", "overload", "override", "unsafe"]
    assert " ".join(trait for trait in traits if getattr(found, trait)) == expected


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("python", "def f(a):\n    ¦"),
        ("python", "def f(a):\n    ¦b = g(a,\n"),
        ("javascript", "function ¦f(a)\n"),
        ("typescript", "function ¦f(a: B) {\n"),
        ("java", "class A {\n  int ¦f(int a)\n}"),
        ("rust", "pub fn ¦f(a: u8) {\n    let b =\n"),
        ("php", "<?php\nfunction ¦f($a) {\n"),
        ("ruby", "def ¦f(a)\n"),
    ],
)
def test_half_typed_functions_have_their_parameters(language, text):
    source, found = read(language, text)
    assert [param.name for param in found.params] == ["a"]
    assert source.understands(found)


def test_a_broken_signature_is_not_understood():
    source, found = read("python", "x = 1\ndef f(a, $ b):\n    pass\n")
    assert not source.understands(found)
    assert source.error_line == 2
