"""Each reply that was recorded from a real service is played back to the code that would have asked for it."""

import json
import shutil
from dataclasses import replace

import pytest

from multilo_ls.core.reference import Name
from multilo_ls.library.lookup.examining import Download, examine
from multilo_ls.library.lookup.identifying import identify
from multilo_ls.library.lookup.unlisted import named_by
from multilo_ls.library.lookup.work import Work, reference_of
from multilo_ls.scholar.record import Ids
from tests.shared_data import DATA, needs_data

pytestmark = needs_data
API = DATA / "api"
PNAS = "10.1073/pnas.1414271111"
COLLAGEN = "Developing functional musculoskeletal tissues through hypoxia and lysyl oxidase-induced collagen"
TOOLS = "Augmenting large language models with chemistry tools"
FOLDERS = {"semanticscholar": "semantic_scholar", "europepmc": "europe_pmc"}
BY_ID, BY_IDS = ("look_up", Ids(PNAS, "", "", "")), ("look_up", Ids(PNAS, "1605.08386"))
TITLED, FIRST_PAGE = ("titled", TOOLS, "Bran"), ("search", ["word"], 10)

# The question, how many works the reply holds, and how the title of the first starts.
REPLIES = {
    "crossref/work_pnas.json": (BY_ID, 1, COLLAGEN),
    "crossref/work_plos.json": (BY_ID, 1, "Methylphenidate Exposure Induces Dopamine Neuron Loss"),
    "crossref/404.txt": (BY_ID, 0, ""),
    "crossref/search_title.json": (TITLED, 1, TOOLS),
    "crossref/search_wrong_top_hit.json": (TITLED, 1, ""),
    "crossref/search_empty.json": (TITLED, 0, ""),
    "crossref/search_retracted_select.json": (TITLED, 1, "The Dilemma and Countermeasures"),
    "crossref/search_cursor.json": (FIRST_PAGE, 10, "Widget Mania"),
    "openalex/work_pnas.json": (BY_ID, 1, COLLAGEN),
    "openalex/search.json": (TITLED, 2, TOOLS),
    "openalex/404.html": (BY_ID, 0, ""),
    "arxiv/by_id.xml": (BY_IDS, 1, "Heat-bath random walks with Markov bases"),
    "arxiv/old_style_id.xml": (BY_IDS, 1, ""),
    "arxiv/bad_id_400.xml": (BY_IDS, 0, ""),
    "arxiv/not_found.xml": (BY_IDS, 0, ""),
    "arxiv/search.xml": (FIRST_PAGE, 10, ""),
    "semanticscholar/paper_pnas.json": (BY_ID, 1, COLLAGEN),
    "semanticscholar/batch_with_null.json": (BY_IDS, 3, "How Much Should We Trust"),
    "semanticscholar/match.json": (TITLED, 1, TOOLS),
    "semanticscholar/404.json": (BY_ID, 0, ""),
    "semanticscholar/search.json": (FIRST_PAGE, 10, ""),
    "semanticscholar/search_empty.json": (FIRST_PAGE, 0, ""),
    "europepmc/search_core.json": (TITLED, 25, "Abscopal response in a patient"),
    "europepmc/search_lite.json": (TITLED, 25, "Abscopal response in a patient"),
    "europepmc/search_empty.json": (FIRST_PAGE, 0, ""),
    "unpaywall/doi_pnas.json": (BY_ID, 1, COLLAGEN),
    "unpaywall/doi_closed.json": (BY_ID, 1, ""),
    "unpaywall/search.json": (TITLED, 1, "Effect of native oxide layers"),
    "unpaywall/search_empty.json": (TITLED, 0, ""),
}
NOTICES = {
    "crossref/trimmed_10_1016_s0140_6736_97_11096_0.json": "has been retracted",
    "crossref/trimmed_10_1056_nejmoa2007621.json": "has been retracted",
    "crossref/trimmed_10_1016_j_ejogrb_2014_02_038.json": "has an expression of concern",
}
# Crossref's other formats are never asked for, but a writer may well have saved one.
EXPORTS = {"crossref/work_pnas.bib": PNAS, "crossref/csl_transform.json": "10.1126/science.169.3946.635"}


def index():
    return json.loads((API / "index.json").read_bytes())


