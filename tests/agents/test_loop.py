"""Steering, stopping, trying again, and what the loop does about a model's mistakes."""

import asyncio
import json

import pytest

from multilo_ls.core.events import Said, ToolResult, ToolUse
from multilo_ls.core.problem import Problem
from multilo_ls.project.permissions import ALLOW
from tests.chatting import PAPER, TEXT, last_said, until
from tests.scripted_model import Say, call

CUT_VERY = call("edit_file", path=PAPER, old="very deep", new="deep")


def meanwhile(act, step):
    """A step during which the writer acts."""
    loop = asyncio.get_running_loop()

    async def acting():
        if asyncio.iscoroutine(result := act()):
            await result

    return lambda _request: asyncio.run_coroutine_threadsafe(acting(), loop).result() or step


@pytest.mark.parametrize("step", [CUT_VERY, "That is all."])
async def test_a_follow_up_steers_the_run_in_flight(talk, model, step):
    model.will(meanwhile(lambda: talk.say("Leave the reeds."), step), "I will.")
    assert (await talk.say("Tighten it.")).answer == "I will."
    assert last_said(model).endswith("Leave the reeds.")
    assert [said.text for said in talk.seen(Said)] == ["Tighten it.", "Leave the reeds."]


async def test_a_follow_up_reaches_the_agent_that_the_job_was_handed_to(talk, model):
    talk.editor.answers = [ALLOW]
    handing = call("hand_off", agent="tighten", instruction="Tighten it.", path=PAPER)
    model.will(handing, meanwhile(lambda: talk.say("Leave the reeds."), CUT_VERY), "One word went.")
    assert (await talk.say("Tighten the paper.")).summary.startswith("Changed paper.md in 1 place.")
    assert talk.questions == ["Run tighten on the whole of paper.md, in the project pond?"]
    assert model.requests[2]["messages"][-1]["content"].endswith("Leave the reeds.")
    assert (model.results()[0][:14], last_said(model)[-16:]) == ("One word went.", "Leave the reeds.")
    assert [said.text for said in talk.seen(Said)] == ["Tighten the paper.", "Leave the reeds."]
    assert len(talk.chats.transcripts.saved()) == 1
    await talk.say("/undo")
    assert talk.text() == TEXT


async def test_a_whole_document_job_is_not_handed_off_without_a_yes(talk, model):
    model.will(call("hand_off", agent="tighten", instruction="Tighten it.", path=PAPER))
    await talk.say("Tighten the paper.")
    assert (len(model.requests), model.results()) == (2, ["The writer did not allow this use of hand_off."])


async def test_a_hand_off_reaches_no_further_than_the_tools(talk, model):
    talk.write({"diary.md": "Dear diary."})
    talk.restart(in_project=False)
    model.will(call("hand_off", agent="tighten", instruction="See @diary.md", path=PAPER))
    await talk.say("Tighten this.", select="very deep")
    assert (len(model.requests), "Dear diary" in model.sent) == (3, False)


async def test_a_wrong_follow_up_does_not_end_the_run(talk, model):
    model.will(meanwhile(lambda: talk.say("See @#Newts"), CUT_VERY))
    assert (await talk.say("Tighten it.")).status == "done"
    assert 'Your message was not sent. paper.md has no section "Newts"' in talk.notices


async def test_a_follow_up_that_a_stop_overtakes_is_not_slipped_into_the_next_run(talk, model):
    model.will(Say(finish="silent"))
    running = talk.start("Tighten it.")
    await until(model.hanging.is_set)
    await talk.say("Delete the reeds.")
    await talk.say("/stop")
    assert "Not sent, as the run had ended: Delete the reeds." in (await running).summary
    await talk.say("Hello")
    assert "Delete the reeds" not in model.sent


async def test_a_follow_up_continues_a_finished_run_with_its_agent(talk, model):
    model.will(CUT_VERY, "One word went.")
    await talk.say("/tighten")
    await talk.say("A little more.")
    before, after = (request["messages"] for request in model.requests[1:])
    assert after[: len(before)] == before
    assert after[-1]["content"] == "The open document is paper.md, unchanged since you last saw it.\n\nA little more."


@pytest.mark.parametrize("resumed", [False, True])
async def test_try_again_takes_the_run_back_and_reruns_it_on_the_same_words(talk, model, resumed):
    model.will("Hello.", CUT_VERY, "First try.", call("edit_file", path=PAPER, old="very deep", new="full"))
    await talk.say("Hello")
    await talk.say("/tighten", select="The pond was very deep")
    talk.write({PAPER: talk.text().replace("# Ponds", "# Our ponds")})
    with pytest.raises(Problem, match="no agent"):
        await talk.say("/tihgten")
    if resumed:
        talk.restart(talk.chat.conversation.id)
    await talk.say("Try again.")
    assert talk.text() == TEXT.replace("very deep", "full").replace("# Ponds", "# Our ponds")
    assert '<selection name="paper.md">\nThe pond was very deep\n' in model.requests[-2]["messages"][-1]["content"]
    assert ("Hello." in str(model.requests[-1]), "First try." in str(model.requests[-1])) == (True, False)


async def test_a_selection_follows_its_words_while_the_run_starts(talk, model):
    running = talk.start("/tighten", select="reeds were tall")
    await asyncio.sleep(0)
    talk.write({PAPER: TEXT.replace("# Ponds", "# All about our ponds")})
    await running
    assert '<selection name="paper.md">\nreeds were tall\n' in last_said(model)


