from pathlib import Path
from random import Random

import pytest
from project_memory import examples_for, parse

from typegloss.grammars.declaration import RETURNS, SUMMARY, Part, Slot
from typegloss.model.memory.index import Memory

REUSED = 0.5  # no doubtful sentence is this close


def param(name):
    return Slot(Part.PARAM, name)


def best(text, slot=SUMMARY, **options):
    return examples_for(text, **options)[slot][0]


def test_a_twin_lends_its_sentence_with_the_names_changed():
    example = best('''
        class Box:
            def get_width(self):
                """Return the width in pixels. It is never negative."""
                return self.width

            def close(self):
                """Release the canvas."""
                self.canvas.release()

            def get_height(self):
                return self.height
    ''')
    assert example[:2] == ("Return the height in pixels.", "get_width")
    assert example.closeness > REUSED


def test_an_override_takes_from_its_ancestor_rather_than_a_namesake():
    bases = '''
        class Stream:
            def flush(self):
                """Push buffered bytes to the device."""
        class Buffered(Stream): ...
        class Toilet:
            def flush(self):
                """Empty the bowl."""
    '''
    text = "class Socket(io.Buffered):\n    def flush(self):\n        pass\n"
    assert best(text, others={"io.py": bases}).text == "Push buffered bytes to the device."


def test_an_asynchronous_twin():
    twin = '''
        def fetch(url):
            """Download one page.

            :param url: Where the page is.
            :returns: Its text.
            :raises ValueError: If the address is empty.
            """
            if not url:
                raise ValueError
            return get(url).text
    '''
    text = """
        async def fetch_async(url):
            if not url:
                raise ValueError
            return (await get(url)).text
    """
    found = examples_for(text, others={"sync.py": twin})
    assert {slot: examples[0].text for slot, examples in found.items()} == {
        SUMMARY: "Download one page.",
        param("url"): "Where the page is.",
        RETURNS: "Its text.",
        Slot(Part.RAISES, "ValueError"): "If the address is empty.",
    }


def test_a_callee_describes_what_is_passed_to_it_under_another_name():
    text = '''
        def wait(event, seconds, poll):
            """Block.

            Args:
                seconds: How long to hold on.
                poll: The gap between checks.
            """

        def join(limit):
            wait(done(), limit, 1)
    '''
    assert best(text, param("limit")).text == "How long to hold on."


def test_a_constructor_describes_a_property():
    text = '''
        class Pool:
            def __init__(self, capacity):
                """Open a pool.

                Args:
                    capacity: The most connections that are kept.
                """
                self._capacity = capacity

            @property
            def capacity(self):
                return self._capacity
    '''
    assert best(text).text == "The most connections that are kept."


def test_the_sentence_that_most_declarations_use_comes_first():
    sentences = ["Seconds to wait."] * 4 + ["A patience level."]
    text = "".join(
        f'def {name}(timeout):\n    """Act.\n\n    :param timeout: {sentence}\n    """\n'
        for name, sentence in zip(["ping", "scan", "dial", "poll", "nap"], sentences, strict=True)
    )
    found = examples_for(text + "def knock(timeout): ...")[param("timeout")]
    assert [example.text for example in found] == ["Seconds to wait.", "A patience level."]


@pytest.mark.parametrize(
    "sentence",
    [
        "Load it with `strict` checks.",
        "Load it through parse_header.",
        "Load it as a RowReader.",
        "Load it, see the manual.",
        "Load it (fixes #214).",
        "Load it, new in 2.1.",
        "Load it from https://example.org/rows.",
    ],
)
def test_a_sentence_that_names_what_is_not_here_is_not_offered(sentence):
    origin = f'def load(path, strict):\n    """{sentence}"""\n    parse_header(RowReader(path))\n'
    assert SUMMARY not in examples_for("def load(path): ...", others={"old.py": origin})


def test_a_name_elsewhere_in_the_file_may_be_named_but_not_a_missing_parameter():
    text = '''
        def load(path, strict):
            """Load it as a `RowReader`.

            :param path: Checked only if `strict`.
            """

        def load_again(path): ...
    '''
    assert list(examples_for(text)) == [SUMMARY]


