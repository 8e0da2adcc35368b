"""`library import`, `library verify` and `library find`."""

import json
from dataclasses import replace

import pytest

from tests.pdf_writer import paper
from tests.projects import write_files
from tests.scholar.services import Paper

CLAIM = "Goldfish eat the eggs of frogs in garden ponds."
FISH = Paper("Goldfish as predators in garden ponds", "10.5555/fish", abstract=f"We watched 40 ponds at night. {CLAIM}")
BUSES = Paper("Bus lanes and commuting times", "10.5555/buses", "Kim", abstract="Buses were faster in lanes. " * 3)
HEAD = "---\nbibliography: refs.bib\n---\n\n"


@pytest.fixture
def project(tmp_path):
    return write_files(
        tmp_path, {"paper.md": f"{HEAD}Buses are fast [@kim2020].\n", "refs.bib": BUSES.entry("kim2020")}
    )


@pytest.mark.parametrize(
    "name", ["10.5555/fish", "https://doi.org/10.5555/fish", "doi:10.5555/FISH", "PMID: 123", "123"]
)
def test_an_identifier_is_imported_once(name, project, cli, services):
    services.know(replace(FISH, pmcid="PMC7"))
    assert cli("library", "import", name)[0] == 0
    assert "0 added, 1 skipped" in cli("library", "import", "10.5555/fish")[1]
    added = cli("library", "list", "--format", "json")[1][1]
    assert (added["id"], added["title"], added["abstract"]) == ("lee2020", FISH.title, FISH.abstract)


def test_a_preprint_is_imported_by_its_bare_id(project, cli, services, monkeypatch):
    monkeypatch.setenv("MULTILO_SERVICES", json.dumps(services.addresses("arxiv")))
    entry = (
        "<id>http://arxiv.org/abs/2101.00001v2</id><title>Ponds &amp; 100%\n } \\input{x}</title>"
        "<published>2021-01-04T10:00:00Z</published><author><name>Ada van Dijk</name></author>"
    )
    services.answer(
        "id_list=2101.00001", body=f'<feed xmlns="http://www.w3.org/2005/Atom"><entry>{entry}</entry></feed>'
    )
    cli("library", "import", "2101.00001v2")
    added = cli("library", "list", "--format", "json")[1][1]
    assert (added["title"], added["author"]) == ("Ponds & 100% } \\input{x}", [{"family": "van Dijk", "given": "Ada"}])
    assert "\\input" not in (project / "added-references.bib").read_text()


def test_one_unknown_identifier_does_not_stop_the_rest_and_a_retraction_is_told(project, cli, services):
    services.know(replace(FISH, retracted=True))
    status, out, messages = cli("library", "import", "10.5555/none", FISH.doi)
    assert (status, "1 added" in out) == (2, True)
    assert "10.5555/none was not found in Crossref, Europe PMC, OpenAlex." in messages
    assert "lee2020 has been retracted, according to Crossref." in messages


def test_each_entry_is_verified_and_none_is_called_fake(project, cli, services):
    gone = Paper("Newts and the moon in spring nights", "10.5555/newts", retracted=True)
    for known in (FISH, gone):
        services.know(known)
    entries = {
        "right": FISH.entry("right"),
        "year": FISH.entry("year", year=2002),
        "author": FISH.entry("author", author="Kim, Bo"),
        "other": BUSES.entry("other", doi=FISH.doi),
        "gone": gone.entry("gone"),
        "rare": BUSES.entry("rare", doi=""),
        "page": "@online{page, title = {A blog}, url = {https://blog.test/}}\n",
    }
    write_files(project, {"refs.bib": "".join(entries.values())})
    status, found, _ = cli("library", "verify", "--fetch", "--format", "json")
    assert status == 1
    assert {one["key"]: one["status"] for one in found} == {
        **dict.fromkeys(["year", "author", "other"], "differs"),
        "right": "verified",
        "gone": "retracted",
        "rare": "not-found",
        "page": "unchecked",
    }
    text = cli("library", "verify", "--fetch")[1]
    assert "the year is 2020 there, and 2002 here" in text
    assert not any(word in text.lower() for word in ("fake", "fabricat", "invented"))


@pytest.mark.parametrize(("down", "expected"), [("nobody", (0, "not-found")), ("/openalex/", (2, "unchecked"))])
def test_not_found_needs_every_service_to_have_answered_and_is_no_warning(down, expected, project, cli, services):
    services.are_down(down)
    status, [found], _ = cli("library", "verify", "--fetch", "--format", "json")
    assert (status, found["status"]) == expected


def test_a_claim_finds_its_source_with_the_passage_and_a_retracted_one_comes_last(judged, project, cli, services):
    services.find(Paper("Fish and frogs", "10.5555/bad", abstract=FISH.abstract, retracted=True), FISH)
    found = cli("library", "find", CLAIM.replace("eat", "eat 62.5% of"), "--fetch", "--format", "json")[1]
    assert not any("62" in request.partition("?")[2] for request in services.requests)
    found = cli("library", "find", CLAIM, "--fetch", "--format", "json")[1]
    assert [(one["id"], one["origin"], one["passage"], one["supports"], one["retraction"]) for one in found] == [
        ("doi:10.5555/fish", "Crossref, OpenAlex", CLAIM, True, ""),
        ("doi:10.5555/bad", "Crossref, OpenAlex", CLAIM, True, "has been retracted, according to Crossref"),
    ]


@pytest.fixture
def review(project):
    listed = ["References", f"1. Lee A. {FISH.title}. J Inv Ponds. 2020;3:1-9.", "2. Kim A. Buses. J Bus. 2019;1:1."]
    text = "Few have asked what goldfish do to the other animals of garden ponds."
    return write_files(project, {"private/review.pdf": paper("A review of life in garden ponds", text, listed)})


def test_the_library_comes_first_then_its_reference_lists_then_the_services(review, cli, services):
    services.find(Paper("Goldfish in Welsh garden ponds", "10.5555/wales", abstract=FISH.abstract), FISH)
    found = cli("library", "find", "goldfish", "garden ponds", "--fetch", "--format", "json")[1]
    assert [(one["id"], one["origin"]) for one in found] == [
        ("review", "your library"),
        ("doi:10.5555/fish", "the reference list of review"),
        ("doi:10.5555/wales", "Crossref, OpenAlex"),
    ]


def test_without_consent_a_reference_list_still_gives_leads(review, cli, services):
    _, out, messages = cli("library", "find", "goldfish predators")
    assert f"Lee A. {FISH.title}" in " ".join(out.split())
    assert "The web was not used" in messages
    assert services.requests == []


def test_a_local_only_papers_reference_list_is_not_looked_up(review, cli, services):
    write_files(review, {".multilo/config.toml": 'local_only = ["private/"]'})
    assert len(cli("library", "find", "goldfish garden", "--fetch", "--format", "json")[1]) == 2
    assert not any("predators" in request for request in services.requests)


@pytest.mark.parametrize(("local_only", "ids"), [([], ["doi:10.5555/fish"]), (["paper.md"], [])])
def test_every_flagged_claim_is_searched_for_unless_it_is_local_only(local_only, ids, judged, project, cli, services):
    files = {"paper.md": f"{HEAD}{CLAIM[:-1]} [@kim].\n", "refs.bib": BUSES.entry("kim", abstract=BUSES.abstract)}
    write_files(project, files | {".multilo/config.toml": f"local_only = {json.dumps(local_only)}"})
    services.find(FISH)
    assert [one["id"] for one in cli("library", "find", "--fetch", "--format", "json")[1]] == ids
    assert bool(services.requests) is bool(ids)
