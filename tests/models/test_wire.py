"""What passes between the gate and an endpoint, in each wire format."""

import json
import socket
import time
from email.utils import formatdate

import pytest

from multilo_ls.core.events import Reasoning, Text, ToolUse, Usage
from multilo_ls.core.problem import Problem
from tests.chatting import PAPER, TEXT, last_said, until
from tests.scripted_model import Fail, Raw, Say, call

EDIT = ("edit_file", {"path": PAPER, "old": "very deep", "new": "deep"})
EDITED = TEXT.replace("very ", "")


def sse(*deltas, end="data: [DONE]\n\n"):
    chunks = ({"id": "c", "object": "chat.completion.chunk", "choices": [{"index": 0, "delta": one}]} for one in deltas)
    return Raw("".join(f"data: {json.dumps(chunk)}\n\n" for chunk in chunks) + end)


def whole(**message):
    return Raw(json.dumps({"choices": [{"message": {"role": "assistant", **message}}]}), "application/json")


def function_call(name, arguments, **more):
    return {"type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}, **more}


async def test_reasoning_text_and_calls_are_streamed(talk, wire):
    words = "I will cut the word that adds nothing, and leave the rest of it as it is."
    wire.will(Say(words, [EDIT], reasoning="One word is idle."), "Cut.")
    outcome = await talk.say("Tighten it.")
    assert (outcome.status, outcome.answer, talk.text()) == ("done", "Cut.", EDITED)
    assert [event.text for event in talk.seen(Text)] == [words[:40], words[40:], "Cut."]
    assert [event.text for event in talk.seen(Reasoning)] == ["One word is idle."]
    assert [event.name for event in talk.seen(ToolUse)] == ["edit_file"]


async def test_a_rate_limit_is_waited_out_for_as_long_as_it_asks(talk, wire):
    times = []
    wire.will(
        lambda _: times.append(time.monotonic()) or Fail(429, "Slow down", {"Retry-After": "0.3"}),
        lambda _: times.append(time.monotonic()) or "At last.",
    )
    assert (await talk.say("Hello")).answer == "At last."
    assert times[1] - times[0] >= 0.3
    assert "is limiting requests. Trying again in 1 s." in talk.notices


@pytest.mark.parametrize("wait", ["3600", formatdate(2**32, usegmt=True)])
async def test_a_very_long_wait_is_left_to_the_writer(talk, wire, wait):
    wire.will(Say(calls=[EDIT]), Fail(429, "Slow down", {"Retry-After": wait}))
    outcome = await talk.say("Tighten it.")
    assert (outcome.status, talk.text()) == ("failed", EDITED)
    assert "minutes. What was done is kept" in outcome.summary
    assert (await talk.say("Go on.")).status == "done"


async def test_a_passing_fault_is_retried_but_not_for_ever(talk, wire):
    wire.will(Fail(500, "Oops"), Fail(529, "Overloaded"), "At last.")
    assert (await talk.say("Hello")).answer == "At last."
    wire.otherwise = Fail(503, "Down for repairs")
    assert "Down for repairs" in (await talk.say("Again")).summary
    assert len(wire.requests) == 3 + 4


async def test_a_bad_key_gets_a_plain_message_and_is_written_nowhere(talk, wire, monkeypatch, capfd, caplog):
    key = "sk-wrong-0123456789"
    for name in ("OPENAI", "ANTHROPIC", "HOSTED_VLLM"):
        monkeypatch.setenv(f"{name}_API_KEY", f"{key}\n")
    talk.write({"notes.md": f"My key is {key}.", ".multilo/voice.md": "Be brief."})
    wire.will(call("read_file", path="notes.md"), Fail(401, f"Incorrect API key provided: {key}"))
    outcome = await talk.say(f"Is {key} right?")
    assert (outcome.status, len(wire.requests)) == ("failed", 2)
    assert "refused the key" in outcome.summary
    assert key in str(wire.headers[0])
    [transcript] = talk.root.glob(".multilo/chats/*")
    written = [outcome.summary, transcript.read_text(), wire.sent, str(talk.events), *capfd.readouterr(), caplog.text]
    assert not any(key in text for text in written)


async def test_a_stand_in_key_that_is_a_word_stays_in_the_manuscript(talk, model, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "placeholder")
    talk.write({PAPER: "This figure is a placeholder.\n"})
    await talk.say("Hello")
    assert "is a placeholder." in model.sent


async def test_an_endpoint_that_is_down_is_named(talk, wire, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("MULTILO_API_BASE", address := f"http://127.0.0.1:{closed.getsockname()[1]}")
        assert f"can't be reached at {address}." in (await talk.say("Hello")).summary


@pytest.mark.parametrize("address", ["127.0.0.1:8080/v1", "http://[broken", "http://127.0.0.1:port"])
async def test_an_address_that_is_none_is_refused(talk, model, monkeypatch, address):
    monkeypatch.setenv("MULTILO_API_BASE", address)
    with pytest.raises(Problem, match="is no web address"):
        await talk.say("Hello")


async def test_half_a_character_in_the_buffer_does_not_stop_the_run(talk, model):
    talk.editor.buffers[talk.root / PAPER] = "A frog \ud83d sat there."
    assert (await talk.say("Hello")).status == "done"


async def test_an_empty_reply_is_pointed_out(talk, model):
    model.will("")
    await talk.say("Hello")
    assert talk.notices == "openai/scripted sent an empty reply."


async def test_a_wrong_name_or_path_is_explained(talk, wire):
    wire.will(Fail(404, "No such model"))
    assert "Check its name, and the address" in (await talk.say("Hello")).summary


async def test_a_call_that_is_cut_never_runs(talk, wire):
    wire.will(Say("Let me", [("create_file", {"path": "x.md", "text": "x"})], finish="cut"), Say(calls=[EDIT]))
    assert (await talk.say("Tighten it.")).status == "done"
    assert [event.name for event in talk.seen(ToolUse)] == ["edit_file"]
    assert wire.requests[1] == wire.requests[0]
    assert "broke off. Trying again" in talk.notices


async def test_a_reply_at_the_output_limit_runs_no_call_and_is_continued(talk, wire):
    wire.will(Say("The pond ", [EDIT], finish="length"), "is deep.")
    assert ((await talk.say("Describe it.")).answer, talk.text()) == ("The pond is deep.", TEXT)
    assert "cut off at its output limit" in talk.notices
    wire.otherwise = Say("And", finish="length")
    assert "keep being cut off" in (await talk.say("More.")).summary


@pytest.mark.parametrize(
    "refusal",
    [
        "This model's maximum context length is 8192 tokens. However, you requested 12000 tokens.",
        "prompt is too long: 12000 tokens > 8192 maximum",
        "the request exceeds the available context size, try increasing it",
    ],
)
async def test_after_an_overflow_the_request_is_made_to_fit(talk, wire, refusal):
    talk.write({PAPER: "".join(f"Pond {number} was deep and its reeds were tall.\n\n" for number in range(700))})
    wire.will(Fail(400, refusal), call("read_file", path=PAPER))
    assert (await talk.say("How deep are they?")).status == "done"
    refused, *accepted = (len(json.dumps(request)) for request in wire.requests)
    assert max(accepted) < refused * 0.6
    assert "How deep are they?" in json.dumps(wire.requests[-1])
    assert "Pond 10 was deep" in last_said(wire)


async def test_an_overflow_that_nothing_cures_ends_plainly(talk, wire):
    wire.otherwise = Fail(400, "prompt is too long")
    outcome = await talk.say("Hello")
    assert (outcome.status, len(wire.requests)) == ("failed", 5)
    assert "too long for" in outcome.summary


@pytest.mark.parametrize("step", [Say("And then", finish="hang"), Say(finish="silent")])
async def test_stop_closes_the_request_and_keeps_what_was_done(talk, wire, step):
    wire.will(Say(calls=[EDIT]), step)
    running = talk.start("Tighten it.")
    await until(lambda: wire.hanging.is_set() and len(talk.seen(Text)) == bool(step.text))
    talk.chat.stop()
    assert ((await running).status, talk.text()) == ("stopped", EDITED)
    await until(wire.hung_up.is_set)
    await talk.say("Go on.")
    assert step.text in json.dumps(wire.requests[-1])


async def test_broken_arguments_go_back_to_the_model_and_spoil_nothing(talk, wire):
    wire.will(Say(calls=[("edit_file", '{"path": "paper.md", "old": ')]), Say(calls=[EDIT]))
    assert ((await talk.say("Tighten it.")).status, talk.text()) == ("done", EDITED)
    assert "edit_file takes a JSON object with: path, old, new" in json.dumps(wire.requests[1])


@pytest.mark.parametrize("provider", ["openai", "hosted_vllm"])
class TestSimpleServers:
    @pytest.fixture(autouse=True)
    def _provider(self, model, monkeypatch, provider):
        monkeypatch.setenv("MULTILO_MODEL", f"{provider}/scripted")

    async def test_one_that_ignores_stream_and_reports_no_usage(self, talk, model):
        model.will(whole(content=None, tool_calls=[function_call(*EDIT, id="a")]), whole(content="Cut."))
        outcome = await talk.say("Tighten it.")
        assert (outcome.answer, talk.text(), len(model.requests)) == ("Cut.", EDITED, 2)
        assert outcome.usage.input_tokens > 2_000
        assert outcome.usage.output_tokens > 0

    async def test_one_that_refuses_to_stream(self, talk, model):
        replies = [whole(tool_calls=[function_call(*EDIT, id="a")]), whole(content="Cut.")]
        model.otherwise = lambda sent: Fail(400, "Streaming is unsupported") if sent.get("stream") else replies.pop(0)
        assert ((await talk.say("Tighten it.")).answer, talk.text(), len(model.requests)) == ("Cut.", EDITED, 3)

    async def test_one_whose_streams_always_break(self, talk, model):
        model.otherwise = lambda sent: sse({"content": "Cu"}, end="") if sent.get("stream") else whole(content="Cut.")
        assert (await talk.say("Tighten it.")).answer == "Cut."

    async def test_one_that_gives_no_finish_reason_and_no_index(self, talk, model):
        calls = [function_call(*EDIT, id="a"), function_call("read_file", {"path": PAPER}, id="b")]
        calls[1]["function"]["arguments"], rest = '{"path": ', {"function": {"arguments": '"paper.md"}'}}
        model.will(sse(*({"tool_calls": [one]} for one in (*calls, rest))), sse({"content": "Cut."}))
        outcome = await talk.say("Tighten it.")
        assert (outcome.answer, model.results()) == ("Cut.", ["Changed paper.md.", EDITED])
        assert outcome.usage.input_tokens > 2_000

    async def test_one_that_never_stops_writing(self, talk, model):
        talk.settings["models"] = [
            {"name": "openai/scripted", "window": 6_000},
            {"name": "hosted_vllm/scripted", "window": 6_000},
        ]
        model.will(sse(*[{"content": f"{number} {' ' * 5_000}"} for number in range(20)]))
        await talk.say("Hello")
        assert "cut off" in talk.notices


async def test_claude_gets_its_signed_thinking_back_and_two_cache_markers(talk, model, monkeypatch, listed):
    name, _ = listed("anthropic", "supports_reasoning")
    talk.settings["models"] = [{"name": name, "api_base": model.url}]
    thought = "The word very adds nothing here, so it is the one that I should take out."
    model.will(Say(calls=[EDIT], reasoning=thought))
    await talk.say("Tighten it.", model=name)
    first, second = model.requests
    assert "thinking" in first
    assert second["messages"][1]["content"][0] == {"type": "thinking", "thinking": thought, "signature": "s"}
    for request in model.requests:
        assert json.dumps(request).count("cache_control") == 2
        assert "cache_control" in request["system"][-1]
        assert "cache_control" in request["messages"][-1]["content"][-1]

    await talk.say("Thanks.")
    assert "thinking" not in json.dumps(model.requests[-1])
    assert "cache_control" not in json.dumps(model.requests[-1])


async def test_deepseek_gets_its_reasoning_back(talk, model):
    talk.settings["models"] = [{"name": "deepseek/scripted", "api_base": f"{model.url}/v1"}]
    model.will(Say(calls=[EDIT], reasoning="One word is idle."))
    await talk.say("Tighten it.", model="deepseek/scripted")
    assert model.requests[1]["messages"][2]["reasoning_content"] == "One word is idle."


def events(*bodies):
    return Raw("".join(f"data: {json.dumps(body)}\n\n" for body in bodies))


async def test_openais_responses_format_to_which_litellm_moves_its_newer_models(talk, model, listed):
    def response(item, delta):
        usage = {
            "input_tokens": 900,
            "output_tokens": 9,
            "total_tokens": 909,
            "input_tokens_details": {"cached_tokens": 7},
        }
        whole = {
            "id": "r",
            "object": "response",
            "created_at": 1,
            "model": "m",
            "status": "completed",
            "output": [item],
        }
        place = {"output_index": 0, "content_index": 0, "item_id": "i"}
        return events(
            {"type": "response.created", "response": whole | {"output": [], "status": "in_progress"}},
            {"type": "response.output_item.added", "item": item | {"arguments": "", "content": []}, **place},
            delta | place,
            {"type": "response.output_item.done", "item": item, **place},
            {"type": "response.completed", "response": whole | {"usage": usage}},
        )

    arguments = json.dumps(EDIT[1])
    calling = {"type": "function_call", "id": "i", "call_id": "call_a1", "name": EDIT[0], "arguments": arguments}
    saying = {"type": "message", "id": "i", "role": "assistant", "content": [{"type": "output_text", "text": "Cut."}]}
    model.will(
        response(calling, {"type": "response.function_call_arguments.delta", "delta": arguments}),
        response(saying, {"type": "response.output_text.delta", "delta": "Cut."}),
    )
    outcome = await talk.say("Tighten it.", model=listed("openai", "input_cost_per_token_above_272k_tokens")[0])
    assert (outcome.answer, talk.text()) == ("Cut.", EDITED), outcome.summary
    assert outcome.usage == Usage(1_800, 14, 18, outcome.usage.cost)
    assert model.requests[1]["input"][-1]["call_id"] == "call_a1"
    assert model.requests[1]["reasoning"]["effort"] == "medium"


async def test_gemini_gets_the_signature_of_its_call_back(talk, model, listed, monkeypatch):
    def candidate(part):
        usage = {"promptTokenCount": 900, "candidatesTokenCount": 9, "totalTokenCount": 909}
        content = {"role": "model", "parts": [part]}
        return events({"candidates": [{"content": content, "finishReason": "STOP"}], "usageMetadata": usage})

    name, _ = listed("gemini", "supports_reasoning")
    talk.settings["models"] = [{"name": name, "api_base": model.url}]
    monkeypatch.setenv("GEMINI_API_KEY", "key-0123456789")
    model.will(
        candidate({"functionCall": {"name": EDIT[0], "args": EDIT[1]}, "thoughtSignature": "c2lnbmVk"}),
        candidate({"text": "Cut."}),
    )
    outcome = await talk.say("Tighten it.", model=name)
    assert (outcome.answer, talk.text(), outcome.usage.input_tokens) == ("Cut.", EDITED, 1_800), outcome.summary
    assert model.requests[1]["contents"][1]["parts"][-1]["thoughtSignature"] == "c2lnbmVk"
