"""Which models are offered, which one takes a turn, and what it is told."""

import json

import pytest

from multilo_ls.core.events import Meter
from multilo_ls.core.problem import Problem
from multilo_ls.models.catalogue import Catalogue
from multilo_ls.models.gate import KEEP_LOCAL, SEND
from multilo_ls.project.settings import Settings
from tests.chatting import PAPER
from tests.scripted_model import call

PIXEL = b"\x89PNG\r\n\x1a\n"
OLLAMA = {
    "/v1/models": {"data": [{"id": "small:latest"}]},
    "/api/tags": {"models": [{"name": "small:latest"}, {"name": "big:120b", "remote_host": "elsewhere"}]},
    "/api/show": {"capabilities": ["completion", "tools"], "model_info": {"llama.context_length": 131_072}},
}
LLAMA_CPP = {
    "/v1/models": {"data": [{"id": "small.gguf", "owned_by": "llamacpp"}]},
    "/props": {"default_generation_settings": {"n_ctx": 8_192}, "modalities": {"vision": True}},
}
VLLM = {"/v1/models": {"data": [{"id": "org/small", "owned_by": "vllm", "max_model_len": 16_000}]}}
LM_STUDIO = {
    "/v1/models": {"data": [{"id": "small"}]},
    "/api/v0/models": {
        "data": [
            {"id": "small", "state": "loaded", "loaded_context_length": 4_096},
            {"state": "", "type": "embeddings"},
        ]
    },
}
PRICED = {"input_cost_per_token": 1e-6, "output_cost_per_token": 2e-6, "max_input_tokens": 400_000}
PROXY = {
    "/v1/models": {"data": [{"id": "team"}]},
    "/model/info": {"data": [{"model_name": "team", "model_info": PRICED}]},
}


@pytest.fixture
def running(other, monkeypatch):
    """Makes `other` a server that is found on this machine."""
    monkeypatch.setenv("MULTILO_LOCAL_SERVERS", json.dumps([other.url]))
    return lambda pages: other.pages.update(pages)


def at(server, name, **traits):
    return {"name": f"openai/{name}", "api_base": f"{server.url}/v1", **traits}


@pytest.mark.parametrize(
    ("pages", "offered"),
    [
        (
            OLLAMA,
            {
                "ollama_chat/small:latest": "tools · local · 32k window · free",
                "ollama_chat/big:120b": "tools · 131k window · price unknown",
            },
        ),
        (LLAMA_CPP, {"hosted_vllm/small.gguf": "tools · vision · local · 8k window · free"}),
        (VLLM, {"hosted_vllm/org/small": "tools · local · 16k window · free"}),
        (LM_STUDIO, {"lm_studio/small": "tools · local · 4k window · free"}),
        (PROXY, {"litellm_proxy/team": "tools · long context · 400k window · $1.00 in, $2.00 out per million tokens"}),
        ({"/v1/models": {"data": "some other program"}}, {}),
    ],
)
async def test_running_servers_are_found_and_can_be_used(talk, other, running, pages, offered):
    running(pages)
    models = await Catalogue(Settings(local_servers=(other.url,))).usable()
    assert {model.name: model.profile for model in models} == offered
    for name in offered:
        await talk.say("/proofread", model=name)
        assert other.requests.pop()["model"] == name.partition("/")[2]


async def test_only_providers_with_a_key_are_offered_and_by_tier(monkeypatch):
    assert await Catalogue(Settings(local_servers=())).usable() == []
    monkeypatch.setenv("ANTHROPIC_API_KEY", "sk-ant-0123456789")
    models = await Catalogue(Settings(local_servers=())).usable()
    assert {model.provider for model in models} == {"anthropic"}
    assert list(dict.fromkeys(model.tier for model in models)) == ["fast", "balanced", "flagship"]


async def test_a_key_comes_from_the_keyring(talk, model, monkeypatch):
    monkeypatch.setattr("keyring.get_password", lambda _app, name: {"OPENAI_API_KEY": "sk-kept-0123"}.get(name))
    await talk.say("Hello")
    assert "Bearer sk-kept-0123" in model.headers[0].values()


async def test_nothing_is_sent_until_a_model_is_chosen(talk, other, running, monkeypatch):
    running(OLLAMA)
    monkeypatch.setenv("OPENAI_API_KEY", "sk-0123456789")
    with pytest.raises(Problem, match="No language model is chosen"):
        await talk.say("Hello")
    assert not other.requests


async def test_a_name_needs_a_provider_unless_it_has_an_address(talk, model, monkeypatch):
    monkeypatch.setenv("MULTILO_MODEL", "org/unheard-of")
    await talk.say("Hello")
    assert (model.requests[0]["model"], talk.seen(Meter)[0].window) == ("org/unheard-of", 32_768)
    assert model.requests[0]["tools"]
    monkeypatch.delenv("MULTILO_API_BASE")
    with pytest.raises(Problem, match="names no provider"):
        await talk.say("Hello")


