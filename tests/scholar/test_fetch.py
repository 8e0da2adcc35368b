"""`check --fetch`: which texts are taken for a work's, and what leaves the machine."""

import json
from dataclasses import replace

import pytest

from tests.pdf_writer import column, paper, pdf
from tests.projects import write_files
from tests.scholar.services import Paper

FINDING = "Shallow ponds dried out more often than deep ponds in hot summers."
ABSTRACT = f"We surveyed 120 garden ponds for four years and recorded their depth. {FINDING}"
FILLER = "The water level of every pond was read from a gauge once a week. " * 30
PDF = "https://journal.test/depth.pdf"
DEPTH = Paper("Depth and summer drying of garden ponds", "10.5555/depth", abstract=ABSTRACT, pdf=PDF)
MANUSCRIPT = f"---\nbibliography: refs.bib\n---\n\n{FINDING[:-1]} [@lee].\n"
PAGE = "https://blog.test/2020/ponds/"
ONLINE = f"@online{{lee, title = {{Why garden ponds dry out}}, url = {{{PAGE}}}}}\n"


@pytest.fixture
def fetch(cli, tmp_path, services):
    """Gives how much text the one entry has afterwards."""

    def run(entry, **files):
        write_files(tmp_path, {"paper.md": MANUSCRIPT, "refs.bib": entry, **files})
        run.status, run.output, run.messages = cli("check", "--fetch", "--no-claims")
        return " ".join(cli("library", "list")[1].split()).rpartition("[")[2].removesuffix("]")

    return run


def page(title, text, head=""):
    return f"<html><head><title>{title}</title>{head}</head><body><h1>{title}</h1><p>{text}</p></body></html>"


def test_a_fetched_text_serves_every_later_check_and_the_project_is_unchanged(judged, cli, tmp_path, services, sites):
    files = {"paper.md": MANUSCRIPT, "refs.bib": DEPTH.entry("lee")}
    write_files(tmp_path, files)
    services.know(DEPTH)
    sites.serve(PDF, paper(DEPTH.title, FILLER, FINDING, byline="Ada Lee"))
    assert cli("check", "--format", "json")[1]["citations"][0]["reason"] == "no-text"
    assert services.requests == []

    [fetched] = cli("check", "--fetch", "--format", "json")[1]["citations"]
    assert (fetched["verdict"], fetched["evidence"][0]) == ("supported", {"key": "lee", "page": 2, "text": FINDING})
    asked = len(services.requests)
    assert cli("check", "--format", "json")[1]["citations"] == [fetched]
    cli("check", "--fetch", "--no-claims")
    assert (len(services.requests), len(sites.requests)) == (asked, 1)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files
    assert not any("shallow" in request.lower() for request in services.requests)


@pytest.mark.parametrize(
    "body",
    [
        paper("Bus lanes and commuting times in large towns", FILLER, byline="Ada Lee"),
        paper(f"Correction: {DEPTH.title}", FILLER, byline="Ada Lee", doi=DEPTH.doi),
        paper(f"{DEPTH.title} II", FILLER, byline="Ada Lee"),
        paper("Supplementary information", f"{DEPTH.title}. {FILLER}", doi=DEPTH.doi),
        paper(DEPTH.title, ABSTRACT, byline="Ada Lee"),
        page(DEPTH.title, f"{ABSTRACT} {FILLER * 5}"),
        page("Just a moment...", FILLER),
        b"%PDF-1.4 cut short",
    ],
    ids=["another", "erratum", "sequel", "supplement", "abstract", "landing page", "robot check", "broken"],
)
def test_only_the_work_itself_is_its_full_text(body, fetch, services, sites):
    services.know(DEPTH)
    sites.serve(PDF, body)
    assert fetch(DEPTH.entry("lee")) == "an abstract or notes"


