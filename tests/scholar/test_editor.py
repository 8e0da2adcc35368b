"""Over LSP. The server is another process, so no record here has a link that it could download."""

import asyncio

import pytest
from lsprotocol import types

from tests.projects import write_files
from tests.scholar.services import Paper
from tests.server.writer import PATIENCE, editing

PAPER = "paper.md"
FINDING = "Shallow ponds dried out more often than deep ponds in hot summers."
CLAIM = "Goldfish eat the eggs of frogs in garden ponds."
DEPTH = Paper("Depth and summer drying of garden ponds", "10.5555/depth", pmcid="PMC1")
FISH = Paper("Goldfish as predators", "10.5555/fish", "Kim", abstract=f"We watched 40 ponds. {CLAIM}", pmcid="PMC2")
TEXT = f"---\nbibliography: refs.bib\n---\n\n{FINDING[:-1]} [@lee2020].\n\n{CLAIM}\n"


@pytest.fixture
def project(tmp_path, services, judged):
    services.know(DEPTH, full_text=f"We surveyed 120 garden ponds. {FINDING}")
    return write_files(tmp_path, {PAPER: TEXT, "refs.bib": DEPTH.entry("lee2020")})


async def hover_has(writer, words, wanted):
    async with asyncio.timeout(PATIENCE):
        while wanted not in await writer.hover(PAPER, words):  # noqa: ASYNC110
            await asyncio.sleep(0.05)


async def test_one_consent_fetches_what_is_cited_now_and_later(project, services):
    services.know(FISH, full_text=CLAIM)
    write_files(project, {"refs.bib": DEPTH.entry("lee2020") + FISH.entry("kim2020")})
    async with editing(project) as writer:
        writer.answers.append("Always for this project")
        writer.open(PAPER)
        await hover_has(writer, "lee2020", "**supported**")
        assert "The full text is from Europe PMC." in await writer.hover(PAPER, "lee2020")
        assert not any(FISH.doi in request for request in services.requests)
        writer.type(PAPER, "garden ponds.", "garden ponds [@kim2020].")
        await hover_has(writer, "kim2020", "**supported**")
        assert len(writer.questions) == 1
    assert not (project / ".multilo").exists()


async def test_after_a_no_nothing_is_sent_and_hover_and_coverage_lead_to_fetching(project, services):
    async with editing(project) as writer:
        writer.answers.append("Deny")
        writer.open(PAPER)
        await writer.until(lambda: "Sources were not fetched" in writer.messages)
        await hover_has(writer, "lee2020", "Fetch missing sources")
        assert "Fetch missing sources" in await writer.actions(PAPER, "lee2020")
        assert services.requests == []

        [lens] = await writer.client.text_document_code_lens_async(types.CodeLensParams(writer.document(PAPER)))
        writer.answers += ["Fetch missing sources", "Allow"]
        await writer.command(lens.command.command.removeprefix("multilo."), **lens.command.arguments[0])
        assert "1 with full text" in writer.messages
        await hover_has(writer, "lee2020", "**supported**")


async def test_accepting_adds_the_entry_the_text_and_the_marker_and_one_undo_takes_all_back(project, services):
    services.know(FISH, full_text=CLAIM)
    services.find(FISH)
    async with editing(project, settings={"permissions": {"web": "allow"}}) as writer:
        writer.open(PAPER)
        writer.answers += ["1. Kim 2020. Goldfish as predators", "A separate file, added-references.bib"]
        [found] = await writer.act(PAPER, "Goldfish", "Find sources for this sentence")
        assert (found["passage"], found["supports"], found["claim"]) == (CLAIM, True, CLAIM)
        assert "garden ponds [@kim2020]." in writer.text(PAPER)
        sources = await writer.command("listLibrary", uri=writer.uri(PAPER))
        assert {one["key"]: one["text"] for one in sources}["kim2020"] == "full text"

        writer.type(PAPER, "Shallow", "Very shallow")
        await writer.command("undoRun", uri=writer.uri(PAPER))
        assert writer.text(PAPER) == TEXT.replace("Shallow", "Very shallow")
        assert not (project / "added-references.bib").exists()


async def test_a_source_joins_the_citation_that_is_there(project, services):
    services.know(FISH)
    async with editing(project, settings={"new_references": "refs.bib", "claim_check": False}) as writer:
        writer.open(PAPER)
        start = {"line": 4, "character": 0}
        place = {"uri": writer.uri(PAPER), "range": {"start": start, "end": start}}
        for _ in range(2):
            assert (await writer.command("addSource", id=f"doi:{FISH.doi}", **place))["key"] == "kim2020"
        assert writer.text(PAPER) == TEXT.replace("@lee2020", "@lee2020; @kim2020")


async def test_a_typed_out_bibliography_gets_one_bibitem(tmp_path, services):
    services.know(FISH)
    opening = [r"\documentclass{article}", r"\begin{document}", CLAIM, "", r"Ponds dry \cite{lee}."]
    listed = [r"\begin{thebibliography}{9}", r"\bibitem{lee} A. Lee. Ponds. 2020.", r"\end{thebibliography}"]
    text = "\n".join([*opening, *listed, r"\end{document}"])
    async with editing(write_files(tmp_path, {"paper.tex": text}), settings={"claim_check": False}) as writer:
        writer.open("paper.tex")
        start = {"line": 2, "character": 0}
        for _ in range(2):
            place = {"uri": writer.uri("paper.tex"), "range": {"start": start, "end": start}}
            key = (await writer.command("addSource", id=FISH.doi, **place))["key"]
        assert [writer.text("paper.tex").count(f"\\{name}{{{key}}}") for name in ("cite", "bibitem")] == [1, 1]
        assert writer.text("paper.tex").count(FISH.title) == 1
    assert not list(tmp_path.glob("*.bib"))


async def test_an_import_and_a_verification_bring_a_retraction_to_the_citation(tmp_path, services):
    services.know(FISH)
    services.know(Paper(DEPTH.title, DEPTH.doi, retracted=True))
    write_files(tmp_path, {PAPER: TEXT, "refs.bib": DEPTH.entry("lee2020")})
    async with editing(tmp_path, settings={"new_references": "refs.bib", "claim_check": False}) as writer:
        writer.open(PAPER)
        assert await writer.command("importReferences", items=[FISH.doi], uri=writer.uri(PAPER)) == ["kim2020"]
        assert writer.questions == []
        writer.answers.append("Allow")
        found = await writer.command("verifyReferences", uri=writer.uri(PAPER))
        assert [(one["key"], one["status"]) for one in found] == [("lee2020", "retracted"), ("kim2020", "verified")]
        await writer.sees(PAPER, "retracted", "lee2020")