@pytest.mark.parametrize(("name", "path"), [("ollama_chat/small", ""), ("ollama/small", ""), ("openai/small", "/v1")])
async def test_ollama_is_given_its_window_however_it_is_named(talk, other, name, path):
    other.pages = OLLAMA
    talk.settings.update(model=name, api_base=other.url + path)
    other.will(call("edit_file", path=PAPER, old="very deep", new="deep"))
    assert (await talk.say("Tighten it.")).usage.cost == 0
    assert [request["options"]["num_ctx"] for request in other.requests] == [32_768, 32_768]
    assert "very" not in talk.text()


@pytest.mark.parametrize("name", ["hosted_vllm/team", "hosted_vllm/unlisted"])
async def test_a_proxy_on_loopback_is_hosted(other, name):
    other.pages = PROXY
    assert not (await Catalogue(Settings(model=name, api_base=other.url, local_servers=())).named(name)).local


async def test_a_choice_is_remembered_for_each_agent(talk, other):
    talk.settings["models"] = [at(other, "usual"), at(other, "picky")]
    catalogue = Catalogue(Settings(**talk.settings, local_servers=()))
    await catalogue.remember("openai/usual")
    await catalogue.remember("openai/picky", "proofread")
    for words in ("Hello", "/proofread", "/tighten"):
        await talk.say(words)
    assert [request["model"] for request in other.requests] == ["usual", "picky", "usual"]


async def test_auto_picks_by_the_job(talk, other):
    models = [at(other, tier, tier=tier) for tier in ("fast", "balanced", "flagship")]
    talk.settings.update(model="auto", models=[*models, at(other, "here", local=True, tier="fast", window=9_000)])
    talk.settings["local_only"] = ["private/"]
    talk.write({f".multilo/agents/{tier}.md": f"---\ntier: {tier}\n---\nRead." for tier in ("fast", "flagship")})
    talk.write({"private/notes.md": "Secret."})
    for words, file in [("/fast", PAPER), ("/flagship", PAPER), ("/flagship", "private/notes.md"), ("Hello", PAPER)]:
        await talk.say(words, file)
    assert [request["model"] for request in other.requests] == ["fast", "flagship", "here", "here"]
    assert "Auto picked openai/flagship." in talk.notices


async def test_mode_sets_the_effort_whatever_the_model(talk, model):
    talk.settings["models"] = [{"name": "openai/scripted", "reasoning": True}, at(model, "plain")]
    for mode in ("light", "standard", "deep"):
        await talk.say("Hello", mode=mode)
    await talk.say("Hello", mode="deep", model="openai/plain")
    assert [request.get("reasoning_effort") for request in model.requests] == ["low", "medium", "high", None]
    assert len({request["messages"][0]["content"] for request in model.requests}) == 3


async def test_an_image_sends_its_own_turn_elsewhere_and_the_choice_stays(talk, model, other):
    talk.settings["models"] = [at(other, "seeing", vision=True)]
    talk.write({"figure.png": PIXEL})
    other.will(call("edit_file", path=PAPER, old="very deep", new="deep"))
    await talk.say("What is in @figure.png?")
    assert (len(other.requests), len(model.requests)) == (2, 0)
    assert talk.notices.count("needs image input, which openai/scripted lacks. It goes to openai/seeing") == 1
    assert talk.workspace.desk.history.versions()[0].author.model == "openai/seeing"
    await talk.say("Thanks.")
    assert (len(other.requests), len(model.requests)) == (2, 1)
    assert "base64" not in model.sent


@pytest.mark.parametrize(("lack", "words"), [({"tools": False}, "Hello"), ({"window": 8_000}, "Long words. " * 3_000)])
async def test_a_turn_without_tools_or_room_goes_to_a_model_that_has_them(talk, model, other, lack, words):
    talk.settings["models"] = [{"name": "openai/scripted", **lack}]
    assert "which none of your models has" in (await talk.say(words)).summary
    talk.settings["models"].append(at(other, "able"))
    talk.new_chat()
    assert (await talk.say(words)).status == "done"
    assert (len(other.requests), len(model.requests)) == (1, 0)


@pytest.mark.parametrize("answer", [SEND, KEEP_LOCAL, None])
async def test_a_local_turn_goes_to_a_hosted_model_only_after_a_yes(talk, model, other, answer):
    talk.settings["models"] = [{"name": "openai/scripted", "local": True, "tools": False}, at(other, "hosted")]
    talk.editor.answers = [answer]
    await talk.say("Hello")
    [question] = talk.editor.questions
    assert ("which is hosted?" in question.text, question.routine) == (True, None)
    assert len(other.requests) == (answer == SEND)
    await talk.say("And now?")
    assert (len(talk.questions), len(other.requests)) == (2, answer == SEND)


async def test_a_local_stand_in_comes_first_and_local_only_text_has_no_other(talk, model, other, running):
    talk.settings["models"] = [{"name": "openai/scripted", "local": True, "tools": False}, at(model, "hosted")]
    talk.settings["local_only"] = [PAPER]
    assert "needs tool calling" in (await talk.say("Hello")).summary
    running(VLLM)
    assert (await talk.say("Hello")).status == "done"
    assert "local-only" in (await talk.say("Hello", file=None, model="openai/hosted")).summary
    assert (talk.questions, model.requests) == ([], [])
    assert "very deep" in json.dumps(other.requests)