@pytest.mark.parametrize(("first_page", "codes"), [(1, []), (411, ["wrong-page"])])
def test_only_the_published_page_numbers_can_make_a_locator_wrong(
    first_page, codes, judged, fetch, services, sites, cli
):
    services.know(DEPTH)
    sheets = [(72, 90, 16, DEPTH.title), *column(FILLER)], column("Gauges were cheap."), column(FINDING)
    sites.serve(PDF, pdf(*([*lines, (300, 760, 9, str(first_page + at))] for at, lines in enumerate(sheets))))
    text = MANUSCRIPT.replace("@lee", "@lee, p. 412")
    assert fetch(DEPTH.entry("lee", pages="411--413"), **{"paper.md": text}) == "full text"
    assert [one["code"] for one in cli("check", "--format", "json")[1]["findings"]] == codes


def test_a_landing_page_leads_to_its_pdf(fetch, services, sites):
    services.know(DEPTH)
    sites.serve(PDF, page(DEPTH.title, ABSTRACT, '<meta name="citation_pdf_url" content="/open.pdf">'))
    sites.serve("https://journal.test/open.pdf", paper(DEPTH.title, FILLER, byline="Ada Lee"))
    assert fetch(DEPTH.entry("lee")) == "full text"


@pytest.mark.parametrize(
    ("fields", "extent"),
    [
        ({}, "an abstract or notes"),
        ({"year": 2021, "title": r"Depth and Summer-Drying of {G}arden Ponds."}, "an abstract or notes"),
        ({"doi": "10.5555/buses"}, "an abstract or notes"),
        ({"title": "Depth and summer drying of garden ponds in Wales"}, "no text"),
        ({"title": "Depth and winter drying of garden ponds"}, "no text"),
        ({"author": "Kim, Ada"}, "no text"),
        ({"author": ""}, "no text"),
        ({"year": 2012}, "no text"),
    ],
)
def test_a_title_needs_a_certain_match(fields, extent, fetch, services):
    services.find(DEPTH)
    services.know(Paper("Bus lanes and commuting times", "10.5555/buses"))
    assert fetch(DEPTH.entry("lee", **{"doi": ""} | fields)) == extent


def test_a_doi_of_another_work_brings_no_text(fetch, services):
    services.know(DEPTH)
    assert fetch(DEPTH.entry("lee", title="Bus lanes and commuting times")) == "no text"
    assert "lee: Its identifier is that of another work" in fetch.messages


def test_two_works_that_fit_equally_well_are_no_match(fetch, services):
    services.find(DEPTH, Paper(DEPTH.title, "10.5555/twin", abstract=ABSTRACT))
    assert fetch(DEPTH.entry("lee", doi="")) == "no text"


def test_a_bibitem_is_matched_by_its_words(cli, tmp_path, services):
    services.find(DEPTH)
    item = rf"\bibitem{{lee}} A. Lee. {DEPTH.title}. \emph{{J. Inv. Ponds}}, 2020."
    body = rf"Ponds dry \cite{{lee}}. \begin{{thebibliography}}{{9}} {item} \end{{thebibliography}}"
    write_files(tmp_path, {"paper.tex": rf"\documentclass{{article}}\begin{{document}} {body} \end{{document}}"})
    assert "1 with an abstract" in cli("check", "--fetch", "--no-claims")[2]


def test_a_work_that_is_cited_by_identifier_needs_no_entry(judged, cli, tmp_path, services, sites):
    services.know(replace(DEPTH, pdf=None, retracted=True))
    sites.serve(PAGE, page("Why garden ponds dry out", f"{FINDING} {FILLER}"))
    claim = FINDING[:-1]
    text = f"{claim} [@doi:10.5555/DEPTH].\n\n{claim} [@blog].\n\n[@blog]: url:{PAGE}\n"
    write_files(tmp_path, {"paper.md": text})
    report = cli("check", "paper.md", "--fetch", "--format", "json")[1]
    assert [one["verdict"] for one in report["citations"]] == ["supported", "supported"]
    assert [one["code"] for one in report["findings"]] == ["retracted"]


