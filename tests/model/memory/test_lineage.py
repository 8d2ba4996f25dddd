from project_memory import last_undocumented, parse

from typegloss.model.memory.lineage import Lineage

BASES = '''
    class Base:
        def __init__(self):
            """Start empty."""
        def run(self):
            """See the manual."""
        def stop(self): ...
    class Middle(Base): ...
'''


def inherits(text, lineage=None):
    if lineage is None:
        lineage = Lineage()
        lineage.learn("bases", parse("a.py", BASES).declarations())
    source = parse("a.py", text)
    lineage.learn("new", source.declarations())
    return lineage.inherits_comment(last_undocumented(source))


def test_a_comment_is_inherited_through_any_number_of_bases():
    assert inherits("class Leaf(bases.Middle[int]):\n    def run(self): ...")


def test_what_inherits_no_comment():
    assert not inherits("class Leaf(Middle):\n    def stop(self): ...")
    assert not inherits("class Leaf(Middle):\n    def __init__(self): ...")
    assert not inherits("class Leaf:\n    def run(self): ...")
    assert not inherits("class A(B): ...\nclass B(A):\n    def run(self): ...")


def test_a_file_that_is_learnt_again_loses_its_old_comments():
    lineage = Lineage()
    lineage.learn("bases", parse("a.py", BASES).declarations())
    lineage.learn("bases", [])
    assert not inherits("class Leaf(Base):\n    def run(self): ...", lineage)
