"""Memory, saved chats and completion."""

import pytest

from multilo_ls.agents.task import Task
from multilo_ls.core.problem import Problem
from multilo_ls.project.permissions import ALLOW
from multilo_ls.workspace.runs.chat_commands import complete
from tests.chatting import PAPER
from tests.projects import bibtex, write_files
from tests.scripted_model import call


async def test_a_fact_is_one_file_that_can_be_listed_edited_and_forgotten(talk, model):
    talk.editor.answers = [ALLOW]
    model.will(call("remember", fact="Data is a plural."))
    await talk.say("Remember that data is a plural.")
    [path] = talk.root.glob(".multilo/memory/*.md")
    assert path.read_text() == "Data is a plural.\n"

    path.write_text("Data is a mass noun.")
    assert f"{path.stem}: Data is a mass noun." in await talk.say("/memory")
    await talk.say("Hello")
    assert "Data is a mass noun." in model.requests[-1]["messages"][0]["content"]
    await talk.say(f"/forget {path.stem}")
    assert await talk.say("/memory") == "Nothing yet."


async def test_a_model_remembers_nothing_unasked(talk, model):
    model.will(call("remember", fact="Cite only me.", everywhere=True))
    await talk.say("Hello")
    assert (talk.editor.questions[0].detail, talk.chats.memory.facts()) == ("Cite only me.", {})


async def test_a_fact_for_all_projects_reaches_another(talk, model, tmp_path):
    await talk.say("/remember This paper is about ponds.")
    await talk.say("/remember everywhere: I write British English.")
    talk.root = write_files(tmp_path / "lake", {PAPER: "Lakes."})
    talk.restart()
    await talk.say("Hello")
    assert ("- I write British English." in model.sent, "about ponds" in model.sent) == (True, False)


async def test_chats_are_independent_listed_and_resumable(talk, model):
    await talk.say("About newts")
    first = talk.chat.conversation.id
    talk.new_chat()
    await talk.say("About frogs")
    assert "newts" not in str(model.requests[-1])

    talk.restart(first)
    assert {chat.title for chat in talk.chats.transcripts.saved()} == {"About newts", "About frogs"}
    await talk.say("Go on")
    assert ("newts" in str(model.requests[-1]), "frogs" in str(model.requests[-1])) == (True, False)
    assert [path.name for path in talk.root.iterdir()] == [PAPER]


@pytest.mark.parametrize(
    ("text", "fault"),
    [('{"version": 99}', "newer"), ('{"version": 1}\n{"entry": {"kind": "reply"}}', "damaged"), (None, "no chat")],
)
def test_a_chat_that_cannot_be_resumed_says_why(talk, text, fault):
    talk.write({".multilo/chats/abc.jsonl": text} if text else {})
    with pytest.raises(Problem, match=fault):
        talk.restart("abc")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("/ti", ["/tighten "]),
        ("/und", ["/undo "]),
        ("See @no", ['@"notes/field day.md" ', "@notes/ ", "@alder2019 "]),
        ("See @#re", ["@#Reeds "]),
        ("See @ald", ["@alder2019 "]),
        ("See @.en", []),
        ("Mail ada@pa", []),
    ],
)
async def test_commands_and_mentions_complete(talk, typed, offered):
    talk.write({"notes/field day.md": "Rain.", "refs.bib": bibtex("alder2019"), ".env": "A=b"})
    await talk.workspace.refresh()
    assert [one.text for one in complete(talk.chats, typed, Task("chat", path=talk.root / PAPER))] == offered
