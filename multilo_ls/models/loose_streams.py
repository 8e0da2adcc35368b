"""Simple OpenAI-compatible servers ignore `stream`, or end a stream without a finish reason. litellm takes either
for a broken connection, so this looks at the HTTP response beneath its stream."""

from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

from multilo_ls.models.client import litellm

_END = b"[DONE]"


class RawResponse:
    def __init__(self, chunks: Any) -> None:
        source = chunks.completion_stream
        self._response: Any = getattr(source, "response", None) or getattr(source, "http_response", None)
        self._tail = b""

    @property
    def ended_on_purpose(self) -> bool:
        return self._tail.rstrip().endswith(_END)

    async def whole(self) -> Any:
        """The reply, if it came in one piece. Otherwise None, and the end of the stream is watched from now on."""
        if not hasattr(response := self._response, "aiter_bytes"):
            return None
        if response.headers.get("content-type", "").startswith("application/json"):
            await response.aread()
            with suppress(ValueError, TypeError, KeyError):
                if (body := response.json())["choices"]:
                    return litellm().ModelResponse(choices=body["choices"], usage=body.get("usage"))
        response.aiter_bytes = lambda *_, read=response.aiter_bytes: self._watched(read())
        return None

    async def _watched(self, pieces: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
        async for piece in pieces:
            self._tail = (self._tail + piece)[-4 * len(_END) :]
            yield piece
