import pytest

from typegloss.grammars.declaration import RETURNS, SUMMARY, Part, Slot
from typegloss.grammars.languages import named
from typegloss.grammars.source import Source
from typegloss.train.corpus.markup import plain
from typegloss.train.corpus.targets import targets_of

PATH = Slot(Part.PARAM, "path")
NAMES = {"read", "path", "Reader", "open"}


def targets(docstring):
    source = Source(
        f'def read(path):\n    """{docstring}\n    """\n    return Reader(open(path))\n',
        named("python"),
    )
    return targets_of(source, source.declarations()[0], NAMES)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Wrap a :class:`~io.Reader`.", "Wrap a `Reader`."),
        ("Use :meth:`the opener <io.open>` on ``path``.", "Use the opener on `path`."),
        ("An L{io.Reader} or C{None}.", "An `Reader` or `None`."),
        ("Calls {@link Files#open(Path)} with {@code null}.", "Calls `open` with `null`."),
        ("A {@link Reader buffered reader}.<p>More.", "A buffered reader."),
        ('Opens <paramref name="path"/>, <b>once</b>.', "Opens `path`, once."),
        ("Opens +path+ as a {IO::Reader}.", "Opens `path` as a `Reader`."),
        ("Opens \\p path with [`Reader`].", "Opens `path` with `Reader`."),
        ("Is **never** a * b * c.", "Is never a * b * c."),
    ],
)
def test_markup_becomes_backticks(before, after):
    assert plain(before) == after


def test_each_slot_gets_its_first_sentence():
    docstring = """Open a file for reading. Slowly.

    :param path: Where the file lies. Must exist.
    :param mode: A parameter that is gone.
    :returns: A :class:`io.Reader` at the start."""
    assert targets(docstring) == {
        SUMMARY: "Open a file for reading.",
        PATH: "Where the file lies.",
        RETURNS: "A `Reader` at the start.",
    }


@pytest.mark.parametrize(
    "written",
    [
        "(optional), the file",
        "(str) the file",
        "Optional. the file",
        "`Path` -- the file",
        "the file (required)",
    ],
)
def test_labels_and_types_are_cut_off(written):
    assert targets(f"Open a file.\n\n    :param path: {written}")[PATH] == "the file"


@pytest.mark.parametrize(
    "summary",
    [
        "Open it.",
        "Open " + "a very " * 14 + "long file.",
        "Öffne die Datei zum Lesen.",
        "See `open` for what this does.",
        "Open a file, as https://example.com says.",
        "Open a file, since version 2.1.",
        "Open a file the way RFC 959 says.",
        "TODO open the file.",
        "Deprecated way to open a file.",
        "Kept for backwards compatibility.",
        "Open a file through `FilePool`.",
        "Open a file with retry_count attempts.",
        "read(path) -> a new Reader",
        "Open a file, such as",
        "Open a file with {'mode': 1}.",
    ],
)
def test_sentences_that_the_code_cannot_explain_are_dropped(summary):
    assert targets(summary) == {}


@pytest.mark.parametrize("result", ["`Reader`", "bool", "None.", "io.Reader"])
def test_a_bare_type_describes_nothing(result):
    assert RETURNS not in targets(f"Open a file.\n\n    :returns: {result}")
