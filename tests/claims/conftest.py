import pytest

from tests.claims.checking import papers


@pytest.fixture(scope="session")
def sources(tmp_path_factory):
    return papers(tmp_path_factory.mktemp("papers"))
