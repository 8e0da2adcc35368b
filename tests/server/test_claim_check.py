"""Verdicts become diagnostics, with the real judge."""

import pytest
from lsprotocol import types

from tests.projects import write_files
from tests.server.writer import editing

PAPER = "paper.md"
PLANTED = {
    ("unrelated", "traffic2022"),
    ("contradicted", "depth2021"),
    ("weak", "reeds2023"),
    ("unknown-key", "newts2091"),
}


@pytest.fixture
async def writer(judge, example):
    async with editing(example) as writer:
        writer.open(PAPER)
        await writer.until(lambda: writer.squiggles(PAPER) == PLANTED)
        yield writer


async def test_each_planted_fault_is_shown_explained_and_fixed(writer):
    hover = await writer.hover(PAPER, "depth2021")
    assert "Example Pond Survey 2021" in hover
    assert "**supported**" in hover
    assert "Shallow ponds dried out more often than deep ponds in hot summers. — depth2021, p. 2" in hover

    await writer.act(PAPER, "Shade from trees", "Cite shade2022 instead")
    await writer.act(PAPER, "62%", "Correct the number")
    await writer.act(PAPER, "newts2091", "Change to newts2019")
    await writer.until(lambda: writer.squiggles(PAPER) == {("weak", "reeds2023")})
    for fixed in ("of ponds [@shade2022].", "survey, 26% dried", "hatched [@newts2019]."):
        assert fixed in writer.text(PAPER)
    assert not (writer.root / ".multilo").exists()


async def test_a_verdict_follows_typing(writer):
    writer.type(PAPER, "[@fish2020]", "[@traffic2022 ]")
    await writer.until(lambda: len(writer.client.diagnostics[writer.uri(PAPER)]) == len(PLANTED) + 1)


async def test_a_checked_citation_is_quiet_until_its_claim_changes(writer):
    await writer.act(PAPER, "reeds2023", "I checked this")
    await writer.until(lambda: writer.squiggles(PAPER) == PLANTED - {("weak", "reeds2023")})
    assert 'key = "reeds2023"' in (writer.root / ".multilo" / "checked.toml").read_text()
    writer.type(PAPER, "causes a rise", "causes a steep rise")
    await writer.sees(PAPER, "weak", "reeds2023")


async def test_one_line_says_how_much_was_checked_and_the_source_opens_at_its_page(writer):
    [lens] = await writer.client.text_document_code_lens_async(types.CodeLensParams(writer.document(PAPER)))
    assert lens.command.title == "6 citations: 2 supported, 3 flagged, 1 not checked (1 not in the library)"
    assert (await writer.act(PAPER, "62%", "Open the source at page 2")).endswith("depth2021.pdf#page=2")


async def test_an_uncited_sentence_finds_its_source(writer):
    writer.type(PAPER, "We ask", "Shaded ponds lose less water to evaporation.\nWe ask")
    writer.answers.append("shade2022")
    await writer.act(PAPER, "Shaded ponds", "Find sources")
    assert "to evaporation [@shade2022].\n" in writer.text(PAPER)

    writer.type(PAPER, "We ask", "Newts return to breed in the pond where they hatched [@].\nWe ask")
    offered = await writer.client.text_document_completion_async(
        types.CompletionParams(**writer.at(PAPER, "].\nWe ask"))
    )
    assert offered.items[0].label == "newts2019"


async def test_a_fix_changes_a_typed_citation_and_its_reference_together(judge, example):
    listed = "# References\n\n1. Example Transport Institute (2022). Bus lanes and commuting times (invented).\n"
    sentence = "Shade from trees lowers the summer water temperature of ponds"
    write_files(example, {"typed.md": f"{sentence} [1].\n\n{listed}"})
    async with editing(example) as writer:
        writer.open("typed.md")
        await writer.sees("typed.md", "unrelated", "1")
        await writer.act("typed.md", "1]", "Cite shade2022 as well")
        assert f"{sentence} [1, 2]." in writer.text("typed.md")
        assert "\n2. Example Water Laboratory (2022). Tree shade and" in writer.text("typed.md")


async def test_without_the_judge_it_asks_says_so_once_and_the_rest_works(example, empty_cache):
    async with editing(example) as writer:
        writer.answers.append("Not now")
        writer.open(PAPER)
        await writer.until(lambda: "judge is not installed" in writer.messages)
        assert ["huggingface.co" in question for question in writer.questions] == [True]
        assert ("unknown-key", "newts2091") in writer.squiggles(PAPER)
        assert "no-judge" in await writer.hover(PAPER, "depth2021")
        assert len(writer.client.messages) == 1
    assert not list(empty_cache.rglob("*.onnx"))
