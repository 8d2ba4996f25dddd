"""Each convention's own tool accepts what is written, and objects to a broken comment."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from commenting import documented, sample, sentences_for

from typegloss.grammars.comments import Layout
from typegloss.grammars.declaration import SUMMARY

AWKWARD = (
    r"Such as `a < b && *p`, <T> & [x], */ or /* in C:\users\u002a, @home {x} #1 ::y 5% "
    "at https://example.org/a, and then enough words to need another line."
)
PHPDOC_PARSER = Path("/usr/share/php/PHPStan/PhpDocParser/autoload.php")
ESLINT = """
import jsdoc from "eslint-plugin-jsdoc";
import tsdoc from "eslint-plugin-tsdoc";
import parser from "@typescript-eslint/parser";

export default [
  { files: ["*.js"], ...jsdoc.configs["flat/recommended-error"] },
  // Untyped JavaScript has no better type to state than `*`.
  { files: ["*.js"], rules: { "jsdoc/reject-any-type": "off" } },
  {
    files: ["*.ts"],
    languageOptions: { parser },
    plugins: { jsdoc, tsdoc },
    rules: {
      "tsdoc/syntax": "error",
      "jsdoc/check-param-names": "error",
      "jsdoc/require-param": "error",
      "jsdoc/require-param-description": "error",
      "jsdoc/require-returns": "error",
      "jsdoc/no-types": "error",
    },
  },
];
"""
PHP = r"""<?php
require $argv[1];
use PHPStan\PhpDocParser\{Ast\PhpDoc\InvalidTagValueNode, Lexer\Lexer, Parser};

$constants = new Parser\ConstExprParser();
$parser = new Parser\PhpDocParser(new Parser\TypeParser($constants), $constants);
foreach (token_get_all(file_get_contents('sample.php'), TOKEN_PARSE) as $token) {
    if ($token[0] !== T_DOC_COMMENT) continue;
    $doc = $parser->parse(new Parser\TokenIterator((new Lexer())->tokenize($token[1])));
    foreach ($doc->getTags() as $tag) {
        if ($tag->value instanceof InvalidTagValueNode) echo $tag, "\n";
    }
}
"""
DOXYFILE = "QUIET=YES\nGENERATE_LATEX=NO\nHAVE_DOT=NO\nWARN_NO_PARAMDOC=YES\n"


def complaints(folder, program, *arguments):
    """Run a judge; return what it said, and nothing if it said nothing and succeeded."""
    path = shutil.which(program) or shutil.which(program, path=Path(sys.executable).parent)
    if path is None:
        pytest.skip(f"{program} is not installed")
    done = subprocess.run([path, *arguments], cwd=folder, capture_output=True, text=True)
    return done.stdout + done.stderr + (f"exit {done.returncode}" if done.returncode else "")


def python(folder, style):
    convention = f"lint.pydocstyle.convention='{style.replace('sphinx', 'pep257')}'"
    ruff = ["check", "-q", "--isolated", "--no-cache", "--select=D,E501,W", "--config", convention]
    # The types are in the signatures; a NumPy result states its own.
    types = ["--arg-type-hints-in-docstring=False", f"--check-return-types={style == 'numpy'}"]
    pydoclint = ["-q", f"--style={style}", *types, f"--check-yield-types={style == 'numpy'}"]
    return (
        complaints(folder, "ruff", *ruff, "sample.py")
        + complaints(folder, "ruff", "format", "-q", "--isolated", "--no-cache", "--diff")
        + complaints(folder, "pydoclint", *pydoclint, "sample.py")
    )


def eslint(folder, style):
    if program := shutil.which("eslint"):
        modules = next(p for p in Path(program).resolve().parents if p.name == "node_modules")
        if not (folder / "node_modules").exists():
            (folder / "node_modules").symlink_to(modules)
    (folder / "eslint.config.mjs").write_text(ESLINT)
    return complaints(folder, "eslint", "sample.js" if style == "jsdoc" else "sample.ts")


def javadoc(folder, _):
    said = complaints(folder, "javadoc", "-quiet", "-Xdoclint:all", "-d", "out", "Sample.java")
    return "".join(
        line for line in said.splitlines(True) if not line.startswith(("Loading", "Con"))
    )


def gofmt(folder, _):
    return complaints(folder, "gofmt", "-d", "sample.go")


def rustdoc(folder, _):
    return complaints(folder, "rustdoc", "-D", "warnings", "-D", "missing_docs", "sample.rs")


def doxygen(folder, _):
    (folder / "Doxyfile").write_text(DOXYFILE)
    return complaints(folder, "doxygen")


def mcs(folder, _):
    return complaints(folder, "mcs", "-target:library", "-doc:out.xml", "-warn:4", "sample.cs")


def phpdoc(folder, _):
    if not PHPDOC_PARSER.exists():
        pytest.skip("PHPStan's PHPDoc parser is not installed")
    (folder / "judge.php").write_text(PHP)
    return complaints(folder, "php", "judge.php", str(PHPDOC_PARSER))


def yard(folder, _):
    return complaints(
        folder, "yard", "doc", "--no-stats", "--no-progress", "--no-save", "sample.rb"
    )


def sqlite(folder, _):
    return complaints(folder, "sqlite3", ":memory:", ".read sample.sql")


# The file, the judge, and a change to a comment that the judge must notice.
JUDGES = {
    "google": ("sample.py", python, "size: The", "sise: The"),
    "numpy": ("sample.py", python, "    size\n", "    sise\n"),
    "sphinx": ("sample.py", python, ":param size:", ":param sise:"),
    "jsdoc": ("sample.js", eslint, "} size", "} sise"),
    "tsdoc": ("sample.ts", eslint, "size -", "size"),
    "javadoc": ("Sample.java", javadoc, "&lt;T", "<T"),
    "go": ("sample.go", gofmt, "//   - Width", "// - Width"),
    "rustdoc": ("sample.rs", rustdoc, "\\[x\\]", "[x]"),
    "doxygen": ("sample.hpp", doxygen, "\\@home", "@home"),
    "xmldoc": ("sample.cs", mcs, "&lt;T", "<T"),
    "phpdoc": ("sample.php", phpdoc, "int $size The", "int The"),
    "yard": ("sample.rb", yard, "@param size", "@param sise"),
    "sql": ("sample.sql", sqlite, "-- Do", "Do"),
}


@pytest.mark.parametrize("style", JUDGES)
def test_the_judge_accepts_what_is_written(style, tmp_path):
    def awkward(slots):
        plain = sentences_for(slots)
        whole = style not in ("google", "numpy", "sphinx")  # their summaries are of one line
        return {s: f"{plain[s]} {AWKWARD}" if whole or s != SUMMARY else plain[s] for s in slots}

    name, judge, right, wrong = JUDGES[style]
    text = documented(sample(style), Layout(style), awkward).text
    (tmp_path / name).write_text(text)
    assert judge(tmp_path, style) == ""
    (tmp_path / name).write_text(text.replace(right, wrong))
    assert judge(tmp_path, style) != ""
