"""A pause in typing, or a command, brings suggestions that wait."""

import asyncio
import json

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tests.projects import bibtex, write_files
from tests.scripted_model import Say
from tests.server.writer import editing

PAPER = "paper.md"
FIRST = "The ponds was sampled in order to count 12 newts [@alder2019]. It is clear that they\ndry out."
SECOND = "Reeds grow along the northern bank of every pond."
TEXT = f"# Ponds\n\n{FIRST}\n\n{SECOND}\n"
GRAMMAR, SHORTER = ("ponds was", "ponds were"), ("It is clear that they dry", "They dry")
LONGER_THAN_THE_PAUSE = 3


def proposing(*edits):
    return "```json\n" + json.dumps([{"old": old, "new": new, "reason": "Clearer."} for old, new in edits]) + "\n```"


def suggested(writer):
    return {words for code, words in writer.squiggles(PAPER) if code == "suggestion"}


def paragraphs_sent(model):
    return [request["messages"][-1]["content"] for request in model.requests]


@pytest.fixture
def project(tmp_path, model):
    model.otherwise = "[]"
    return write_files(tmp_path, {PAPER: TEXT, "refs.bib": bibtex("alder2019"), ".multilo/voice.md": "Be brief."})


async def opened(writer):
    writer.open(PAPER)
    await writer.command("listLibrary", uri=writer.uri(PAPER))


async def test_nothing_is_sent_until_they_are_switched_on(project, model):
    write_files(project, {".multilo/config.toml": "inline_suggestions = true"})
    async with editing(project) as writer:
        await opened(writer)
        writer.type(PAPER, "Reeds", "Tall reeds")
        await writer.until(lambda: writer.questions)
        await asyncio.sleep(LONGER_THAN_THE_PAUSE)
    assert "Trust the project" in writer.questions[0]
    assert not model.requests


async def test_an_editor_that_sends_whole_documents_has_the_changed_paragraph_read(project, model):
    async with editing(project, settings={"inline_suggestions": True}) as writer:
        await opened(writer)
        change = types.TextDocumentContentChangeWholeDocument(TEXT.replace("Reeds", "Tall reeds"))
        document = types.VersionedTextDocumentIdentifier(2, writer.uri(PAPER))
        writer.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        await writer.until(lambda: model.requests)
    assert paragraphs_sent(model) == [SECOND.replace("Reeds", "Tall reeds")]


async def test_a_pause_brings_suggestions_and_accepting_one_asks_for_no_more(project, model):
    model.will(proposing(GRAMMAR, SHORTER))
    async with editing(project, settings={"inline_suggestions": True}) as writer:
        await opened(writer)
        for old, new in [("out.", "out e."), ("out e.", "out ear."), ("out ear.", "out early.")]:
            writer.type(PAPER, old, new)
        await writer.sees(PAPER, "suggestion", "ponds was")
        assert paragraphs_sent(model) == [FIRST.replace("out.", "out early.")]
        assert "Be brief." in model.sent

        await writer.act(PAPER, "ponds was", "Accept suggestion")
        await asyncio.sleep(LONGER_THAN_THE_PAUSE)
        assert "The ponds were sampled" in writer.text(PAPER)
        assert suggested(writer) == {"It is clear that they\ndry"}
        assert len(model.requests) == 1


async def test_a_stale_request_is_closed(project, model):
    model.will(Say("[", finish="hang"))
    async with editing(project, settings={"inline_suggestions": True}) as writer:
        await opened(writer)
        writer.type(PAPER, "Reeds", "Tall reeds")
        await writer.until(model.hanging.is_set)
        writer.type(PAPER, "Tall", "Short")
        await writer.until(model.hung_up.is_set)
        await writer.until(lambda: len(model.requests) == 2)
    assert paragraphs_sent(model)[1].startswith("Short reeds")


async def test_the_budget_caps_them_without_a_question(project, model):
    async with editing(project, settings={"inline_suggestions": True, "token_budget": 50}) as writer:
        await opened(writer)
        writer.type(PAPER, "Reeds", "Tall reeds")
        await writer.until(lambda: "token_budget" in writer.messages)
    assert not model.requests
    assert not writer.questions


async def test_on_command_they_pass_the_guard_follow_the_text_and_stay_rejected(project, model):
    unsafe = [("count 12 newts", "count newts"), (" [@alder2019]", ""), ("dry out", "dry out [@birch2020]")]
    model.otherwise = lambda request: proposing(*unsafe, ("not there", "x"), GRAMMAR, SHORTER)
    async with editing(project) as writer:
        await opened(writer)
        assert await writer.command("suggest", uri=writer.uri(PAPER)) == 2
        assert sorted(paragraphs_sent(model)) == [SECOND, FIRST]

        writer.type(PAPER, "# Ponds", "# Ponds of the valley")
        await writer.act(PAPER, "ponds was", "Reject suggestion")
        assert await writer.command("suggest", uri=writer.uri(PAPER)) == 0
        assert len(model.requests) == 2
        assert suggested(writer) == {"It is clear that they\ndry"}

        writer.type(PAPER, "out.", "up.")
        await writer.until(lambda: not suggested(writer))


async def test_they_keep_inside_a_selection(project, model):
    model.will(proposing(GRAMMAR, SHORTER))
    async with editing(project) as writer:
        await opened(writer)
        selection = {"start": {"line": 2, "character": 0}, "end": {"line": 2, "character": 21}}
        await writer.command("suggest", uri=writer.uri(PAPER), range=selection)
        assert suggested(writer) == {"ponds was"}


async def test_a_long_document_shows_an_estimate_first(project, model):
    write_files(project, {PAPER: "".join(f"Paragraph {n} tells of the reeds and ponds.\n\n" for n in range(12))})
    async with editing(project) as writer:
        await opened(writer)
        with pytest.raises(JsonRpcException, match="nothing was sent"):
            await writer.command("suggest", uri=writer.uri(PAPER))
    assert writer.questions[0].startswith("Reading 12 paragraphs")
    assert not model.requests


async def test_a_local_only_paragraph_reaches_no_hosted_model(project, model):
    async with editing(project, settings={"local_only": [PAPER]}) as writer:
        await opened(writer)
        with pytest.raises(JsonRpcException, match="local-only"):
            await writer.command("suggest", uri=writer.uri(PAPER))
    assert not model.requests