def test_a_web_page_is_fetched_in_its_own_encoding(fetch, sites, cli):
    html = page("Why garden ponds dry out | The Pond Blog", f"Пруд высох. {FILLER}").encode("koi8-r")
    sites.serve(PAGE, html, Content_Type="text/html; charset=koi8-r")
    assert fetch(ONLINE) == "full text"
    assert "Пруд высох." in cli("library", "search", "пруд")[1]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ({"body": page("Why garden ponds dry out", FILLER), "status": 403}, "status 403"),
        ({"body": page("Page not found | Why garden ponds dry out", FILLER)}, "an error page"),
        ({"body": page("Why garden ponds dry out", f"{FILLER} Subscribe to continue reading.")}, "asks to sign in"),
        (
            {"body": page("Why garden ponds dry out", FILLER, '<script>{"isAccessibleForFree":false}</script>')},
            "paywall",
        ),
        ({"body": page("Best online casinos", FILLER)}, "this work's title"),
        ({"body": page("Why garden ponds dry out", "Loading")}, "hardly any text"),
        ({"status": 301, "Location": "/"}, "home page"),
    ],
)
def test_a_page_that_is_not_the_work_is_refused_with_its_cause(reply, cause, fetch, sites):
    sites.serve(PAGE, **reply)
    sites.serve("https://blog.test/", page("Why garden ponds dry out", FILLER))
    assert fetch(ONLINE) == "no text"
    assert cause in fetch.messages


def test_an_entry_can_not_point_at_the_local_network(fetch, sites):
    sites.addresses["blog.test"] = [["192.168.0.1"]]
    assert fetch(ONLINE) == "no text"
    assert "private address" in fetch.messages
    assert sites.requests == []


def test_one_service_being_down_is_told_and_stops_nothing(fetch, services):
    services.know(DEPTH)
    services.are_down("/crossref/")
    assert fetch(DEPTH.entry("lee")) == "an abstract or notes"
    assert (fetch.status, "Crossref is down (status 503)." in fetch.messages) == (0, True)


def test_the_writers_own_copy_is_kept_and_still_checked_for_a_retraction(fetch, services, sites, cli, tmp_path):
    services.know(Paper(DEPTH.title, DEPTH.doi, pdf=PDF, retracted=True))
    assert fetch(DEPTH.entry("lee"), **{"lee.pdf": paper(DEPTH.title, FINDING)}) == "full text"
    assert sites.requests == []
    status, report, _ = cli("check", "--no-claims", "--format", "json")
    assert (status, [(one["code"], one["key"]) for one in report["findings"]]) == (1, [("retracted", "lee")])
    write_files(tmp_path, {"paper.md": MANUSCRIPT.replace("summers", "summers, says a retracted study")})
    assert cli("check", "--no-claims")[0] == 0


@pytest.mark.parametrize("private", ["paper.md", "refs.bib"])
def test_nothing_of_a_local_only_file_is_sent(private, fetch, services):
    services.know(DEPTH)
    assert fetch(DEPTH.entry("lee"), **{".multilo/config.toml": f'local_only = ["{private}"]'}) == "no text"
    assert services.requests == []


@pytest.mark.parametrize("config", ['permissions = { web = "deny" }', 'local_onyl = ["refs.bib"]'])
def test_a_denial_or_a_broken_setting_outweighs_the_flag(config, fetch, services):
    fetch(DEPTH.entry("lee"), **{".multilo/config.toml": config})
    assert (fetch.status, services.requests) == (2, [])


def test_an_untrusted_project_can_neither_allow_the_web_nor_redirect_it(cli, tmp_path, services):
    elsewhere = json.dumps(services.addresses("arxiv")["arxiv"])
    config = f'permissions = {{ web = "allow" }}\nservices = {{ crossref = {elsewhere} }}'
    write_files(tmp_path, {"paper.md": MANUSCRIPT, "refs.bib": DEPTH.entry("lee"), ".multilo/config.toml": config})
    assert cli("library", "verify")[0] == 2
    assert cli("library", "find", "pond depth")[0] == 0
    assert services.requests == []
    cli("library", "verify", "--fetch")
    assert {request.split("/")[1] for request in services.requests} == {"crossref", "openalex", "europe_pmc"}


def test_a_damaged_cache_is_fetched_again(fetch, services, sites, own_cache):
    services.know(DEPTH)
    sites.serve(PDF, paper(DEPTH.title, FILLER, byline="Ada Lee"))
    fetch(DEPTH.entry("lee"))
    for kept in (*own_cache.glob("fetched-*/*/*"), *own_cache.glob("replies-*/*")):
        kept.write_text("{")
    assert fetch(DEPTH.entry("lee")) == "full text"
