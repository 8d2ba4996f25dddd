import pytest
from command_line import typegloss
from toy_data import new_word, predict, reproduce, write_splits

from typegloss.model.tree.outline import Twig, words_of
from typegloss.train.papers.command import VARIANTS
from typegloss.train.papers.tree import configurations
from typegloss.train.papers.tree.twigs import Logic, Sql, logic_twig, python_twig, sql_twig

SMALL = "--set", "size=32", "--set", "batch_size=16", "--set", "longest=10", "--set", "rate=0.01"


def row(chance):
    wanted, known, value = (new_word(chance) for _ in range(3))
    aggregate, question = chance.choice([("MAX", "the highest"), ("COUNT", "how many")])
    return {
        "code": f"""SELECT {aggregate}("{wanted}") FROM t WHERE "{known}" = '{value}'""",
        "text": f"{question} {wanted} with {value} as {known}?",
    }


@pytest.fixture
def data(tmp_path):
    write_splits(tmp_path, row, train=300, dev=10, test=20)
    return tmp_path


@pytest.mark.parametrize("method", ["grammar-copy", "ccg-tg"])
def test_learns_to_describe_queries_with_words_that_it_never_saw(data, method):
    figures = reproduce(data, method, "wikisql", "--steps", "80", *SMALL)
    assert figures["bleu"] > 95
    assert figures["masked"] == 62.5
    query = """SELECT MAX("height") FROM t WHERE "range" = 'Alps'"""
    assert predict(data, query) == "the highest height with alps as range ?"


def test_without_copying_it_cannot(data):
    options = "--variant", "tree2seq", "--steps", "40", *SMALL
    figures = reproduce(data, "grammar-copy", "wikisql", *options)
    assert figures["bleu"] < 20 < figures["rouge_l"]


def test_the_command_offers_every_variant():
    assert set(VARIANTS) == set(configurations.VARIANTS)


def test_quotes_and_keywords_inside_sql_strings_are_text():
    twig = sql_twig("""SELECT "a ""b" FROM t WHERE "c" = 'it''s AND "d" > 1' AND "e" < 2.5""")
    _, column, where = twig.children
    assert column == Twig(Sql.COLUMN, ["a", '"', "b"])
    assert [condition.children[2].words for condition in where.children] == [
        ["it's", "and", '"', "d", '"', ">", "1"],
        ["2.5"],
    ]


def test_the_leaves_of_a_logical_form_are_typed():
    (applied,) = logic_twig("( leave_at $0 noon:pd 2:i )").children
    assert applied.children == [
        Twig(Logic.PREDICATE, ["leave", "at"]),
        Twig(Logic.VARIABLE, ["$0"]),
        Twig(Logic.ENTITY, ["noon", "pd"]),
        Twig(Logic.NUMBER, ["2", "i"]),
    ]


def test_a_python_name_can_be_copied_whole_or_in_pieces():
    twig = python_twig('{"root": "myList", "type": "identifier", "children": []}')
    assert (twig.words, twig.text) == (["my", "list"], "mylist")


def test_python_source_is_read_as_the_data_sets_trees_are():
    twig = python_twig("rows[0].sort(reverse=True)")
    assert " ".join(words_of(twig)) == (
        "module body expr value call func attribute value subscript value name rows slice "
        "index value num 0 sort args keywords keyword reverse value nameconstant true"
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("astnn jobs --data .", "runs on poj104, ojclone"),
        ("astnn poj104 --data . --variant no-mask", "has no variants"),
        ("ccg-tg atis --data absent", "cannot read absent"),
        ("ccg-tg atis --data .", "not a logical form"),
        ("ccg-tg conala --data .", "has no tree"),
        ("ccg-tg wikisql --data . --set gamma=0.5", "no setting gamma"),
        ("ccg-tg wikisql --data . --steps 0", "at least 1"),
        ("ccg-tg wikisql --data . --out test.jsonl.gz", "cannot write"),
    ],
)
def test_a_bad_request_is_refused_by_name(data, arguments, message):
    result = typegloss(data, "reproduce", *arguments.split())
    assert result.status == 2
    assert message in result.err


def test_a_run_does_not_resume_from_another(data):
    reproduce(data, "grammar-copy", "wikisql", "--steps", "2", *SMALL)
    result = typegloss(data, "reproduce", "ccg-tg", "wikisql", "--data", ".", "--out", "model")
    assert "holds another experiment" in result.err
    assert "not of the form" in typegloss(data, "predict", "model", "DROP TABLE t").err
