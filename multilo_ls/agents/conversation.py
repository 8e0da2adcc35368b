"""A chat's messages. The file only grows, a line for each step, so a crash costs at most the step under way."""

import json
import secrets
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, Literal

from multilo_ls.agents.transcripts import Transcripts
from multilo_ls.core.problem import Problem
from multilo_ls.models.tokens import count_tokens

SUMMARIZED = "Earlier messages were summarized"
_OVERHEAD_TOKENS = 8
_IMAGE_TOKENS = 1_600

Kind = Literal["request", "reply", "result", "note"]


@dataclass(frozen=True)
class Entry:
    kind: Kind
    message: dict[str, Any]
    short: str | None = None
    """Stands in for a long result or snapshot once that has been used."""
    said: str = ""
    """For a request, the writer's own words. For a result, what the tool was doing."""
    pinned: bool = False
    """Never summarized."""
    task: dict[str, Any] = field(default_factory=dict)
    """For a request that started a run: what it takes to undo and repeat that."""

    @cached_property
    def tokens(self) -> int:
        return _tokens(self.message)

    @cached_property
    def condensed(self) -> "Entry":
        return (
            self
            if self.short is None or self.pinned
            else Entry(self.kind, self.message | {"content": self.short}, said=self.said)
        )

    @cached_property
    def without_images(self) -> "Entry":
        if isinstance(self.message["content"], str):
            return self
        return replace(self, message=self.message | {"content": self.text})

    @property
    def text(self) -> str:
        content = self.message["content"]
        return content if isinstance(content, str) else "".join(part.get("text", "") for part in content)


@dataclass(frozen=True, slots=True)
class Compaction:
    """The model sees a summary in place of the first entries, and the next ones condensed."""

    summary: str = ""
    summarized: int = 0
    condensed: int = 0


class Conversation:
    def __init__(self, transcripts: Transcripts, id_: str | None = None, parent: str | None = None) -> None:
        self.id = id_ or secrets.token_hex(6)
        self.parent = parent
        """For a hand-off, the chat that made it."""
        self.entries: list[Entry] = []
        self.is_local = False
        """It has read from a local-only folder, and so may never go to a hosted model."""
        self._compactions: list[tuple[int, Compaction]] = [(0, Compaction())]
        self._transcripts = transcripts
        self._header = None if id_ else {"started": datetime.now(UTC).isoformat(), "parent": parent}
        try:
            for record in transcripts.read(id_) if id_ else ():
                self._replay(record)
        except (TypeError, KeyError) as error:
            raise Problem(f"The chat {id_} is damaged, and can't be resumed.") from error

    @property
    def compaction(self) -> Compaction:
        return self._compactions[-1][1]

    @property
    def run_ids(self) -> list[str]:
        return [entry.task["run"] for entry in self.entries if entry.task]

    @property
    def run_start(self) -> int | None:
        """Where the request that started the last run stands."""
        return next((index for index in reversed(range(len(self.entries))) if self.entries[index].task), None)

    def as_read(self) -> Iterator[tuple[Kind | Literal["summary"], str, str]]:
        """All of it for the writer, summarized or not: each part's kind, text and title."""
        summaries = {made.summarized: made.summary for _, made in self._compactions if made.summarized}
        for index, entry in enumerate(self.entries):
            if index in summaries:
                yield "summary", summaries[index], SUMMARIZED
            if entry.kind == "request":
                yield entry.kind, entry.said, ""
            elif entry.text:
                yield entry.kind, entry.text, entry.said if entry.kind != "note" else "Note to the model"
        if len(self.entries) in summaries:
            yield "summary", summaries[len(self.entries)], SUMMARIZED

    def add(self, entry: Entry) -> None:
        self._keep({"entry": asdict(entry)})

    def compact(self, compaction: Compaction) -> None:
        self._keep({"compaction": asdict(compaction)})

    def rewind(self, length: int) -> None:
        self._keep({"rewind": length})

    def stay_local(self) -> None:
        if not self.is_local:
            self._keep({"local": True})

    def answer_open_calls(self, text: str) -> None:
        """Providers refuse a conversation in which a call has no result."""
        for call_id in list(self._open_calls()):
            self.add(Entry("result", {"role": "tool", "tool_call_id": call_id, "content": text}))

    def _open_calls(self) -> Iterator[str]:
        answered = set()
        for entry in reversed(self.entries):
            if entry.kind != "result":
                yield from (call["id"] for call in entry.message.get("tool_calls", ()) if call["id"] not in answered)
                return
            answered.add(entry.message["tool_call_id"])

    def _keep(self, record: dict[str, Any]) -> None:
        if self._header:
            self._transcripts.start(self.id, self._header)
            self._header = None
        self._replay(self._transcripts.append(self.id, record))

    def _replay(self, record: dict[str, Any]) -> None:
        if "entry" in record:
            self.entries.append(Entry(**record["entry"]))
        elif "compaction" in record:
            self._compactions.append((len(self.entries), Compaction(**record["compaction"])))
        elif "rewind" in record:
            del self.entries[record["rewind"] :]
            self._compactions = [made for made in self._compactions if made[0] <= len(self.entries)]
        self.is_local |= "local" in record


def _tokens(message: dict[str, Any]) -> int:
    content = message["content"]
    parts = [{"text": content}] if isinstance(content, str) else content
    extras = [message[name] for name in ("tool_calls", "thinking_blocks", "reasoning_content") if name in message]
    in_parts = sum(count_tokens(part["text"]) if "text" in part else _IMAGE_TOKENS for part in parts)
    return _OVERHEAD_TOKENS + in_parts + sum(count_tokens(json.dumps(extra, ensure_ascii=False)) for extra in extras)
