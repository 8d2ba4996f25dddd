import torch
from command_line import typegloss
from toy_data import new_word, predict, reproduce, write_splits

from typegloss.train.papers.astnn.network import Astnn, Settings
from typegloss.train.papers.astnn.statements import ROOT, split

SMALL = "--set", "size=32", "--set", "hidden=32", "--set", "dropout=0"
PROGRAMS = [
    "int main() { int i, s = 0; for (i = 0; i < 9; i++) { s += f(i * (i + 1)); } return s; }",
    "void f() { if (a) b(); else c(); }",
    "",
]
# The same statements in each; only their order and nesting tell the problems apart.
BODIES = {
    7: "while (N) { N--; } show(N);",
    8: "show(N); while (N) { N--; }",
    9: "while (N) { N--; show(N); }",
}


def solution(label, name, noise=""):
    return f"int main() {{ int N; {noise} {BODIES[label]} }}".replace("N", name)


def row(chance):
    label = chance.choice(list(BODIES))
    return {
        "label": label,
        "code": solution(label, new_word(chance), "N = 1;" * chance.randrange(3)),
    }


def fresh_network():
    torch.manual_seed(0)
    symbols = sorted({symbol for code in PROGRAMS for symbol in split(code).symbols})
    return Astnn(Settings(symbols, [], size=8, hidden=4)).eval()


def test_a_loop_keeps_its_header_and_gives_up_its_body():
    tree = split("void f() { while (a < 2) { /* note */ g(a); } }")
    statements = [[] for _ in range(tree.count)]
    for symbol, owner in zip(tree.symbols, tree.owners, strict=True):
        statements[owner].append(symbol)
    assert statements[3:] == [
        ["while_statement", "condition_clause", "binary_expression <", "a", "2"],
        ["compound_statement"],
        ["expression_statement", "call_expression", "g", "argument_list", "a"],
        ["end"],
        ["end"],
    ]


def test_the_batched_encoder_equals_the_recursion_node_by_node():
    network, trees, expected = fresh_network(), [split(code) for code in PROGRAMS], []

    def states(tree, node):
        below = [states(tree, child) for child, up in enumerate(tree.parents) if up == node]
        symbol = torch.tensor(network.vocabulary.numbers[tree.symbols[node]])
        own = network.node(network.embedding(symbol)) + sum(each[0] for each in below)
        return [own, *(state for each in below for state in each)]

    for tree in trees:
        roots = [node for node, parent in enumerate(tree.parents) if parent == ROOT]
        expected += [torch.stack(states(tree, root)).amax(0) for root in roots]
    found = network.encode_statements([network.number(tree) for tree in trees])
    torch.testing.assert_close(found, torch.stack(expected))


def test_a_vector_does_not_depend_on_the_batch():
    network = fresh_network()
    programs = [network.number(split(code)) for code in PROGRAMS]
    torch.testing.assert_close(network(programs), torch.cat([network([p]) for p in programs]))


def test_learns_to_classify_by_order_and_nesting(tmp_path):
    write_splits(tmp_path, row, all=300)
    assert reproduce(tmp_path, "astnn", "poj104", "--steps", "120", *SMALL)["accuracy"] > 95
    assert predict(tmp_path, solution(9, "left"), solution(7, "left")) == "9\n7"


def test_learns_to_find_clones(tmp_path):
    write_splits(tmp_path, row, all=300)
    assert reproduce(tmp_path, "astnn", "ojclone", "--steps", "300", *SMALL)["f1"] > 95
    alike = float(predict(tmp_path, solution(8, "a"), solution(8, "b", "b = 1;")))
    assert alike > 0.5 > float(predict(tmp_path, solution(8, "a"), solution(9, "a")))
    assert "two programs" in typegloss(tmp_path, "predict", "model", "int a;").err
