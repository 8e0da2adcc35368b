"""What LSP asks of a server before `initialize`, after `shutdown`, and when a message is malformed."""

import asyncio
import json
import sys
from subprocess import PIPE

import pytest
from lsprotocol import types
from lsprotocol.types import ErrorCodes

from tests.projects import bibtex, write_files
from tests.server.writer import PATIENCE, editing

HOVER = {"textDocument": {"uri": "untitled:one"}, "position": {"line": 0, "character": 0}}


class Wire:
    """Bare JSON-RPC, since a client library won't send what is wrong."""

    def __init__(self, process):
        self.process, self.methods = process, []

    def send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))

    async def receive(self):
        """The next request or reply."""
        async with asyncio.timeout(PATIENCE):
            while True:
                headers = await self.process.stdout.readuntil(b"\r\n\r\n")
                message = json.loads(await self.process.stdout.readexactly(int(headers.split()[1])))
                self.methods.append(message.get("method"))
                if "id" in message:
                    return message

    async def error_of(self, method, **rest):
        self.send(id=1, method=method, **rest)
        return (await self.receive()).get("error", {}).get("code")

    async def initialize(self, **params):
        return await self.error_of("initialize", params={"capabilities": {}, **params})

    async def exit(self):
        self.send(method="exit")
        return await asyncio.wait_for(self.process.wait(), PATIENCE)


@pytest.fixture
async def wire():
    process = await asyncio.create_subprocess_exec(sys.executable, "-m", "multilo_ls", "serve", stdin=PIPE, stdout=PIPE)
    yield Wire(process)
    await process.communicate(b"")


async def test_a_request_out_of_turn_gets_its_error(wire):
    wire.send(method="workspace/didChangeConfiguration", params={"settings": {}})
    assert await wire.error_of("textDocument/hover", params=HOVER) == ErrorCodes.ServerNotInitialized
    assert await wire.initialize() is None
    assert await wire.initialize() == ErrorCodes.InvalidRequest
    assert await wire.error_of("textDocument/hover", params=HOVER) is None
    assert await wire.error_of("shutdown") is None
    assert await wire.error_of("textDocument/hover", params=HOVER) == ErrorCodes.InvalidRequest
    assert await wire.exit() == 0
    assert "window/showMessage" not in wire.methods


async def test_an_exit_without_a_shutdown_is_a_failure(wire):
    assert await wire.exit() == 1


async def test_a_malformed_or_unknown_request_is_answered(wire):
    await wire.initialize()
    wire.send(method="$/unheardOf")
    assert await wire.error_of("textDocument/hover", params={"position": "here"}) == ErrorCodes.InvalidParams
    assert await wire.error_of("textDocument/hover") == ErrorCodes.InvalidParams
    assert await wire.error_of("unheard/of") == ErrorCodes.MethodNotFound
    assert await wire.error_of("textDocument/hover", params=HOVER) is None
    assert "window/showMessage" not in wire.methods


async def test_a_malformed_answer_to_a_question_counts_as_none(wire, tmp_path):
    write_files(tmp_path, {".multilo/agents/mine.md": "Tidy up.\n"})
    await wire.initialize(rootUri=tmp_path.as_uri())
    wire.send(id=2, method="workspace/executeCommand", params={"command": "multilo.trustProject", "arguments": [{}]})
    question = await wire.receive()
    wire.send(id=question["id"], result={"label": "Trust"})
    assert await wire.receive() == {"jsonrpc": "2.0", "id": 2, "result": False}


async def test_an_open_file_joins_the_folder_that_is_added_around_it(tmp_path):
    chapter = "thesis/chapters/one.md"
    write_files(tmp_path, {chapter: "Deep [@alder2019; @alder2091].\n", "thesis/refs.bib": bibtex("alder2019")})
    (tmp_path / "other").mkdir()
    async with editing(tmp_path / "other") as writer:
        writer.root = tmp_path
        writer.open(chapter)
        assert "Notes of Alder" not in await writer.hover(chapter, "alder2019")
        event = types.WorkspaceFoldersChangeEvent([types.WorkspaceFolder(writer.uri("thesis"), "thesis")], [])
        writer.client.workspace_did_change_workspace_folders(types.DidChangeWorkspaceFoldersParams(event))
        assert "Notes of Alder" in await writer.hover(chapter, "alder2019")
        await writer.until(lambda: writer.squiggles(chapter) == {("unknown-key", "alder2091")})
