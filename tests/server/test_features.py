"""The features as an editor calls them."""

from threading import Event

import pytest
from command_line import sentence
from mutations import AUTHOR

from typegloss.grammars.declaration import Edit
from typegloss.grammars.languages import named
from typegloss.grammars.source import Source
from typegloss.server import check, convert, generate, update, whole_file
from typegloss.server.verify import harmless
from typegloss.server.workspace import Workspace

BARE = "def f(vague):\n    pass\n"
SHORT = 'def f(a):\n    """Go."""\n'
CURRENT = 'def f(a):\n    """Go.\n\n    Args:\n        a: It.\n    """\n'
RENAMED = CURRENT.replace("f(a)", "f(b)")


def opened(text):
    document = Workspace().document(None, Source(text, named("python")))
    return document, document.source.declarations()[0]


def after(text, edit):
    return text[: edit.start] + edit.text + text[edit.end :]


@pytest.mark.parametrize(
    ("text", "generates", "updates", "styles"),
    [
        (BARE, True, False, []),
        (SHORT, False, False, []),
        (CURRENT, False, False, ["numpy", "sphinx"]),
        (RENAMED, False, True, ["numpy", "sphinx"]),
    ],
)
def test_what_is_offered(text, generates, updates, styles):
    assert generate.applies(*opened(text)) == generates
    assert update.applies(*opened(text)) == updates
    assert convert.targets(*opened(text)) == styles


def test_generate_leaves_an_empty_stop_for_a_declined_slot():
    document, found = opened(BARE)
    sentences = {slot: sentence(found, slot) for slot in generate.slots(document, found)}
    draft = generate.generate(document, found, sentences)
    assert [draft.edit.text[stop.start : stop.end] for stop in draft.stops] == ["Do the work.", ""]


def test_update_carries_a_description_over_a_rename_without_the_writer():
    assert update.slots(*opened(RENAMED)) == []
    draft = update.update(*opened(RENAMED), {})
    assert after(RENAMED, draft.edit) == RENAMED.replace("a: It.", "b: It.")


def test_convert():
    assert ":param a: It." in after(CURRENT, convert.convert(*opened(CURRENT), "sphinx"))


def test_no_feature_offers_an_edit_that_fails_verification(monkeypatch):
    monkeypatch.setattr(Source, "keeps_code", lambda source, edits: False)
    assert generate.generate(*opened(BARE), {}) is None
    assert update.update(*opened(RENAMED), {}) is None
    assert convert.convert(*opened(CURRENT), "numpy") is None
    [outcome] = whole_file.document_files([opened(BARE)[0]], AUTHOR, Event())
    assert (outcome.edits, [found.name for found in outcome.unsafe]) == ([], ["f"])


def test_one_harmful_edit_does_not_hold_back_the_others():
    source = Source("a = 1\n" * 20, named("python"))
    good = [Edit(6 * row, 6 * row, "# note\n") for row in range(20)]
    harmful, overlapping = Edit(46, 47, "2"), Edit(0, 0, "# twice\n")
    assert harmless(source, [harmful, overlapping, *good]) == good


def test_check_leaves_missing_comments_out_unless_asked():
    document, _ = opened(RENAMED + "def g():\n    pass\n")
    assert [finding.stale for finding in check.check(document).findings] == [True, False]
    assert [finding.stale for finding in check.check(document, missing=False).findings] == [True]


def test_a_whole_file_reports_progress_up_to_its_total():
    document, _ = opened("".join(f"def f{n}():\n    pass\n" for n in range(40)))
    steps = []
    [outcome] = whole_file.document_files(
        [document], AUTHOR, Event(), progress=lambda *step: steps.append(step)
    )
    assert len(outcome.edits) == 40
    assert len(steps) > 1
    assert steps[-1] == (40, 40)
