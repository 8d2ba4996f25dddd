import pytest
from declaring import declared

RESULTS = [
    ("python", "def ¦f():\n return  # nothing\n g = lambda: (yield 1)", ""),
    ("python", "def ¦f() -> typing.NoReturn: ...", ""),
    ("python", "def ¦f() -> Iterator[int]: ...", "returns"),
    ("python", "def ¦f() -> Iterator[int]:\n yield 1", "yields"),
    ("python", "def ¦f():\n yield\n return 1", "returns yields"),
    ("javascript", "const ¦f = a => b => { return b }", "returns"),
    ("javascript", "const ¦f = a => { a(() => 1); return undefined }", ""),
    ("typescript", "function ¦f(a): asserts a is B {}", ""),
    ("typescript", "function ¦f(): Promise<void[]> {}", "returns"),
    ("go", "package p\nfunc ¦F() (err error) { return }", "returns"),
    ("rust", "fn ¦f() -> () {}", ""),
    ("c", "static _Noreturn void ¦f(void);", ""),
    ("c", "void (*¦f(void))(int);", "returns"),
    ("cpp", "auto ¦f() { g([] { return 1; }); }", ""),
    ("cpp", "auto ¦f() { return 1; }", "returns"),
    ("csharp", "class A { ValueTask ¦F() => G(); }", ""),
    ("csharp", "class A { IEnumerable<int> ¦F() { yield return 1; } }", "yields"),
    ("php", "<?php function ¦f(): Generator { yield 1; }", "yields"),
    ("ruby", "def ¦f(a)\n puts a\nend", ""),
    ("ruby", "def ¦f=(a)\n @f = a\nend", ""),
    ("ruby", "def ¦f(a) = a.each { yield }", "returns yields"),
    ("sql", "CREATE FUNCTION ¦f() RETURNS void AS $$ BEGIN NULL; END $$ LANGUAGE plpgsql;", ""),
]


@pytest.mark.parametrize(("language", "text", "expected"), RESULTS)
def test_results(language, text, expected):
    found = declared(language, text)
    assert " ".join(part for part in ("returns", "yields") if getattr(found, part)) == expected


PYTHON = [
    ("raise HttpError.from_reply(a)", "HttpError"),
    ("raise self.build_error(a)", ""),
    ("raise a", ""),
    ("raise socket.timeout", "socket.timeout"),
    ("raise (KeyError(a) if a else OSError)", "KeyError OSError"),
    ("error = KeyError(a)\nraise error.with_traceback(a)", "KeyError"),
    ("try: a()\nexcept (KeyError, m.Late): raise", "KeyError m.Late"),
    ("try: a()\nexcept self.errors: raise", ""),
    ("try: raise KeyError\nexcept: raise", "KeyError"),
    ("try: raise KeyError\nexcept Exception: pass", ""),
    ("try: raise SystemExit\nexcept Exception: pass", "SystemExit"),
    ("try: raise FileNotFoundError\nexcept OSError: pass", ""),
    ("try: raise Mine\nexcept LookupError: pass", ""),
    ("try: raise Foreign\nexcept LookupError: pass", "Foreign"),
    ("try: a()\nexcept* KeyError: pass\nelse: raise KeyError", "KeyError"),
    ("try: a()\nexcept KeyError: raise OSError\nexcept OSError: pass", "OSError"),
    ("try:\n try: a()\n except KeyError: raise\nexcept KeyError: pass", ""),
    ("try: raise KeyError\nfinally: a()", "KeyError"),
    ("try: a()\nexcept OSError as error: last = error\nraise last", "OSError"),
    ("with suppress(KeyError):\n raise KeyError", ""),
]


@pytest.mark.parametrize(("body", "expected"), PYTHON)
def test_python_exceptions(body, expected):
    text = "class Mine(KeyError): pass\ndef ¦f(a):\n " + body.replace("\n", "\n ")
    assert " ".join(declared("python", text).raises) == expected


OTHERS = [
    ("javascript", "function ¦f() { try { throw new A() } catch { throw Error('b') } }", "Error"),
    ("javascript", "function ¦f() { try { throw new A() } catch (e) { throw e } }", "A"),
    ("javascript", "function ¦f() { throw fail(404); throw 'text' }", ""),
    ("java", "class A { void ¦f(BError b) throws C { throw b; } }", "C BError"),
    (
        "java",
        "class A { void ¦f() { try (a) { throw new EOFException(); } catch (IOException e) {} }}",
        "",
    ),
    ("java", "class A { void ¦f() { var e = new B(); throw e; } }", "B"),
    (
        "cpp",
        "void ¦f() { try { throw std::out_of_range(a); } catch (const std::logic_error&) {} }",
        "",
    ),
    ("cpp", "void ¦f() { try { throw my_error{}; } catch (...) { throw; } }", "my_error"),
    ("csharp", "class A { int ¦F() => a ?? throw new B(); }", "B"),
    ("csharp", "class A { void ¦F() { try { throw new B(); } catch (B) when (c) {} } }", "B"),
    ("csharp", "class A { void ¦F() { try { G(); } catch (B) { throw; } } }", "B"),
    (
        "csharp",
        "class A { void ¦F() { ArgumentNullException.ThrowIfNull(a); } }",
        "ArgumentNullException",
    ),
    ("php", "<?php function ¦f() { throw Refusal::because(); }", "Refusal"),
    ("php", "<?php function ¦f() { try { g(); } catch (A | \\B\\C $e) { throw $e; } }", "A \\B\\C"),
    ("ruby", "def ¦f\n raise 'no' if a\n fail M::Late, 'b'\nend", "RuntimeError M::Late"),
    ("ruby", "def ¦f\n a\nrescue IOError\n raise\nend", "IOError"),
    ("ruby", "def ¦f\n begin\n  raise KeyError\n rescue IndexError\n end\nend", ""),
    ("rust", "fn ¦f() -> io::Result<()> { a.unwrap() }", "Error panic"),
    ("rust", "fn ¦f() { debug_assert!(a); b(|| panic!()) }", ""),
]


@pytest.mark.parametrize(("language", "text", "expected"), OTHERS)
def test_exceptions(language, text, expected):
    assert " ".join(declared(language, text).raises) == expected
