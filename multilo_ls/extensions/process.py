"""One running MCP server."""

import asyncio
import os
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, TypeVar

from mcp import Client, ConnectionClosedError, MCPError, StdioServerParameters, stdio_client
from mcp.types import ContentBlock, EmbeddedResource, TextContent, TextResourceContents

from multilo_ls.core.problem import Problem
from multilo_ls.extensions.consent import Offer
from multilo_ls.extensions.manifest import Extension
from multilo_ls.project.folders import cache_folder

Result = TypeVar("Result")


class Process:
    def __init__(self, extension: Extension) -> None:
        self._extension = extension
        self._log = cache_folder() / "extensions" / f"{extension.name}.log"
        self._client: asyncio.Future[Client] = asyncio.get_running_loop().create_future()
        # The SDK's scopes have to close in the task that opened them, so one task owns the program.
        self._owner = asyncio.create_task(self._own())

    @property
    def is_over(self) -> bool:
        return self._owner.done() or bool(self._owner.cancelling())

    async def offers(self) -> list[Offer]:
        """Only the tools that the manifest declares."""
        declared = self._extension.manifest.tools
        listed = {offer.name: offer for offer in await self._ask(_listing)}
        if missing := [name for name in declared if name not in listed]:
            raise Problem(f'The extension {self._extension.name} declares the tool "{missing[0]}", but has none.')
        return [listed[name] for name in declared]

    async def call(self, tool: str, arguments: Mapping[str, Any]) -> str:
        result = await self._ask(lambda client: client.call_tool(tool, dict(arguments)))
        text = "\n".join(map(_text, result.content)) or str(result.structured_content or "It returned nothing.")
        if result.is_error:
            raise Problem(text)
        return text

    async def stop(self) -> None:
        """Waits for the end: a loop that closed now would cancel the SDK before it had killed the program."""
        if not self.is_over:
            self._owner.cancel()
        await asyncio.wait([self._owner])

    async def _own(self) -> None:
        manifest = self._extension.manifest
        environment = {name: os.environ[name] for name in manifest.environment if name in os.environ}
        program, *arguments = manifest.command
        if "/" in program:  # Windows would look for it in our own working directory.
            program = str(self._extension.folder / program)
        server = StdioServerParameters(command=program, args=arguments, env=environment, cwd=self._extension.folder)
        try:
            self._log.parent.mkdir(parents=True, exist_ok=True)
            with self._log.open("w") as log:
                async with Client(stdio_client(server, log), validate_tool_results=False) as client:
                    self._client.set_result(client)
                    await asyncio.Future()
        except Exception as error:
            if not self._client.done():
                self._client.set_exception(error)

    async def _ask(self, request: Callable[[Client], Awaitable[Result]]) -> Result:
        name, seconds = self._extension.name, self._extension.manifest.timeout
        try:
            async with asyncio.timeout(seconds):
                return await request(await asyncio.shield(self._client))
        except Exception as error:
            if isinstance(error, MCPError) and not isinstance(error, ConnectionClosedError):
                raise Problem(f"The extension {name} refused: {error}") from error
            await self.stop()
            reason = f"did not answer within {seconds:g} s" if isinstance(error, TimeoutError) else "failed"
            detail = f" ({error})" if isinstance(error, MCPError | OSError) and str(error) else ""
            raise Problem(f"The extension {name} {reason}{detail}, and was stopped. Its log is {self._log}.") from error


def _text(part: ContentBlock) -> str:
    content = part.resource if isinstance(part, EmbeddedResource) else part
    return content.text if isinstance(content, TextContent | TextResourceContents) else f"[{part.type} left out]"


async def _listing(client: Client) -> list[Offer]:
    offers: list[Offer] = []
    cursor = None
    while True:
        page = await client.list_tools(cursor=cursor)
        offers += (Offer(name=t.name, description=t.description or "", parameters=t.input_schema) for t in page.tools)
        if not (cursor := page.next_cursor):
            return offers
