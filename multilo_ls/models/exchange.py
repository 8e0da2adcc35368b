"""One request to a language model, and its reply. Messages have OpenAI's shape, which litellm translates."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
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

    @property
    def as_sent_back(self) -> dict[str, Any]:
        """Servers parse the calls in a conversation, so one broken call would spoil every later request."""
        arguments = json.dumps({"malformed": self.arguments})
        with suppress(ValueError, RecursionError):
            arguments = self.arguments if isinstance(json.loads(self.arguments), dict) else arguments
        return {"id": self.id, "type": "function", "function": {"name": self.name or "unnamed", "arguments": arguments}}


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    calls: tuple[ToolCall, ...] = ()
    reasoning: Mapping[str, Any] = field(default_factory=dict, repr=False)
    """The fields of the message in which its provider wants the reasoning back."""
    cut_off: bool = False
    input_tokens: int = 0
    model: str = ""

    @property
    def message(self) -> dict[str, Any]:
        calls = {"tool_calls": [call.as_sent_back for call in self.calls]} if self.calls else {}
        return {"role": "assistant", "content": self.text, **calls, **self.reasoning}