async def test_what_the_writer_types_during_a_run_is_appended(talk, model):
    model.will(meanwhile(lambda: talk.write({PAPER: TEXT.replace("tall", "short")}), CUT_VERY))
    await talk.say("Tighten it.")
    assert talk.text() == TEXT.replace("very ", "").replace("tall", "short")
    assert model.requests[1]["messages"][:2] == model.requests[0]["messages"]
    assert "+The reeds were short." in last_said(model)


async def test_the_agent_can_ask_the_writer_to_choose(talk, model):
    talk.editor.answers = ["Reeds"]
    model.will(*[call("ask", question="Which part?", choices=["Ponds", "Reeds"])] * 2)
    await talk.say("Cut a part.")
    assert [result[:23] for result in model.results()] == ["The writer chose: Reeds", "No answer. Take the mos"]


async def test_reads_run_together_and_a_write_waits_for_them(talk, model):
    reads = [("search_project", {"text": "very"}), ("read_file", {"path": PAPER, "section": "Reeds"})]
    model.will(Say(calls=[*reads, *CUT_VERY.calls, ("list_files", {})]))
    await talk.say("Tighten it.")
    steps = "".join("(" if isinstance(one, ToolUse) else ")" for one in talk.seen(ToolUse | ToolResult))
    assert steps == "(())()()"
    found, section, _, listing = model.results()
    assert (found[:11], section, listing) == ("paper.md:3:", "## Reeds\n\nThe reeds were tall.\n", PAPER)


@pytest.mark.parametrize(
    ("step", "advice"),
    [
        (call("write_file", path=PAPER), 'There is no tool "write_file". The tools are: '),
        (call("edit_file", path=PAPER, old="deep"), "new: Field required"),
        (call("read_file", path=PAPER, page="last"), "page: Input should be a valid integer"),
        (call("read_file", path=PAPER, section="Newts"), "## Reeds"),
        (call("read_file", path="../outside.md"), "outside the project"),
        (Say(calls=[("read_file", "[1]")]), "read_file takes a JSON object"),
    ],
)
async def test_a_mistake_goes_back_as_advice(talk, model, step, advice):
    model.will(step)
    assert (await talk.say("Hello")).status == "done"
    assert advice in model.results()[0]


async def test_a_run_that_repeats_itself_is_warned_and_then_stopped(talk, model):
    model.otherwise = lambda _: call("read_file", path=PAPER) if len(model.requests) % 2 else call("list_files")
    outcome = await talk.say("Hello")
    assert (outcome.status, len(model.requests)) == ("failed", 9)
    assert "the same call with the same result" in outcome.summary
    assert "Try something else" in model.results()[-1]


async def test_a_fault_of_our_own_still_reports_what_was_changed(talk, model, monkeypatch):
    monkeypatch.setattr("multilo_ls.agents.excerpts.pages", lambda *_: 1 / 0)
    model.will(CUT_VERY, call("read_file", path=PAPER))
    outcome = await talk.say("Tighten it.")
    assert (outcome.status, outcome.summary.splitlines()[1]) == ("failed", "Changed paper.md in 1 place.")


@pytest.mark.parametrize(("mode", "rounds"), [("light", 1), ("standard", 2), ("deep", 4)])
async def test_the_check_goes_back_a_bounded_number_of_times_and_the_rest_is_reported(talk, model, mode, rounds):
    model.will(CUT_VERY)
    outcome = await talk.say("/edit Cut this to under 3 words.", select="The pond was very deep in spring.", mode=mode)
    assert len(model.requests) == 2 + rounds
    assert all("6 words" in text for text in (last_said(model), talk.notices, outcome.summary))


async def test_a_claim_that_the_run_breaks_goes_back_to_the_model(talk, model, judge):
    claim = "The survey found newts in 42% of the ponds"
    entry = (
        f"@article{{alder2019, author = {{Alder}}, title = {{Newts in ponds}}, year = 2019, abstract = {{{claim}.}}}}"
    )
    talk.write({PAPER: "Newts are common.\n", "refs.bib": entry})
    wrong = f"Newts are common. {claim.replace('42', '87')} [@alder2019]."
    model.will(call("edit_file", path=PAPER, old="Newts are common.", new=wrong))
    outcome = await talk.say("/edit Add the figure.", mode="light")
    assert len(model.requests) == 3
    assert all("alder2019" in text for text in (last_said(model), talk.notices, outcome.summary))
    assert "42%" in last_said(model)


async def test_a_run_is_resumed_after_a_crash_in_mid_step(talk, model):
    talk.write({".multilo/voice.md": "Be brief."})
    model.will(CUT_VERY, call("read_file", path=PAPER))
    await talk.say("Tighten it.")
    [transcript] = talk.root.glob(".multilo/chats/*")
    *kept, torn, _last_words = transcript.read_text().split("\n")
    transcript.write_text("\n".join([*kept, torn[:40]]))

    talk.restart(talk.chats.transcripts.saved()[0].id)
    assert (await talk.say("Go on.")).status == "done"
    assert [result[:17] for result in model.results()] == ["Changed paper.md.", "The run broke off"]
    talk.restart(talk.chat.conversation.id)
    assert "Go on." in json.dumps(list(talk.chat.conversation.as_read()))
