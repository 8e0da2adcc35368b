import pytest

from multilo_ls.claims.support import supporters
from multilo_ls.library.index import Searcher
from multilo_ls.library.indexing import add_sources, complete, member_id
from tests.claims.checking import verdicts

pytestmark = pytest.mark.usefixtures("judge")


@pytest.fixture(scope="module")
def searcher(sources, tmp_path_factory):
    searcher = Searcher(tmp_path_factory.mktemp("library") / "index", " ".join(map(member_id, sources.values())))
    add_sources(searcher.folder, list(sources.values()))
    complete(searcher)
    return searcher


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Hybrid work lowers staff turnover [@ports].", "remote"),
        ("Tree-lined streets are cooler in the afternoon than bare ones [@review].", "trees"),
        ("Small patches are reviewed faster [@unread].", "review"),
        ("Small patches are reviewed faster [@review].", None),
        ("Hybrid work increased resignations [@ports].", None),
        ("Hybrid work reduced resignations by 53% [@ports].", None),
        ("Coral reefs bleach when the sea warms [@remote].", None),
    ],
)
def test_a_stronger_source_has_to_support_the_claim(sources, searcher, text, expected):
    (verdict,) = verdicts(text, sources, searcher)
    assert (verdict.stronger and verdict.stronger.key) == expected


def test_sources_for_an_uncited_sentence(searcher):
    (passage,) = supporters("Conifers cool the air less than broadleaf trees.", searcher, 3)
    assert (passage.key, passage.page) == ("trees", 2)
    assert supporters("Conifers cool the air more than broadleaf trees.", searcher, 3) == []
    assert supporters("", searcher, 3) == []
