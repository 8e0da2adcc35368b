import asyncio

import pytest
from lsprotocol import types

from tests.projects import write_files
from tests.scripted_model import call
from tests.server.writer import editing

PAPER, TEXT = "paper.md", "The pond was very deep.\n"
ON_SAVE = {"on": "save", "files": "*.md", "agent": "edit", "instruction": "Tighten it."}
ON_RESULTS = {"on": "new-file", "files": "results/", "agent": "edit", "instruction": "Describe it."}
LONGER_THAN_THE_PAUSE = 3


@pytest.fixture
def project(tmp_path):
    return write_files(tmp_path, {PAPER: TEXT, "results/old.csv": "depth\n1\n"})


async def opened(writer):
    writer.open(PAPER)
    await writer.command("listLibrary", uri=writer.uri(PAPER))


def save(writer):
    writer.client.text_document_did_save(types.DidSaveTextDocumentParams(writer.document(PAPER)))


async def test_a_save_starts_one_run_whose_edits_wait(project, model):
    model.will(call("edit_file", path=PAPER, old="very deep", new="deep"))
    async with editing(project, settings={"triggers": [ON_SAVE]}) as writer:
        await opened(writer)
        save(writer)
        save(writer)
        await writer.sees(PAPER, "suggestion", "very deep")
        await writer.until(lambda: "Done." in writer.messages)
        save(writer)
        await asyncio.sleep(LONGER_THAN_THE_PAUSE)
        assert writer.text(PAPER) == TEXT
    assert len(model.requests) == 2


async def test_a_new_file_starts_a_run_that_cannot_set_itself_off(project, model):
    model.will(call("create_file", path="results/notes.md", text="The ponds are deep.\n"))
    async with editing(project, settings={"triggers": [ON_RESULTS]}) as writer:
        await opened(writer)
        write_files(project, {"results/new.csv": "depth\n207\n"})
        await writer.until(lambda: "Done." in writer.messages)
        assert "207" in model.sent
        assert not (project / "results/notes.md").exists()

        await writer.command("acceptSuggestions", uri=writer.uri("results/notes.md"))
        assert (project / "results/notes.md").exists()
        await asyncio.sleep(LONGER_THAN_THE_PAUSE + 1)
    assert len(model.requests) == 2


async def test_a_flood_of_files_starts_nothing(project, model):
    async with editing(project, settings={"triggers": [ON_RESULTS]}) as writer:
        await opened(writer)
        write_files(project, {f"results/{number}.csv": "1" for number in range(40)})
        await writer.until(lambda: "none was run" in writer.messages)
    assert not model.requests


async def test_all_triggered_runs_share_a_budget(project, model):
    async with editing(project, settings={"triggers": [ON_RESULTS], "token_budget": 4_000}) as writer:
        await opened(writer)
        write_files(project, {f"results/{number}.csv": "1" for number in range(9)})
        await writer.until(lambda: "token_budget" in writer.messages)
    assert 0 < len(model.requests) < 9


@pytest.mark.parametrize(("answer", "runs"), [("Trust this project", True), ("Don't trust", False)])
async def test_a_project_s_own_trigger_needs_trust(project, model, answer, runs):
    config = '[[triggers]]\non = "save"\nfiles = "*.md"\nagent = "edit"\ninstruction = "Tighten it."\n'
    write_files(project, {".multilo/config.toml": config})
    async with editing(project) as writer:
        writer.answers = [answer]
        await opened(writer)
        await writer.until(lambda: writer.questions)
        await writer.command("listLibrary", uri=writer.uri(PAPER))
        save(writer)
        await (writer.until(lambda: model.requests) if runs else asyncio.sleep(LONGER_THAN_THE_PAUSE))
    assert "Tighten it." in writer.questions[0]
    assert bool(model.requests) == runs
