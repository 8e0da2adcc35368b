import asyncio
import pickle
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from multilo_ls.library.index import Searcher
from multilo_ls.library.indexing import passages
from multilo_ls.library.librarian import Librarian
from multilo_ls.library.source import CacheLost
from multilo_ls.project.files import Files
from multilo_ls.worker import Worker
from tests.library.reading import library_of
from tests.pdf_writer import paper

FILES = {
    "refs.bib": "@book{a, title={Ponds}} @book{b, title={Reeds}, abstract={Children's cafés, 3:1.}, annote={池塘很深}}",
    "a.pdf": paper("Ponds", "Frogs live here.", "Herons were nesting nearby."),
}


async def search(project, query):
    searcher = await project.librarian.index(await project.open())
    return [(hit.source.key, hit.part, hit.page, hit.text) for hit in searcher.search(query, 5)]


async def test_passages_come_from_every_part_and_a_query_is_only_words(project):
    await project.open(FILES)
    assert await search(project, "heron nests") == [("a", "text", 2, "Herons were nesting nearby.")]
    assert await search(project, 'words:* AND "cafe 3:1 (\ud800') == [("b", "abstract", None, "Children's cafés, 3:1.")]
    assert await search(project, "池塘") == [("b", "notes", None, "池塘很深")]
    assert await search(project, "reed") == [("b", "title", None, "Reeds")]
    assert await search(project, "the") == []


async def test_a_searcher_works_in_another_process_and_a_restart_needs_no_worker(project):
    library = await project.open(FILES)
    searcher = await project.librarian.index(library)
    (hit,) = await project.worker.run(Searcher.search, searcher, "herons", 5)
    assert hit.source == library.source("a")
    assert len(pickle.dumps(searcher)) < 500
    project.restart()
    assert (len(await search(project, "herons")), project.worker.jobs) == (1, 0)


async def test_libraries_share_an_index_and_see_only_their_own(project):
    worker = Worker("second reader")
    librarians = [project.librarian, Librarian(Files(project.root), worker, project.events.append, project.may_read)]
    libraries = [library_of(f"@book{{k, title={{Pond {n}}}}}") for n in range(12)]
    try:
        searchers = await asyncio.gather(*(librarians[n % 2].index(libraries[n]) for n in range(4)))
    finally:
        worker.close()
    assert [[hit.text for hit in one.search("pond", 1)] for one in searchers] == [[f"Pond {n}"] for n in range(4)]
    for library in libraries:
        await project.librarian.index(library)
    assert [hit.text for hit in (await project.librarian.index(libraries[0])).search("pond")] == ["Pond 0"]


@pytest.mark.parametrize("pattern", ["", "*", "meta.json", "*.store", "*.idx", "*-pdf.json"])
async def test_a_deleted_or_damaged_cache_heals(project, empty_cache, pattern):
    await project.librarian.index(await project.open(FILES))
    if not pattern:
        shutil.rmtree(empty_cache)
    for path in filter(lambda path: path.is_file(), empty_cache.rglob(pattern or "*")):
        path.write_bytes(b"damaged")
    assert [hit[0] for hit in await search(project, "herons")] == ["a"]


async def test_a_search_says_when_the_cache_went_under_it(project, empty_cache):
    searcher = await project.librarian.index(await project.open(FILES))
    shutil.rmtree(empty_cache)
    with pytest.raises(CacheLost):
        searcher.search("herons")


@given(
    st.lists(st.sampled_from(["Ponds dry out in June. ", "word " * 90, "\n", "x" * 700, " "]), max_size=40).map("".join)
)
def test_passages_are_verbatim_short_and_leave_nothing_out(text):
    found = list(passages(text))
    assert all(passage in text and len(passage) <= 1500 for passage in found)
    assert "".join("".join(found).split()) == "".join(text.split())
