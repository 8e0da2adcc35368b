"""One call through litellm. Only the gate makes these."""

import asyncio
import secrets
from dataclasses import dataclass
from typing import Any

from multilo_ls.core.events import Emit, Reasoning, Text, Usage
from multilo_ls.core.problem import Problem
from multilo_ls.models.client import litellm
from multilo_ls.models.exchange import Reply, Request, ToolCall
from multilo_ls.models.faults import BrokenStream
from multilo_ls.models.loose_streams import RawResponse
from multilo_ls.models.model import Model
from multilo_ls.models.tokens import count_tokens
from multilo_ls.models.wire import arguments_for, reasoning_field

_MOST_CHARACTERS_A_TOKEN = 8


@dataclass(slots=True)
class _Call:
    index: int | None
    id: str
    name: str = ""
    arguments: str = ""


class Stream:
    def __init__(self, model: Model, request: Request, emit: Emit) -> None:
        self._model, self._request, self._emit = model, request, emit
        self._text = self._reasoning = ""
        self._calls: list[_Call] = []
        self._thinking: list[dict[str, Any]] = []
        self._usage: Any = None
        self.started = False

    async def reply(self, key: str | None, streamed: bool) -> Reply:
        response = await litellm().acompletion(**arguments_for(self._model, self._request, key, streamed))
        self.started = True
        finish = await self._read_stream(response) if streamed else self._read_whole(response)
        if finish in ("content_filter", "refusal"):
            raise Problem(f"The provider of {self._model.name} withheld its reply. Reword it, or use another model.")
        calls = tuple(
            ToolCall(call.id or f"call_{secrets.token_hex(6)}", call.name, call.arguments or "{}")
            for call in self._calls
        )
        signed = [block for block in self._thinking if block.get("signature") or block.get("data")]
        kept = {"thinking_blocks": signed, "reasoning_content": self._reasoning if calls else ""}
        reasoning = {name: value for name, value in kept.items() if value and name == reasoning_field(self._model)}
        cut_off = finish in ("length", "max_tokens")
        return Reply(self._text, calls, reasoning, cut_off, self.usage.input_tokens, self._model.name)

    @property
    def usage(self) -> Usage:
        """As reported, or estimated for a call that was stopped or a server that reports none."""
        read = getattr(self._usage, "prompt_tokens", 0) or self._request.tokens
        output = getattr(self._usage, "completion_tokens", 0) or sum(map(count_tokens, self._written()))
        cached = getattr(getattr(self._usage, "prompt_tokens_details", None), "cached_tokens", 0) or 0
        stored = getattr(self._usage, "cache_creation_input_tokens", 0) or 0
        return Usage(read, cached, output, self._model.cost(max(read - cached - stored, 0), output, cached, stored))

    def _written(self) -> list[str]:
        return [self._text, self._reasoning, *(call.arguments for call in self._calls)]

    async def _read_stream(self, chunks: Any) -> str:
        """Returns why the reply ended."""
        raw = RawResponse(chunks)
        try:
            if whole := await raw.whole():
                return self._read_whole(whole)
            async for chunk in chunks:
                self._usage = getattr(chunk, "usage", None) or self._usage
                for choice in chunk.choices[:1]:
                    self._take(choice.delta)
                if sum(map(len, self._written())) > self._model.window * _MOST_CHARACTERS_A_TOKEN:
                    return "length"  # A small model can repeat itself for ever, and its server lets it.
                await asyncio.sleep(0)  # A burst of chunks would otherwise hold up the event loop.
        except Exception as error:
            if "before a finish_reason" not in str(error):
                raise
        finally:
            await chunks.aclose()  # Cancelling alone leaves the request open, and the provider billing.
        # Where a provider sent none, litellm makes up a "stop", and a count that leaves out the tools.
        if not any(getattr(chunk, "usage", None) for chunk in chunks.chunks):
            self._usage = None
        finish = chunks.received_finish_reason or chunks.intermittent_finish_reason
        if not (finish or raw.ended_on_purpose):
            raise BrokenStream(f"The reply of {self._model.name} broke off.")
        return str(finish or "stop")

    def _read_whole(self, response: Any) -> str:
        self._usage, choice = getattr(response, "usage", None), response.choices[0]
        self._take(choice.message)
        return str(choice.finish_reason)

    def _take(self, delta: Any) -> None:
        if reasoning := getattr(delta, "reasoning_content", None):
            self._reasoning += reasoning
            self._emit(Reasoning(reasoning))
        for block in getattr(delta, "thinking_blocks", None) or ():
            self._think(block)
        if delta.content:
            self._text += delta.content
            self._emit(Text(delta.content))
        for piece in delta.tool_calls or ():
            call = self._call_of(piece)
            call.name = piece.function.name or call.name
            call.arguments += piece.function.arguments or ""

    def _call_of(self, piece: Any) -> _Call:
        """Some servers give every call the same index, or none, so a named piece with a new id starts a call too."""
        index = getattr(piece, "index", None)
        call = next((call for call in reversed(self._calls) if call.index == index), None)
        if not call or (piece.function.name and call.name and piece.id not in (None, "", call.id)):
            self._calls.append(call := _Call(index, piece.id or ""))
        return call

    def _think(self, block: dict[str, Any]) -> None:
        """A block of reasoning comes in pieces, and its signature ends it."""
        last = self._thinking[-1] if self._thinking else {}
        if block["type"] == last.get("type") == "thinking" and not last.get("signature"):
            whole = block.get("signature") and block.get("thinking")
            last["thinking"] = block["thinking"] if whole else last["thinking"] + block.get("thinking", "")
            last["signature"] = block.get("signature")
        else:
            self._thinking.append(dict(block))
