"""Prices, and the budget."""

import asyncio
import json
import re
from contextlib import suppress

import pytest

from multilo_ls.core.events import Usage
from multilo_ls.core.problem import Problem
from multilo_ls.models.budget import GO_ON, Budget, OverBudget
from multilo_ls.project.permissions import ALLOW
from multilo_ls.workspace.runs.batch import GO_AHEAD
from multilo_ls.workspace.runs.suggesting import Suggester
from tests.chatting import PAPER
from tests.scripted_model import Raw, Say, call


def search_on(model):
    model.otherwise = lambda _: call("search_project", text=f"word {len(model.requests)}")


@pytest.mark.parametrize(("provider", "path"), [("openai", "/v1"), ("anthropic", "")])
async def test_a_run_has_its_tokens_and_their_price(talk, other, listed, provider, path):
    name, row = listed(provider, "cache_read_input_token_cost")
    talk.settings.update(model=name, api_base=other.url + path)
    other.will(Say(calls=[("list_files", {})]), Say("Done.", cached_tokens=500))
    usage = (await talk.say("Hello")).usage
    fresh = usage.input_tokens - 500
    prices = [row[name] for name in ("input_cost_per_token", "cache_read_input_token_cost", "output_cost_per_token")]
    assert (usage.cached_tokens, usage.output_tokens) == (500, 20)
    assert usage.cost == pytest.approx(fresh * prices[0] + 500 * prices[1] + 20 * prices[2])
    assert talk.seen(Usage)[-1] == usage


async def test_an_unknown_price_says_unknown(talk, model):
    assert str((await talk.say("Hello")).usage).endswith("(0 cached), 10 out, price unknown")


async def test_at_the_cap_the_run_pauses_and_asks(talk, model, monkeypatch):
    monkeypatch.setenv("MULTILO_TOKEN_BUDGET", "8000")
    search_on(model)
    talk.editor.answers = [GO_ON]
    outcome = await talk.say("Search.")
    assert (outcome.status, len(talk.questions)) == ("stopped", 2)
    assert "of its budget of 8,000 tokens" in talk.questions[0]
    assert talk.editor.questions[0].routine is None
    assert 8_000 < outcome.usage.tokens <= 16_000


async def test_the_cap_holds_where_a_server_reports_next_to_nothing(talk, model):
    def step(_request):
        function = {"name": "search_project", "arguments": json.dumps({"text": f"word {len(model.requests)}"})}
        choice = {"message": {"tool_calls": [{"id": "a", "type": "function", "function": function}]}}
        usage = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}
        return Raw(json.dumps({"choices": [choice], "usage": usage}), "application/json")

    talk.settings["token_budget"], model.otherwise = 10_000, step
    assert (await talk.say("Search.")).status == "stopped"
    assert len(model.requests) < 12


async def test_a_first_request_over_the_budget_is_not_sent(talk, model):
    talk.settings["token_budget"] = 100
    assert ((await talk.say("Hello")).status, model.requests) == ("stopped", [])


async def test_a_hand_off_spends_the_same_budget(talk, model):
    talk.settings["token_budget"], talk.editor.answers = 8_000, [ALLOW]
    model.will(call("hand_off", agent="edit", instruction="Search.", path=PAPER))
    search_on(model)
    outcome = await talk.say("Search.")
    assert (outcome.status, outcome.usage.output_tokens) == ("stopped", 10 * len(model.requests))
    assert len(model.requests) > 1
    assert outcome.usage.tokens <= 8_000


async def test_judging_spends_the_same_budget(talk, model, judge, example):
    talk.root = example
    talk.restart()
    model.will(call("check_claims", path=PAPER, deep=True))
    outcome = await talk.say("Check it.")
    assert any("tools" not in request for request in model.requests)
    assert outcome.usage.output_tokens == 10 * len(model.requests)


@pytest.mark.parametrize("answer", [GO_AHEAD, None])
async def test_a_large_job_shows_an_estimate_first(talk, model, answer):
    talk.write(
        {
            PAPER: "".join(
                f"Pond {number} was very deep in spring, and its reeds were tall and green.\n\n" for number in range(12)
            )
        }
    )
    await talk.workspace.refresh()
    suggester, talk.editor.answers = Suggester(talk.workspace, lambda _path: None), [answer]
    with suppress(Problem):
        await suggester.suggest(talk.root / PAPER, list(suggester.paragraphs(talk.root / PAPER)))
    assert re.search(r"takes about [\d,]+ tokens, at an unknown price", talk.questions[0])
    assert len(model.requests) == (12 if answer else 0)


async def test_calls_that_run_together_cannot_share_the_last_room():
    budget = Budget(1_000, None)

    async def spend():
        async with budget.reserve(400):
            await asyncio.sleep(0)
            budget.spend(Usage(400))

    results = await asyncio.gather(*(spend() for _ in range(4)), return_exceptions=True)
    assert (budget.spent.tokens, sum(isinstance(result, OverBudget) for result in results)) == (800, 2)
