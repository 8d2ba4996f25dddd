import pytest


@pytest.fixture(autouse=True, scope="session")
def private_cache(tmp_path_factory):
    """Keep every test, and each process that it starts, out of the user's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TYPEGLOSS_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.delenv("TYPEGLOSS_MODEL", raising=False)
        yield
