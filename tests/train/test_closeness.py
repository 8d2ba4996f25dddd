from pathlib import Path

from project_memory import parse

from typegloss.model.memory.candidates import FEATURES
from typegloss.model.memory.closeness import bundled, closest
from typegloss.train.closeness import fit, project_trials, report

THINGS = ["width", "height", "colour", "label", "margin", "border", "shadow", "angle"]


def trials():
    text = "".join(
        f'def get_{thing}(box):\n    """Return the {thing} of a box."""\n    return box.{thing}\n'
        f'def draw_{thing}(pen):\n    """Paint {thing} using ink."""\n    pen.{thing}()\n'
        for thing in THINGS
    )
    return list(project_trials({Path("box.py"): parse("box.py", text)}, most=20))


def test_the_bundled_coefficients_match_the_features():
    assert len(bundled().inner) == len(FEATURES)


def test_fitting_learns_which_candidate_is_right():
    found = trials()
    estimator = fit(found, steps=60)
    assert found
    for trial in found:
        top = closest({trial.slot: trial.candidates}, estimator)[trial.slot][0]
        assert top.text == trial.written
        assert top.closeness > 0.8
    assert f"| summary | {len(found)} | 100.0 |" in "\n".join(report(found, estimator))
