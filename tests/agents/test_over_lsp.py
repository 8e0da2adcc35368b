"""The commands for models, steering and memory, through the real server."""

import asyncio
import json
import threading

from tests.chatting import PAPER, TEXT
from tests.projects import write_files
from tests.scripted_model import Fail, call
from tests.server.writer import editing


async def test_a_writer_picks_a_model_steers_it_and_has_it_remember(tmp_path, model, monkeypatch):
    model.pages["/v1/models"] = {"data": [{"id": "small", "owned_by": "vllm"}]}
    monkeypatch.delenv("MULTILO_MODEL")
    monkeypatch.delenv("MULTILO_API_BASE")
    monkeypatch.setenv("MULTILO_LOCAL_SERVERS", json.dumps([model.url]))
    steered = threading.Event()
    async with editing(write_files(tmp_path, {PAPER: TEXT}), ui=True) as writer:
        writer.open(PAPER)
        await writer.command("setKeys", keys={"HOSTED_VLLM_API_KEY": "sk-editor-0123456789"})
        writer.answers += ["hosted_vllm/small", "Allow"]
        await writer.command("chooseModel")
        assert [(one["name"], one["chosen"]) for one in await writer.command("listModels")] == [
            ("hosted_vllm/small", True)
        ]

        chat_id = (await writer.command("openChat"))["chatId"]
        model.will(lambda _: steered.wait(60) and "Hello.", call("remember", fact="Say pond."))
        running = asyncio.ensure_future(writer.command("sendChat", chatId=chat_id, text="Hello"))
        await writer.until(lambda: model.requests)
        assert (await writer.command("sendChat", chatId=chat_id, text="Remember to say pond."))["status"] == "steered"
        steered.set()
        assert (await running)["usage"].endswith("30 out, free")
        [fact] = await writer.command("listMemory")
        await writer.command("forget", id=fact["id"])
        assert (fact["text"], await writer.command("listMemory")) == ("Say pond.", [])

        model.will(Fail(401, "sk-editor-0123456789 has expired"))
        result = await writer.command("runAgent", agent="tighten", uri=writer.uri(PAPER))
        assert (result["status"], "[key] has expired" in result["summary"]) == ("failed", True)
        assert "Bearer sk-editor-0123456789" in model.headers[-1].values()
