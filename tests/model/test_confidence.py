import math
import re
from dataclasses import replace
from threading import Event

import pytest
from briefs import brief

from typegloss.grammars.declaration import SUMMARY, Part, Slot
from typegloss.model.brief import Example, Piece, Sentence
from typegloss.model.calibration import Calibration
from typegloss.model.confidence import candidates, trusted, truth_weights
from typegloss.model.english import with_right_articles
from typegloss.model.evidence import evidence
from typegloss.model.wordings import Wording, wordings

CODE = "def read_file(path):\n    with open(path) as file:\n        return file.read()\n"
PATH = Slot(Part.PARAM, "path")
EVEN = Calibration(dict.fromkeys(Part, (-0.5, 0, 0, 0, 0, 0)), dict.fromkeys(Part, 0.6))


def sentence(text):
    """The writer doubts each word that ends in "?"."""
    return Sentence(
        [
            Piece(word.rstrip("?"), -4 if "?" in word else -0.1, math.log(0.5))
            for word in re.findall(r" ?\S+", text)
        ]
    )


class Recorder:
    def __init__(self, name, text):
        self.name, self.text, self.asked = name, text, []

    def write(self, briefs, stop):
        self.asked += [slot for each in briefs for slot in each.slots]
        return [dict.fromkeys(each.slots, sentence(self.text)) for each in briefs]


def said(writer, text, slot, code=CODE):
    [found] = candidates(Recorder(writer, text), EVEN, [brief(code)], Event())
    return next(found[slot], "")


def test_a_close_example_is_reused_and_a_far_one_is_not():
    examples = {PATH: [Example("close", "f", 0.7)], SUMMARY: [Example("far", "f", 0.4)]}
    writer = Recorder("tree", "Read the file")
    [found] = candidates(writer, EVEN, [replace(brief(CODE), examples=examples)], Event())
    assert (next(found[PATH]), next(found[SUMMARY])) == ("close", "Read the file")
    assert PATH not in writer.asked


@pytest.mark.parametrize("writer", ["tree", "tuned"])
def test_as_much_is_said_as_is_sure(writer):
    assert said(writer, "The path of the file", PATH) == "The path of the file"
    assert said(writer, "The file path for remote? backup? servers?", PATH) == "The file path"
    assert said(writer, "A remote? backup? server?", PATH) == "The path"
    assert said(writer, "Start? a remote? backup? server?", SUMMARY, "def zq(): pass") == ""


@pytest.mark.parametrize(
    ("signature", "name", "text", "expected"),
    [
        ("f(buf)", "buf", "The buffer to fill", ["The buffer to fill", "The buffer"]),
        ("f(size)", "size", "The number of the size", ["The number of the size", "The size"]),
        ("f(baseURLCount)", "baseURLCount", "", ["The base URL count"]),
        ("f(skip_blanks=False)", "skip_blanks", "", ["Whether to skip blanks"]),
        ("f(verbose=False)", "verbose", "", []),
        ("f(src_ctx)", "src_ctx", "", []),
        ("f(**options)", "options", "", []),
        ("parse_header()", "", "", ["parse the header"]),
        ("sort_by_size()", "", "", ["sort by size"]),
        ("header_size()", "", "", []),
        ("f(a)", "", "Sum a b (or c)", ["Sum a b (or c)"]),
    ],
)
def test_the_wordings_of_a_sentence(signature, name, text, expected):
    slot = Slot(Part.PARAM, name) if name else SUMMARY
    found = wordings(sentence(text), brief(f"def {signature}: pass"), slot)
    assert [wording.text for wording in found] == expected


@pytest.mark.parametrize("writer", ["tree", "tuned"])
def test_each_part_has_a_weight_for_all_evidence(writer):
    whole = sentence("The path")
    names = evidence(Wording(whole.text, whole), whole, 0.5, brief(CODE), PATH).keys()
    assert all(truth_weights(writer)[part].keys() == names for part in Part)


def test_the_writers_states_can_overrule_the_evidence():
    probe = truth_weights("tuned")["probe"][2:]
    assert len(probe) == 2 * 960  # the base's width, for the mean and for the last state

    def with_states(sign):
        state = [
            sign * (mean + last) / 100 for mean, last in zip(probe[:960], probe[960:], strict=True)
        ]
        pieces = [piece._replace(state=state) for piece in sentence("The path of the file").pieces]
        return next(trusted("tuned", EVEN, Sentence(pieces), brief(CODE), PATH))

    assert (with_states(1), with_states(-1)) == ("The path of the file", "The path")


@pytest.mark.parametrize(
    ("written", "right"),
    [
        ("a iterable or an list", "an iterable or a list"),
        ("A object for an user", "An object for a user"),
        ("copy a into an html page", "copy a into an html page"),
    ],
)
def test_articles_follow_the_next_word(written, right):
    assert with_right_articles(written.split()) == right.split()
