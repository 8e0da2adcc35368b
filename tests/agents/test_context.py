"""What the model is shown, and how that is kept inside its window."""

import itertools
import json

import pytest

from multilo_ls.agents.agent import agent_files
from multilo_ls.core.events import Meter, Summarized
from multilo_ls.core.problem import Problem
from multilo_ls.models.tokens import count_tokens
from tests.chatting import PAPER, TEXT, last_said
from tests.projects import bibtex
from tests.scripted_model import Say, call

RULES = {
    ".multilo/AGENTS.md": "Say pond, never pool.",
    ".multilo/voice.md": "Be brief.",
    ".multilo/integrity.md": "Hedge.",
}
THESIS = "".join(
    f"# Chapter {chapter}\n\n" + f"Pond {chapter} was deep, and the reeds around it were tall in spring. " * 40 + "\n\n"
    for chapter in range(30)
)


def as_text(request):
    """In the order in which a provider reads, and caches, it."""
    return json.dumps([request.get("tools"), *request["messages"]], ensure_ascii=False)


def with_window(talk, tokens):
    talk.settings.update(models=[{"name": "openai/scripted", "window": tokens}], token_budget=10_000_000)


async def test_200_steps_in_a_16k_window(talk, model):
    with_window(talk, 16_000)
    talk.write(
        {
            PAPER: THESIS,
            ".multilo/skills/ponds/SKILL.md": "---\nname: ponds\ndescription: Ponds\n---\nCount the newts.",
            **RULES,
        }
    )
    numbers = itertools.count(1)

    def step(request):
        if "tools" not in request:
            return "Notes on the ponds so far. " * 40
        if (number := next(numbers)) == 1:
            return Say("Step 1.", [("use_skill", {"name": "ponds"})])
        read = ("read_file", {"path": PAPER, "section": f"Chapter {number % 30}"})
        return (
            Say(f"Step {number}.", [read if number % 2 else ("search_project", {"text": f"newt {number}"})])
            if number < 200
            else "Done."
        )

    model.otherwise = step
    outcome = await talk.say("Read every chapter, and keep the spelling British.", select="Pond 7 was deep")
    steps = [as_text(request) for request in model.requests if "tools" in request]
    assert (outcome.status, len(steps)) == ("done", 200)
    assert max(map(count_tokens, sorted(map(as_text, model.requests), key=len)[-20:])) < 14_000
    kept = [*RULES.values(), "keep the spelling British", "Pond 7 was deep\\n</selection>"]
    assert all(words in sent for sent in steps for words in kept)
    assert all("Count the newts." in sent for sent in steps[1:])

    pairs = list(itertools.pairwise(steps))
    shares = [len(before) / len(after) for before, after in pairs if after.startswith(before[:-1])]
    assert len(shares) >= 170
    assert sum(shares) / len(shares) > 0.9
    assert outcome.usage.output_tokens == 10 * len(model.requests) > 2_000

    for request in model.requests:
        calls = [one["id"] for message in request["messages"] for one in message.get("tool_calls", ())]
        assert calls == [message["tool_call_id"] for message in request["messages"] if message["role"] == "tool"]
    talk.restart(talk.chat.conversation.id)
    lines = list(talk.chat.conversation.as_read())
    assert sum(kind == "reply" for kind, *_ in lines) == 200
    assert [title for kind, _, title in lines if kind == "summary"] == ["Earlier messages were summarized"] * len(
        talk.seen(Summarized)
    )


async def test_every_built_in_agent_has_under_2500_fixed_tokens(talk, model):
    for name in agent_files(talk.workspace.project):
        talk.new_chat()
        model.requests.clear()
        await talk.say(f"/{name} Hello", mode="deep")
        request = model.requests[0]
        fixed = count_tokens(request["messages"][0]["content"] + json.dumps(request["tools"]))
        assert fixed < 2_500, name


async def test_used_results_are_condensed_before_anything_is_summarized(talk, model):
    with_window(talk, 16_000)
    talk.write({"thesis.md": THESIS})
    model.will(*(call("read_file", path="thesis.md", page=page) for page in range(1, 7)))
    await talk.say("Read it.")
    first, *_, last = model.results()
    assert ("Condensed" in first, "Condensed" in last, talk.seen(Summarized)) == (True, False, [])


