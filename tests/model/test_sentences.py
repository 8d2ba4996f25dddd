import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

from typegloss.model.sentences import first_sentence, overlap, stands_alone, without_name, words


@pytest.mark.parametrize(
    ("prose", "sentence"),
    [
        ("Read a\n  file. Then close it.", "Read a file."),
        ("Read a file\n\nMore", "Read a file"),
        ("A codec, e.g. UTF-8. Optional.", "A codec, e.g. UTF-8."),
        ("Call os.path.join on 1.5 items.", "Call os.path.join on 1.5 items."),
        ("", ""),
    ],
)
def test_first_sentence(prose, sentence):
    assert first_sentence(prose) == sentence


def test_go_summaries_lose_their_name():
    assert without_name("Close closes it.", "Close") == "closes it."
    assert without_name("A Reader reads.", "Reader") == "reads."
    assert without_name("Closer is a type.", "Close") == ""


@pytest.mark.parametrize(
    "sentence",
    ["See `open`.", "Fixes ABC-123.", "TODO: explain", "One of:", "Added in 3.2.", "Alias for x."],
)
def test_sentences_that_point_elsewhere(sentence):
    assert not stands_alone(sentence)


@pytest.mark.parametrize("sentence", ["Hash it with SHA-256.", "Check to see if it is open."])
def test_sentences_that_stand_alone(sentence):
    assert stands_alone(sentence)


def test_words_split_identifiers():
    assert words("Parse `HTTPHeader_v2`.") == ["parse", "http", "header", "v", "2"]


SENTENCES = st.lists(st.sampled_from("abcd"), max_size=12)


@settings(derandomize=True, deadline=None)
@given(SENTENCES, SENTENCES)
def test_overlap_is_rouge_l(first, second):
    expected = RougeScorer(["rougeL"]).score(" ".join(first), " ".join(second))["rougeL"].fmeasure
    assert overlap(first, second) == pytest.approx(expected)
