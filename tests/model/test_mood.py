import pytest
from briefs import subject_of

from typegloss.grammars.declaration import RETURNS, SUMMARY
from typegloss.grammars.language import Mood
from typegloss.model.mood import finished

FUNCTION = subject_of("def Load(path): ...").declaration
TYPE = subject_of("class Pool: ...").declaration


@pytest.mark.parametrize(
    ("mood", "text", "expected"),
    [
        (Mood.IMPERATIVE, "returns the size", "Return the size."),
        (Mood.IMPERATIVE, "This method copies a file.", "Copy a file."),
        (
            Mood.IMPERATIVE,
            "Recursively creates and returns it",
            "Recursively create and return it.",
        ),
        (Mood.IMPERATIVE, "Lists of files", "Lists of files."),
        (Mood.IMPERATIVE, "file_name is read", "file_name is read."),
        (Mood.IMPERATIVE, "Is it open?", "Is it open?"),
        (Mood.THIRD_PERSON, "Apply the patch", "Applies the patch."),
        (Mood.THIRD_PERSON, "Flush or close it", "Flushes or closes it."),
        (Mood.THIRD_PERSON, "Gets the size", "Gets the size."),
        (Mood.THIRD_PERSON, "List of files", "List of files."),
        (Mood.NAME_FIRST, "Read the file", "Load reads the file."),
        (Mood.NAME_FIRST, "The file's text", "Load returns the file's text."),
    ],
)
def test_a_summary_takes_its_languages_mood(mood, text, expected):
    assert finished(text, SUMMARY, FUNCTION, mood) == expected


def test_a_type_is_described_by_a_noun():
    assert finished("cache for pages", SUMMARY, TYPE, Mood.THIRD_PERSON) == "Cache for pages."
    assert (
        finished("A set of workers", SUMMARY, TYPE, Mood.NAME_FIRST) == "Pool is a set of workers."
    )


def test_other_sentences_only_gain_a_capital_and_a_full_stop():
    assert finished("count or None", RETURNS, FUNCTION, Mood.NAME_FIRST) == "Count or None."
