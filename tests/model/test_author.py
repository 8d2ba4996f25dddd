import json
from threading import Event

import pytest
import torch
from briefs import brief, subject_of
from safetensors.torch import save_file

from typegloss.grammars.declaration import SUMMARY, Part, Slot
from typegloss.model import loading, store
from typegloss.model.author import Author, first_sound
from typegloss.model.brief import ModelError
from typegloss.model.tree.outline import DEPTH, outline, words_of

CODE = "def read_file(path):\n    with open(path) as file:\n        return file.read()\n"
PATH = Slot(Part.PARAM, "path")


def test_a_sentence_that_names_what_the_file_lacks_is_passed_over():
    subject = subject_of(CODE)
    assert first_sound(["Call read_bytes", "like read_file"], PATH, subject) == "Like read_file."
    assert first_sound(["Call `slurp`"], PATH, subject) == ""


def test_the_bundled_writer_describes_a_plain_function():
    author, subject = Author(), subject_of(CODE)
    [sentences] = author.describe([subject], None, Event())
    assert author.name == "tree"
    assert list(sentences) == subject.slots
    assert "file" in sentences[SUMMARY]
    assert sentences[SUMMARY][0].isupper() and sentences[SUMMARY].endswith(".")


def test_a_model_of_format_1_opens_and_writes_the_same(tmp_path):
    writer, settings = store.read_header(store.bundled("tree"))
    calibration = settings["calibration"] | {"decline": dict.fromkeys(Part, 0.3)}
    header = {"format": 1, "writer": writer, "settings": settings | {"calibration": calibration}}
    weights = store.read_weights(store.bundled("tree"))
    save_file(weights, tmp_path / store.FILE_NAME, {"typegloss": json.dumps(header)})
    assert store.read_header(tmp_path) == (writer, settings)
    old, new = (
        Author(choice).describe([subject_of(CODE)], None, Event())
        for choice in (str(tmp_path), "tree")
    )
    assert old == new


def test_a_huge_function_has_a_small_and_shallow_outline():
    nested = "    x = " + "f(1 + " * 80 + "y" + ")" * 80 + "\n"
    found = outline(brief("def f():\n" + nested + "".join(f"    g{n}()\n" for n in range(5000))))

    def depth(twig):
        return 1 + max(map(depth, twig.children)) if twig.children else 0

    assert max(map(depth, found.statements)) <= DEPTH
    assert sum(len(list(words_of(twig))) for twig in found.statements) < 150


def test_the_tuned_writer_without_its_base_says_how_to_get_it():
    with pytest.raises(ModelError, match="typegloss model download"):
        Author("tuned").load()


def stored_with(header):
    return lambda path: save_file({"w": torch.zeros(1)}, path, {"typegloss": json.dumps(header)})


def truncated(path):
    path.write_bytes((store.bundled("tree") / store.FILE_NAME).read_bytes()[:500_000])


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda path: None, "cannot read the weights"),
        (truncated, "cannot read the weights"),
        (lambda path: torch.save({}, path), "cannot read the weights"),
        (lambda path: save_file({"w": torch.zeros(1)}, path), "does not hold typegloss weights"),
        (stored_with({"format": store.FORMAT + 1}), "newer typegloss"),
        (stored_with({"format": 1, "writer": "tree", "settings": {}}), "does not hold a typegloss"),
    ],
)
def test_bad_weights_are_named(tmp_path, make, message):
    make(tmp_path / store.FILE_NAME)
    with pytest.raises(ModelError, match=message):
        Author(str(tmp_path)).load()


def test_when_cuda_fails_the_cpu_carries_on_and_that_is_said_once(monkeypatch, caplog):
    def broken():
        raise torch.OutOfMemoryError("CUDA out of memory")

    monkeypatch.setattr(loading, "best_device", broken)
    author = Author("tree")
    for _ in range(2):
        assert author.describe([subject_of(CODE)], None, Event())[0][SUMMARY]
    assert caplog.text.count("CUDA failed") == 1