async def test_older_turns_are_summarized_and_recent_ones_are_not(talk, model):
    with_window(talk, 8_000)
    model.otherwise = lambda request: "It is a long story. " * 150 if "tools" in request else "They want 12 ponds."
    for number in range(6):
        await talk.say(f"Question {number}")
    assert "Writer: " in next(as_text(request) for request in model.requests if "tools" not in request)
    sent = as_text(model.requests[-1])
    assert ["They want 12 ponds." in sent, "Question 0" in sent, "Question 5" in sent] == [True, False, True]
    assert "very deep" in sent


async def test_a_long_document_comes_as_its_outline_and_the_part_in_hand(talk, model):
    talk.write({PAPER: THESIS})
    with_window(talk, 16_000)
    for chapter in (15, 25):
        await talk.say("Is this right?", select=f"Pond {chapter} was deep")
        outline, part = last_said(model).split("<part")
        assert "too long to show whole" in outline
        assert "# Chapter 29" in outline
        assert (f"Pond {chapter} was deep, and" in part, "Pond 2 was" in part) == (True, False)


async def test_a_later_message_carries_only_what_has_changed(talk, model):
    talk.write({PAPER: THESIS[:9_000].replace(". ", ".\n")})
    await talk.say("Hello")
    talk.write({PAPER: talk.text().replace("Chapter 2", "Newts")})
    await talk.say("And now?")
    assert "+# Newts" in last_said(model)
    assert len(last_said(model)) < 1_000


async def test_a_section_seen_earlier_does_not_pass_for_the_document(talk, model):
    await talk.say("Read @paper.md#Reeds", file=None)
    assert "very deep" not in model.sent
    await talk.say("And the rest?")
    assert TEXT in last_said(model)


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("See @notes/a.md.", '<file name="notes/a.md">\nNewts breed here.\n</file>'),
        ('See @"notes/field day.md"', "It rained."),
        ("See @notes/", "notes/a.md\nnotes/field day.md\n</folder>"),
        ("See @#reeds", '<file name="paper.md">\n## Reeds\n\nThe reeds were tall.\n'),
        ("What does @alder2019 say?", "Notes of Alder on ponds"),
    ],
)
async def test_a_mention_brings_its_text(talk, model, words, shown):
    talk.write({"notes/a.md": "Newts breed here.", "notes/field day.md": "It rained.", "refs.bib": bibtex("alder2019")})
    await talk.say(words)
    assert shown in last_said(model)


async def test_an_at_sign_that_names_nothing_within_reach_is_just_text(talk, model):
    talk.write({".env": "PASSWORD=newt", "../outside.md": "Private newt."})
    await talk.say(words := f"Mail ada@paper.md about @.env, @../outside.md, @nobody and @{'x' * 300}", file=None)
    assert last_said(model) == words


async def test_a_file_of_secrets_is_not_sent_even_if_it_is_open_or_attached(talk, model):
    talk.write({".env": "PASSWORD=newt"})
    for how in ({"file": ".env"}, {"attach": [".env"]}):
        with pytest.raises(Problem, match="may hold passwords"):
            await talk.say("Hello", **how)
    assert not model.requests


async def test_attachments_may_lie_outside_the_project(talk, model, example):
    talk.settings["models"] = [{"name": "openai/scripted", "vision": True}]
    talk.write({"figure.png": b"\x89PNG"})
    await talk.say(
        "Compare them.", attach=["figure.png", example / "sources/depth2021.pdf", example / "references.bib"]
    )
    text, image = model.requests[0]["messages"][1]["content"]
    assert image["image_url"]["url"] == "data:image/png;base64,iVBORw=="
    _, pdf, bibliography = text["text"].split("<file name=")
    assert ("depth" in pdf.partition("\n")[2].lower(), "@article" in bibliography) == (True, True)


async def test_the_meter_adds_up_and_the_prompt_is_exact(talk, model):
    model.will(call("read_file", path=PAPER))
    await talk.say("Hello")
    meter = talk.seen(Meter)[-1]
    assert list(meter.parts) == ["instructions", "tools", "conversation", "files and tool results", "room left"]
    assert (sum(meter.parts.values()), all(meter.parts.values())) == (32_768, True)
    assert meter.window - meter.parts["room left"] == pytest.approx(count_tokens(as_text(model.requests[-1])), rel=0.1)
    assert "room left: " in await talk.say("/meter")
    prompt = json.loads(await talk.say("/prompt"))
    assert (prompt["messages"][:-1], prompt["tools"]) == (model.requests[-1]["messages"], model.requests[-1]["tools"])