def replay(services, name, *words):
    folder = name.partition("/")[0]
    service = FOLDERS.get(folder, folder)
    services.answer(f"/{service}/", *words, body=(API / name).read_bytes(), status=index()[name]["status"] or 200)
    return service


async def works_in(name, services, visit):
    (method, *arguments), _, _ = REPLIES[name]
    async with visit(replay(services, name)) as scholar:
        return [Work((record,)) for record in await getattr(scholar.services[0], method)(*arguments)]


def test_no_recording_is_left_out():
    assert {*REPLIES, *NOTICES, *EXPORTS} == set(index())


@pytest.mark.parametrize("name", REPLIES)
async def test_a_reply_gives_its_works_in_plain_text(name, services, visit):
    works, (_, count, title) = await works_in(name, services, visit), REPLIES[name]
    assert len(works) == count
    assert not works or works[0].reference.title.startswith(title)
    for work in works:
        assert work.reference.title
        assert not any(tag in work.reference.title + work.reference.abstract for tag in ("</", "<jats", "&lt;"))
        assert work.retraction is None


@pytest.mark.parametrize(("name", "standing"), NOTICES.items())
async def test_a_notice_is_read(name, standing, services, visit):
    services.answer("/crossref/", body={"message": json.loads((API / name).read_bytes())})
    async with visit("crossref") as scholar:
        work = (await identify(scholar, named_by(PNAS))).work
    assert str(work.retraction) == f"{standing}, according to Crossref"


@pytest.mark.parametrize(("name", "doi"), EXPORTS.items())
def test_a_saved_reply_can_be_imported(name, doi, cli, tmp_path_factory):
    assert cli("library", "import", str(shutil.copy(API / name, tmp_path_factory.mktemp("saved"))))[0] == 0
    assert [item["DOI"] for item in cli("library", "list", "--format", "json")[1]] == [doi]


async def test_four_services_make_one_work(services, visit):
    names = [replay(services, name) for name in REPLIES if name.endswith("_pnas.json")]
    async with visit(*names) as scholar:
        work = (await identify(scholar, named_by(PNAS), for_text=True)).work
    reference = work.reference
    assert work.services == "Crossref, OpenAlex, Unpaywall, Semantic Scholar"
    assert (reference.year, reference.details["volume"], work.ids.pmid) == (2014, "111", "25349395")
    assert {version.authors[0].family for version in work.versions} == {"Makris"}
    assert reference.abstract.startswith("The inadequate mechanical properties")
    assert "https://www.pnas.org/content/pnas/111/45/E4832.full.pdf" in work.links


async def test_a_closed_paper_has_no_links(services, visit):
    assert (await works_in("unpaywall/doi_closed.json", services, visit))[0].links == []


async def test_an_old_arxiv_id_is_kept_without_its_version(services, visit):
    [work] = await works_in("arxiv/old_style_id.xml", services, visit)
    assert (str(work.ids), work.reference.year) == ("arxiv:astro-ph/0601001", 2006)


@pytest.mark.parametrize("name", ["crossref/search_title.json", "openalex/search.json", "semanticscholar/match.json"])
async def test_a_title_finds_its_work(name, services, visit):
    entry = replace(named_by(PNAS), doi="", title=TOOLS.title(), authors=(Name("Bran", "Andres M."),), year=2024)
    async with visit(replay(services, name, "chemistry")) as scholar:
        assert (await identify(scholar, entry)).work.ids.doi == "10.1038/s42256-024-00832-8"


def test_a_real_pdf_is_taken_for_its_own_work_and_no_other(tmp_path):
    papers = json.loads((DATA / "pdfs" / "expected.json").read_bytes())
    for name in papers:
        download = Download((DATA / "pdfs" / name).read_bytes())
        entries = {key: replace(named_by(PNAS), doi="", title=one["title"]) for key, one in papers.items()}
        assert [key for key in entries if examine(download, [entries[key]], False, tmp_path / "text").file] == [name]


async def test_a_wrong_top_hit_is_not_taken_even_with_the_same_author_and_year(services, visit):
    async with visit(replay(services, "crossref/search_wrong_top_hit.json")) as scholar:
        [other] = map(reference_of, await scholar.services[0].titled("PaperQA", ""))
        entry = replace(other, doi="", title="PaperQA: Retrieval-Augmented Generative Agent for Scientific Research")
        assert (await identify(scholar, entry)).work is None
