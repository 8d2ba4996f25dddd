import json
import random
import tomllib

from briefs import brief
from command_line import typegloss

from typegloss.model.brief import Brief
from typegloss.model.confidence import chance_of_truth
from typegloss.train import truth
from typegloss.train.corpus.samples import Sample, write_samples

CODE = "def read_file(path, size):\n    if size:\n        return open(path).read(size)\n"


def test_labelled_wordings_give_weights_that_follow_the_labels(tmp_path, monkeypatch):
    monkeypatch.setenv("TYPEGLOSS_CACHE", str(tmp_path))
    monkeypatch.setattr(truth, "HELD_OUT", 2)
    assert "corpus is not in the cache" in typegloss(tmp_path, "truth", "sheet", "--model=tree").err
    python = brief(CODE)
    both = [python, Brief("ruby", "files", python.declaration, python.tree, python.slots)]
    samples = [Sample("toy", each, dict.fromkeys(each.slots, "Text")) for each in both]
    write_samples(tmp_path / "corpus/samples/dev/toy.jsonl", samples)

    sheet = typegloss(tmp_path, "truth", "sheet", "--model=tree", "--most=12").out
    rows = [json.loads(line) for line in sheet.splitlines()]
    assert "\n    return open(path)" in rows[0]["code"]
    (tmp_path / "labels").write_text(sheet)
    assert "filled in" in typegloss(tmp_path, "truth", "fit", "labels").err

    for wording in (wording for row in rows for wording in row["wordings"]):
        wording["true"] = not wording["evidence"]["read out"]
    (tmp_path / "labels").write_text("\n".join(map(json.dumps, rows)))
    weights = tomllib.loads(typegloss(tmp_path, "truth", "fit", "labels").out)
    assert weights["param"]["read out"] < -1


def test_a_probe_learns_what_only_the_states_show(tmp_path, monkeypatch):
    monkeypatch.setattr(truth, "HELD_OUT", 0)
    chance, known = random.Random(0), {"constant": 1}
    wordings = [
        {
            "part": "param",
            "true": true,
            "evidence": known,
            "states": [chance.gauss(5 + true, 0.2) for _ in range(8)],
        }
        for true in [True, False] * 500
    ]
    (tmp_path / "labels").write_text(json.dumps({"wordings": wordings}))
    weights = tomllib.loads(typegloss(tmp_path, "truth", "fit", "labels").out)
    assert chance_of_truth(weights, "param", known, [6] * 8) > 0.75
    assert chance_of_truth(weights, "param", known, [5] * 8) < 0.25
