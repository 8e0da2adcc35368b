"""One streamed call through litellm. Only the gate calls this."""

import asyncio
import secrets
from collections.abc import Sequence
from typing import Any

from multilo_ls.core.events import Emit, Reasoning, Text, Usage
from multilo_ls.models.client import litellm
from multilo_ls.models.exchange import Message, Reply, Request, ToolCall
from multilo_ls.models.faults import Passing
from multilo_ls.models.model import Model
from multilo_ls.models.tokens import count_tokens

_SILENCE_SECONDS = {"hosted": 300, "local": 1800}  # A laptop can take many minutes to read a long prompt.


class Stream:
    def __init__(self, model: Model, request: Request, emit: Emit) -> None:
        self._model, self._request, self._emit = model, request, emit
        self._text: list[str] = []
        self._calls: dict[int, dict[str, str]] = {}
        self._thinking: list[dict[str, Any]] = []
        self._usage: Any = None
        self.started = False

    async def reply(self, key: str | None) -> Reply:
        chunks = await litellm().acompletion(**self._arguments(key))
        self.started = True
        try:
            async for chunk in chunks:
                self._take(chunk)
                await asyncio.sleep(0)  # A burst of chunks would otherwise hold up the event loop.
        finally:
            await chunks.aclose()  # Cancelling alone leaves the request open, and the provider billing.
        # litellm makes up a "stop" when a stream just ends, so ask it what the provider really sent.
        if not (finish := chunks.received_finish_reason or chunks.intermittent_finish_reason):
            raise Passing(f"The reply of {self._model.name} broke off.", attempts=3)
        calls = tuple(
            ToolCall(call["id"] or f"call_{secrets.token_hex(6)}", call["name"], call["arguments"] or "{}")
            for call in self._calls.values()
        )
        cut_off = finish in ("length", "max_tokens")
        return Reply("".join(self._text), calls, self._thinking, cut_off, self.usage.input_tokens)

    @property
    def usage(self) -> Usage:
        """As reported, or estimated for a call that was stopped or a server that reports none."""
        written = "".join([*self._text, *(call["arguments"] for call in self._calls.values())])
        read = getattr(self._usage, "prompt_tokens", 0) or self._request.tokens
        output = getattr(self._usage, "completion_tokens", 0) or count_tokens(written)
        cached = getattr(getattr(self._usage, "prompt_tokens_details", None), "cached_tokens", 0) or 0
        stored = getattr(self._usage, "cache_creation_input_tokens", 0) or 0
        return Usage(read, cached, output, self._model.cost(read - cached - stored, output, cached, stored))

    def _arguments(self, key: str | None) -> dict[str, Any]:
        model, request = self._model, self._request
        signs_thinking = "claude" in model.name or model.provider == "anthropic"
        arguments = {
            "model": model.name,
            "api_base": model.api_base,
            # OpenAI's client insists on a key even for a server that wants none.
            "api_key": key or ("none" if model.api_base else None),
            "messages": _with_cache_markers(request.messages) if signs_thinking else _unsigned(request.messages),
            "tools": list(request.tools) or None,
            "reasoning_effort": request.effort if model.reasoning else None,
            # Ollama cuts a prompt down to its small default window, and says nothing.
            "num_ctx": model.window if model.provider.startswith("ollama") else None,
            "stream": True,
            "stream_options": {"include_usage": True},
            "timeout": _SILENCE_SECONDS["local" if model.local else "hosted"],
            "max_retries": 0,
        }
        return {name: value for name, value in arguments.items() if value is not None}

    def _take(self, chunk: Any) -> None:
        self._usage = getattr(chunk, "usage", None) or self._usage
        for choice in chunk.choices[:1]:
            delta = choice.delta
            if reasoning := getattr(delta, "reasoning_content", None):
                self._emit(Reasoning(reasoning))
            for block in getattr(delta, "thinking_blocks", None) or ():
                self._think(block)
            if delta.content:
                self._text.append(delta.content)
                self._emit(Text(delta.content))
            for piece in delta.tool_calls or ():
                call = self._calls.setdefault(piece.index, {"id": "", "name": "", "arguments": ""})
                call["id"] = piece.id or call["id"]
                call["name"] = piece.function.name or call["name"]
                call["arguments"] += piece.function.arguments or ""

    def _think(self, block: dict[str, Any]) -> None:
        """A block of reasoning comes in pieces, and its signature ends it."""
        last = self._thinking[-1] if self._thinking else {}
        if block["type"] == last.get("type") == "thinking" and not last.get("signature"):
            whole = block.get("signature") and block.get("thinking")
            last["thinking"] = block["thinking"] if whole else last["thinking"] + block.get("thinking", "")
            last["signature"] = block.get("signature")
        else:
            self._thinking.append(dict(block))


def _unsigned(messages: Sequence[Message]) -> list[Message]:
    return [{name: value for name, value in message.items() if name != "thinking_blocks"} for message in messages]


def _with_cache_markers(messages: Sequence[Message]) -> list[Message]:
    """Anthropic's models cache only up to a marker: one after the instructions, and one at the end."""
    marked = [dict(message) for message in messages]
    for message in (marked[0], marked[-1]):
        message["cache_control"] = {"type": "ephemeral"}
    return list(marked)
