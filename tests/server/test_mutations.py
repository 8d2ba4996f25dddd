"""The quick form of the mutation check, on the small modules of Python's own library."""

import sysconfig
from pathlib import Path

from mutations import changes_code, small_sources, trial

LIBRARY = Path(sysconfig.get_path("stdlib"))


def test_no_mutant_crashes_a_feature_or_gets_an_edit_that_changes_code():
    packages = ("asyncio", "email", "json", "multiprocessing", "wsgiref", "xml")
    paths = [path for package in packages for path in small_sources(LIBRARY / package)]
    features = set()
    for seed in range(400):
        path = paths[seed % len(paths)]
        for feature, old, new in trial(path, seed):
            assert not changes_code(path.name, old, new), (path, seed, feature)
            features.add(feature)
    assert features >= {"write", "generate"}


def test_the_judge_notices_a_change_of_code():
    assert changes_code("a.py", "x = 1\n", "x = 2\n")
    assert changes_code("a.py", "def f(:\n", "def g(:\n")
    assert changes_code("a.c", "int a;\n", "/** Open.\nint a;\n*/\n")
    assert not changes_code("a.c", "int a;\n", "/** Closed. */\nint a;\n")
