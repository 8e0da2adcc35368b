"""What the model is shown. Between compactions it only grows at its end."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from multilo_ls.agents.conversation import Conversation, Entry
from multilo_ls.core.events import Meter
from multilo_ls.models.exchange import Effort, Request
from multilo_ls.models.model import Model, room_in
from multilo_ls.models.tokens import count_tokens

_LARGEST_RESULT = 10_000
_WORST_UNDERCOUNT = 2.0
_LEAST_FREE = 1_000
"""No work can be done in less, so the request is left to outgrow the window, and to find a larger one."""


class Context:
    def __init__(
        self,
        conversation: Conversation,
        instructions: str,
        tools: Sequence[Mapping[str, Any]],
        model: Model,
        effort: Effort,
    ) -> None:
        self.conversation = conversation
        self._system = Entry("note", {"role": "system", "content": instructions})
        self._tools, self._effort = tools, effort
        self._tool_tokens = count_tokens(json.dumps(tools)) if tools else 0
        self._window = model.window
        self._room, self._sees_images = model.room, model.vision
        self._scale = 1.0
        self._summary: tuple[object, list[Entry]] = None, []

    @property
    def room(self) -> int:
        """In our own count, which a model's tokenizer may exceed."""
        return int(self._room / self._scale)

    @property
    def free(self) -> int:
        """What the instructions and tools leave for the conversation."""
        return max(self.room - self._system.tokens - self._tool_tokens, _LEAST_FREE)

    @property
    def result_room(self) -> int:
        """For all the tool results of one step."""
        return min(self.free // 4, 3 * _LARGEST_RESULT)

    def entries(self) -> list[Entry]:
        compaction, entries = self.conversation.compaction, self.conversation.entries
        if not self._sees_images:  # An image sends its own turn to another model, but not every turn after it.
            start = self.conversation.run_start or 0
            entries = [*(entry.without_images for entry in entries[:start]), *entries[start:]]
        condensed = (entry.condensed for entry in entries[compaction.summarized : compaction.condensed])
        return [
            *self._in_place_of_the_summarized(),
            *condensed,
            *entries[max(compaction.summarized, compaction.condensed) :],
        ]

    def shows(self, text: str) -> bool:
        """Whether the model can still read this in one of the writer's messages."""
        return any(text in entry.text for entry in self.entries() if entry.kind == "request")

    def used(self) -> int:
        """By the conversation."""
        return sum(entry.tokens for entry in self.entries())

    def request(self) -> Request:
        messages = [entry.message for entry in (self._system, *self.entries())]
        tokens = int((self._system.tokens + self._tool_tokens + self.used()) * self._scale)
        return Request(messages, tokens, self._tools, self._effort, self.conversation.is_local)

    def calibrate(self, request: Request, counted_by_model: int) -> None:
        self._scale = min(max(self._scale * counted_by_model / request.tokens, 1.0), _WORST_UNDERCOUNT)

    def shrink(self, window: int | None) -> None:
        """A request was too long: the window is smaller than we were told, or the model counts more tokens."""
        refused = min(self.request().tokens, self._room)
        self._window = min(self._window, window or self._window)
        self._room = room_in(self._window) if room_in(self._window) < refused else refused * 3 // 4

    def meter(self) -> Meter:
        entries = self.entries()
        files = sum(entry.tokens for entry in entries if entry.kind == "result")
        files += sum(entry.tokens - entry.condensed.tokens for entry in entries if entry.kind in ("request", "note"))
        parts = {
            "instructions": self._system.tokens,
            "tools": self._tool_tokens,
            "conversation": self.used() - files,
            "files and tool results": files,
        }
        parts = {name: int(tokens * self._scale) for name, tokens in parts.items()}
        return Meter(self._window, parts | {"room left": max(self._window - sum(parts.values()), 0)})

    def _in_place_of_the_summarized(self) -> list[Entry]:
        """The summary, then word for word what is pinned and what the writer has asked of this run."""
        compaction, entries = self.conversation.compaction, self.conversation.entries
        if compaction.summarized and self._summary[0] is not compaction:
            run_start = self.conversation.run_start or 0
            pinned = (entry.text for entry in entries[: compaction.summarized] if entry.pinned)
            asked = (
                entry.condensed.text for entry in entries[run_start : compaction.summarized] if entry.kind == "request"
            )
            text = "\n\n".join([f'<summary of="earlier messages">\n{compaction.summary}\n</summary>', *pinned, *asked])
            self._summary = compaction, [Entry("note", {"role": "user", "content": text})]
        return self._summary[1] if compaction.summarized else []
