"""One request to a language model, and its reply. Messages have OpenAI's shape, which litellm translates."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from multilo_ls.models.model import Needs

Message = Mapping[str, Any]
Effort = Literal["low", "medium", "high"]


@dataclass(frozen=True, slots=True)
class Request:
    messages: Sequence[Message]
    tokens: int
    tools: Sequence[Mapping[str, Any]] = ()
    effort: Effort | None = None
    local_only: bool = False
    """It holds text from a folder that must not reach a hosted model."""

    @property
    def needs(self) -> Needs:
        contents = (message["content"] for message in self.messages if isinstance(message["content"], list))
        images = any(part["type"] == "image_url" for content in contents for part in content)
        return Needs(self.tokens, bool(self.tools), images)


@dataclass(frozen=True, slots=True)
class ToolCall:
    id: str
    name: str
    arguments: str
    """JSON as the model wrote it, which may be broken."""


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    calls: tuple[ToolCall, ...] = ()
    thinking: Sequence[Mapping[str, Any]] = field(default=(), repr=False)
    """Signed reasoning, which some providers want back with the results of the calls."""
    cut_off: bool = False
    input_tokens: int = 0

    @property
    def message(self) -> dict[str, Any]:
        calls = [
            {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": call.arguments}}
            for call in self.calls
        ]
        extras = {"tool_calls": calls, "thinking_blocks": list(self.thinking)}
        return {"role": "assistant", "content": self.text} | {name: value for name, value in extras.items() if value}
