import pytest

from multilo_ls.core.problem import Problem
from multilo_ls.models import ondevice
from tests.claims.checking import papers


@pytest.fixture(scope="session")
def judge():
    try:
        ondevice.install()
    except Problem as problem:
        pytest.skip(str(problem))


@pytest.fixture(scope="session")
def sources(tmp_path_factory):
    return papers(tmp_path_factory.mktemp("papers"))
