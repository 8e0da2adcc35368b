"""Agent edits become workspace edits, and suggestions become code actions."""

import asyncio

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tests.projects import write_files
from tests.scripted_model import Say, call
from tests.server.writer import editing

PAPER = "paper.md"
TEXT = "# Ponds\r\n\r\nThe 🐸 pond was very\r\ndeep in spring.\r\n\r\nThe reeds were tall.\r\n"


@pytest.fixture
def project(tmp_path):
    return write_files(tmp_path, {PAPER: TEXT})


@pytest.fixture
async def writer(project, model):
    async with editing(project) as writer:
        writer.open(PAPER)
        yield writer


def run(writer, **more):
    return writer.command("runAgent", agent="edit", uri=writer.uri(PAPER), instruction="Tighten it.", **more)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
async def test_an_edit_lands_in_the_buffer_and_its_undo_keeps_later_typing(project, model, encoding):
    model.will(call("edit_file", path=PAPER, old="pond was very deep", new="pond was deep"))
    async with editing(project, encoding) as writer:
        writer.open(PAPER)
        result = await run(writer)
        assert result["status"] == "done"
        assert writer.text(PAPER) == TEXT.replace(" very", "")
        assert (project / PAPER).read_bytes() == TEXT.encode()

        writer.type(PAPER, "🐸", "🐸 old")
        await writer.command("undoRun", runId=result["runId"])
        assert writer.text(PAPER) == TEXT.replace("🐸", "🐸 old")


async def test_the_model_sees_the_buffer_the_selection_and_the_rules(writer, model):
    write_files(writer.root, {".multilo/voice.md": "Use British spelling."})
    writer.type(PAPER, "tall", "tall and unsaved")
    selection = {"start": {"line": 5, "character": 4}, "end": {"line": 5, "character": 9}}
    await run(writer, range=selection)
    system, request = (message["content"] for message in model.requests[0]["messages"])
    assert "Use British spelling." in system
    assert "tall and unsaved" in request
    assert '<selection name="paper.md">\nreeds\n</selection>' in request
    assert any(
        isinstance(report, types.WorkDoneProgressEnd) for [*_, report] in writer.client.progress_reports.values()
    )


async def test_an_edit_that_the_editor_only_claims_to_have_applied_is_not_believed(writer, model):
    model.will(call("edit_file", path=PAPER, old="very deep", new="deep"))
    writer.skips_edits = True
    assert "No file was changed." in (await run(writer))["summary"]
    assert "Changed" not in model.results()[0]


@pytest.mark.parametrize("checks_versions", [True, False])
async def test_typing_just_before_an_edit_lands_garbles_nothing(project, model, checks_versions):
    model.will(call("edit_file", path=PAPER, old="The reeds were", new="All reeds stood"))
    async with editing(project, checks_versions=checks_versions) as writer:
        writer.open(PAPER)
        writer.interruptions = [
            lambda: writer.type(PAPER, "# Ponds", "# Ponds\r\n\r\nNew."),
            lambda: writer.type(PAPER, "Ponds", "Pools"),
            lambda: writer.type(PAPER, "The reeds", "Look. The reeds"),
        ]
        await run(writer)
    expected = TEXT.replace("# Ponds", "# Pools\r\n\r\nNew.").replace("The reeds were", "Look. All reeds stood")
    assert writer.text(PAPER) == expected


async def test_a_suggestion_waits_until_it_is_accepted_or_rejected(writer, model):
    first = {"path": PAPER, "old": "very deep", "new": "deep", "reason": "Shorter."}
    second = {"path": PAPER, "old": "were tall", "new": "stood tall", "reason": "Livelier."}
    model.will(Say(calls=[("suggest_edit", first), ("suggest_edit", second)]))
    await run(writer)
    assert writer.text(PAPER) == TEXT

    writer.type(PAPER, "# Ponds", "# Ponds\r\n\r\nNew words.")
    await writer.sees(PAPER, "suggestion", "were tall")
    await writer.act(PAPER, "were tall", "Reject")
    await writer.act(PAPER, "very", "Accept suggestion")
    await writer.until(lambda: not writer.squiggles(PAPER))
    assert writer.text(PAPER).endswith("pond was\r\ndeep in spring.\r\n\r\nThe reeds were tall.\r\n")


@pytest.mark.parametrize("way", ["command", "progress"])
async def test_stopping_closes_the_request_and_keeps_what_was_done(writer, model, way):
    model.will(call("edit_file", path=PAPER, old="were tall", new="stood tall"), Say("And then", finish="hang"))
    running = asyncio.ensure_future(run(writer))
    await writer.until(model.hanging.is_set)
    if way == "command":
        await writer.command("stopRun")
    else:
        [token] = writer.client.progress_reports
        writer.client.window_work_done_progress_cancel(types.WorkDoneProgressCancelParams(token))
    assert (await running)["status"] == "stopped"
    await writer.until(model.hung_up.is_set)
    assert "stood tall" in writer.text(PAPER)


async def test_with_no_model_it_says_how_to_choose_one(project):
    async with editing(project) as writer:
        writer.open(PAPER)
        assert (await run(writer))["status"] == "failed"
        await writer.until(lambda: "MULTILO_MODEL" in writer.messages)


async def test_bad_arguments_are_answered_with_what_is_wrong(writer):
    with pytest.raises(JsonRpcException, match="agent: Field required"):
        await writer.command("runAgent", uri=writer.uri(PAPER))


async def test_history_is_listed_shown_and_restored(writer, model):
    model.will(call("edit_file", path=PAPER, old="were tall", new="stood tall"))
    await run(writer)
    [version] = await writer.command("listHistory", uri=writer.uri(PAPER))
    assert await writer.command("showVersion", id=version["id"]) == TEXT
    assert (await writer.command("showRun"))[0]["before"] == TEXT
    await writer.command("restore", id=version["id"])
    assert writer.text(PAPER) == TEXT
    assert "| Ponds |" in await writer.command("exportLog")


async def test_our_own_clients_get_the_event_stream_and_can_chat(project, model):
    model.will(call("ask", question="Which?", choices=["This", "That"]), "You chose that.")
    async with editing(project, ui=True) as writer:
        writer.open(PAPER)
        writer.answers.append("That")
        chat_id = (await writer.command("openChat"))["chatId"]
        assert [one["text"] for one in await writer.command("completeChat", text="See @pa")] == ["@paper.md "]
        result = await writer.command("sendChat", chatId=chat_id, text="Look at @paper.md")
        assert (result["answer"], model.results()) == ("You chose that.", ["The writer chose: That"])
        kinds = [sent.event.type for sent in writer.sent["multilo/event"]]
        assert {"said", "meter", "toolUse", "toolResult", "text", "usage"} < set(kinds)
        assert (kinds[0], kinds[-1]) == ("started", "finished")
        assert [chat["title"] for chat in await writer.command("listChats")] == ["Look at @paper.md"]
        lines = (await writer.command("openChat", chatId=chat_id))["lines"]
        assert [line["kind"] for line in lines] == ["request", "result", "reply"]
        counts = await writer.command("count", uri=writer.uri(PAPER))
        assert (counts["characters"], counts["words"]) == (len(TEXT), 12)
