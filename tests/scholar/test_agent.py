"""The agent find-sources, with a scripted model."""

import pytest

from tests.projects import bibtex, write_files
from tests.scholar.services import Paper
from tests.scripted_model import call

CLAIM = "Goldfish eat the eggs of frogs in garden ponds."
FISH = Paper("Goldfish as predators", "10.5555/fish", "Kim", abstract=f"We watched 40 ponds at night. {CLAIM}")
TEXT = f"---\nbibliography: refs.bib\n---\n\n{CLAIM}\n"
SEARCH, ADD = call("find_sources", query=CLAIM), call("add_source", id=f"doi:{FISH.doi}")


@pytest.fixture
def project(tmp_path, services, monkeypatch):
    services.find(FISH)
    monkeypatch.setenv("MULTILO_NEW_REFERENCES", "refs.bib")
    return write_files(tmp_path, {"paper.md": TEXT, "refs.bib": bibtex("alder2019")})


def test_a_found_work_enters_from_its_record_and_leaves_with_the_run(project, model, cli):
    model.will(
        SEARCH, ADD, call("suggest_edit", path="paper.md", old="ponds.", new="ponds [@kim2020].", reason="It says so.")
    )
    assert cli("run", "find-sources", "paper.md", "--yes")[0] == 0
    found, added, suggested = model.results()[:3]
    assert f"id doi:{FISH.doi}: Kim 2020. Goldfish as predators" in found
    assert CLAIM in found
    assert added == "kim2020 is in the library, with an abstract or notes."
    assert "Nothing was changed" not in suggested
    assert FISH.journal in (project / "refs.bib").read_text()
    cli("history", "undo")
    assert (project / "refs.bib").read_text() == bibtex("alder2019")


def test_a_work_that_no_service_knows_can_not_be_added(project, model, cli):
    model.will(call("add_source", id="10.5555/made-up"), call("add_source", id="Kim 2020, Goldfish"))
    cli("run", "find-sources", "paper.md", "--yes")
    assert ["was not found" in model.results()[0], "neither a key" in model.results()[1]] == [True, True]
    assert (project / "refs.bib").read_text() == bibtex("alder2019")


def test_a_run_asks_once_and_a_no_holds(project, model, cli, services):
    model.will(SEARCH, ADD)
    assert cli("run", "find-sources", "paper.md")[2].count("Nobody is here to answer") == 1
    assert all("The web was not used" in result for result in model.results())
    assert services.requests == []


def test_a_conversation_that_has_read_local_only_text_stays_off_the_web(project, model, cli, services, monkeypatch):
    write_files(project, {"private/notes.txt": "Unpublished.", ".multilo/config.toml": 'local_only = ["private/"]'})
    monkeypatch.setenv(
        "MULTILO_MODELS", f'[{{"name": "openai/scripted", "api_base": "{model.url}/v1", "local": true}}]'
    )
    model.will(call("read_file", path="private/notes.txt"), SEARCH, ADD)
    cli("run", "find-sources", "paper.md", "--yes")
    assert "Unpublished." in model.results()[0]
    assert all("local-only" in result for result in model.results()[1:])
    assert services.requests == []