@pytest.mark.parametrize(
    ("origin", "sentence", "signature", "slot"),
    [
        ("max_size(x)", "Return the largest size of a block.", "min_size(x)", SUMMARY),
        ("add_tag(x)", "Add a tag to the page.", "remove_tag(x)", SUMMARY),
        ("copy_abs(x)", "Copy the operand without its sign.", "copy_negated(x)", SUMMARY),
        ("bad_gateway(x)", "502 bad gateway.", "slow_gateway(x)", SUMMARY),
        ("get_user(x)", "Get a single user.", "get_users(x)", SUMMARY),
        ("ping(x=3)", "Ping.\n\n:param x: Tries, by default three.", "ping(x=9)", param("x")),
    ],
)
def test_a_sentence_that_may_be_true_only_of_its_origin_is_not_close(
    origin, sentence, signature, slot
):
    text = f'def {origin}:\n    """{sentence}"""\n    run(x)\ndef {signature}:\n    run(x)\n'
    assert best(text, slot).closeness < REUSED


def test_go_summaries_come_without_the_name():
    text = """
        package shapes

        // Width reports the width of the box.
        func (b Box) Width() int { return b.width }

        func (b Box) Height() int { return b.height }
    """
    assert best(text, name="box.go").text == "reports the height of the box."


def test_only_languages_of_one_family_lend_sentences():
    others = {"a.js": "/** Stop the timer. */\nfunction stop() {}"}
    assert best("function stop() {}", name="b.ts", others=others).text == "Stop the timer."
    assert examples_for("def stop(): ...", others=others) == {}


def test_a_declaration_is_no_example_for_itself_even_after_it_moved():
    text = 'def stop(timer):\n    """Stop the timer."""\n'
    memory, moved = Memory(None), parse("a.py", "import os\n" + text)
    memory.learn(Path("a.py"), parse("a.py", text))
    assert memory.examples(Path("a.py"), moved, moved.declarations()[0]) == {}
    assert SUMMARY in memory.examples(Path("b.py"), moved, moved.declarations()[0])


def test_a_declarations_own_comment_does_not_change_its_examples():
    memory = Memory(None)
    origin = 'def stop(a):\n    """Stop a `Clock`."""\ndef halt(a):\n    """Halt it."""\n'
    memory.learn(Path("a.py"), parse("a.py", origin))
    bare, documented = (
        memory.examples(Path("b.py"), source, source.declarations()[0])
        for body in ("", '    """Halt a `Clock`."""\n')
        for source in [parse("b.py", f"def stop(a):\n{body}    a.end()\n")]
    )
    assert bare == documented != {}


def test_neither_order_nor_earlier_edits_change_the_examples():
    def text(seed):
        chance = Random(seed)
        return "".join(
            f'def read_{chance.choice("abc")}(x):\n    """Read part {chance.random()}."""\n'
            for _ in range(40)
        )

    files = [(Path(f"{seed}.py"), parse("a.py", text(seed))) for seed in range(6)]
    plain, edited = Memory(None), Memory(None)
    for path, source in files:
        plain.learn(path, source)
    for turn in range(60):
        edited.learn(files[turn % 6][0], files[turn % 5][1])
    for path, source in reversed(files):
        edited.learn(path, source)
    new = parse("new.py", "def read_a(x): ...")
    found = [m.examples(Path("new.py"), new, new.declarations()[0]) for m in (plain, edited)]
    assert found[0] == found[1]
    assert len(found[0][SUMMARY]) == 3


@pytest.mark.parametrize("name", ["_", "__", "größe", "名前", "x2", "get", "set_"])
def test_odd_names_lend_and_borrow(name):
    text = 'def {0}({0}):\n    """Set it.\n\n    :param {0}: The one.\n    """\n'
    for origin, target in [(name, "set_size"), ("set_size", name), (name, name)]:
        others = {"old.py": text.format(origin)}
        assert SUMMARY in examples_for(f"def {target}({target}): ...", others=others)
