"""Run `write`, `write --update` and both again over copies of real packages, and judge the result.

Usage: real_packages.py SCRATCH PACKAGE... [--files 100] [--fixed]

Each language's own parser says whether the code is the same. It needs the programs that
.ci/tools/judges.sh installs, gcc, and for SQL `pip install pglast`.
"""

import json
import random
import re
import shutil
import subprocess
import sys
from argparse import ArgumentParser
from collections import Counter, defaultdict
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "support"))

from command_line import SCRIPT  # noqa: E402
from fingerprints import lexed_code, lost_words, python_code  # noqa: E402

from typegloss.grammars.languages import for_path  # noqa: E402

TYPEGLOSS = [str(Path(sys.executable).with_name("typegloss"))]
TYPESCRIPT = HERE.parents[1] / ".tools/eslint/node_modules/typescript"


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("packages", type=Path, nargs="+")
    parser.add_argument("--files", type=int, default=100, help="a seeded sample of each package")
    parser.add_argument("--fixed", action="store_true", help="fixed sentences, none declined")
    args = parser.parse_args()
    faults = 0
    for package in args.packages:
        before, after = (args.scratch / side / package.name for side in ("before", "after"))
        names = copy_sample(package, args.files, before, after)
        command = SCRIPT if args.fixed else TYPEGLOSS
        renamed = renamed_parameters(after)
        said = [write(command, after), write(command, after, "--update")]
        first = {name: (after / name).read_bytes() for name in names}
        write(command, after, "--update")
        changed = [name for name in names if first[name] != (before / name).read_bytes()]
        found = [
            f"{n}: a second run changed it" for n in names if (after / n).read_bytes() != first[n]
        ]
        found += judge(before, after, changed, renamed)
        print(f"{package.name}: {len(names)} files, {len(changed)} changed, {len(found)} faults")
        print(*(f"  {line}" for line in [*said[0], said[1][-1], *found]), sep="\n", flush=True)
        faults += len(found)
    return bool(faults)


def copy_sample(package, count, *copies):
    names = sorted(
        p.relative_to(package) for p in package.rglob("*") if for_path(p) and p.is_file()
    )
    names = sorted(random.Random(0).sample(names, min(count, len(names))))
    for copy in copies:
        shutil.rmtree(copy, ignore_errors=True)
        for name in names:
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(package / name, copy / name)
    return names


def write(command, folder, *options):
    arguments = [*command, "write", "--private", "--tests", *options, "."]
    done = subprocess.run(arguments, cwd=folder, capture_output=True, text=True)
    assert done.returncode in (0, 2), done.stderr
    return done.stderr.splitlines()


def renamed_parameters(folder):
    """Count each file's names whose text moves to another name: the only words that may go."""
    command = [*TYPEGLOSS, "check", "--json", "--private", "--tests", "."]
    report = json.loads(subprocess.run(command, cwd=folder, capture_output=True).stdout)
    names = defaultdict(Counter)
    for finding in report["findings"]:
        if finding["code"] == "renamed-param":
            names[Path(finding["path"])].update(re.findall(r"^`\W*(\w+)", finding["message"]))
    return names


def judge(before, after, names, renamed):
    by_language = defaultdict(list)
    for name in names:
        by_language[for_path(name).name].append(name)
        old, new = text_of(before / name), text_of(after / name)
        if lost := lost_words(old, new) - renamed[name]:
            yield f"{name}: lost the words {dict(lost)}"
        if name.suffix != ".py" and (split := code_lines(old) - code_lines(new)):
            yield f"{name}: split the line {split.pop()!r}"
    for language, group in by_language.items():
        codes = PARSERS[language]([side / name for name in group for side in (before, after)])
        for name, old, new in zip(group, codes[::2], codes[1::2], strict=True):
            if not old:
                yield f"{name}: its own parser cannot read the original"
            elif old != new:
                yield f"{name}: the code changed"


def code_lines(text):
    lines = (line.strip() for line in text.splitlines())
    return {line for line in lines if not line.startswith(("/*", "*", "//", "#", "--"))}


def text_of(path):
    return path.read_bytes().decode(errors="replace")


def script(*command):
    """A parser that is given the paths, and prints a line of JSON for each."""

    def parse(paths):
        done = subprocess.run([*command, *paths], stdout=subprocess.PIPE, check=True)
        return [json.loads(line) for line in done.stdout.splitlines()]

    return parse


def each(parse):
    return lambda paths: [parse(path) for path in paths]


def preprocessed(language):
    """GCC's text without comments, and each line that continues a macro."""

    def parse(path):
        command = ["gcc", "-x", language, "-fpreprocessed", "-dD", "-E", "-P", path]
        code = subprocess.run(command, capture_output=True).stdout
        return code.split(), re.findall(rb"(?<=\\\n).*", path.read_bytes().replace(b"\r", b""))

    return each(parse)


def accepted(*command):
    """Whether a parser that prints no syntax tree takes the file, and its tokens by Pygments."""

    def parse(path):
        status = subprocess.run([*command, path], capture_output=True).returncode
        return status, lexed_code(path.name, text_of(path))

    return each(parse)


def postgres_tokens(path):
    from pglast.parser import scan

    text = text_of(path)
    return [text[t.start : t.end + 1] for t in scan(text) if not t.name.endswith("COMMENT")]


TYPESCRIPT_PARSER = script("node", HERE / "parsers/code.cjs", TYPESCRIPT)
PARSERS = {
    "python": each(lambda path: python_code(path.read_bytes())),
    "javascript": TYPESCRIPT_PARSER,
    "typescript": TYPESCRIPT_PARSER,
    "tsx": TYPESCRIPT_PARSER,
    "java": script("java", HERE / "parsers/Code.java"),
    "go": script("go", "run", HERE / "parsers/code.go", "--"),
    "php": script("php", HERE / "parsers/code.php"),
    "ruby": script("ruby", HERE / "parsers/code.rb"),
    "rust": accepted("env", "RUSTC_BOOTSTRAP=1", "rustc", "--edition=2021", "-Zunpretty=normal"),
    "csharp": accepted("mcs", "--parse"),
    "c": preprocessed("c"),
    "cpp": preprocessed("c++"),
    "sql": each(postgres_tokens),
}

if __name__ == "__main__":
    sys.exit(main())
