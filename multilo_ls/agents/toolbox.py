"""Runs the calls of one reply. A mistake goes back to the model as a message that it can act on."""

import asyncio
import json
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import groupby

from multilo_ls.agents.conversation import Entry
from multilo_ls.agents.tool import Parts, Room, Tool
from multilo_ls.core.events import Emit, ToolResult, ToolUse
from multilo_ls.core.problem import Problem
from multilo_ls.models.budget import OverBudget
from multilo_ls.models.exchange import ToolCall
from multilo_ls.models.keys import redact
from multilo_ls.models.tokens import clip
from multilo_ls.project.permissions import require
from multilo_ls.project.project import Project
from multilo_ls.project.settings import Permission

_LARGEST_RESULT = 10_000
_WORTH_CONDENSING = 600
_REMEMBERED_CALLS = 16
_WARN_AT, _STOP_AT = 3, 5


class Toolbox:
    def __init__(self, tools: Sequence[Tool], parts: Parts, project: Project, emit: Emit) -> None:
        self._tools = {tool.name: tool for tool in tools}
        self._parts, self._project, self._emit = parts, project, emit
        self._recent: deque[list[tuple[str, str, str]]] = deque(maxlen=_REMEMBERED_CALLS)

    async def run(self, calls: Sequence[ToolCall], tokens: int, keep: Callable[[Entry], None]) -> None:
        """Reads that stand together run together. Each result is kept as it comes, so a stop loses none."""
        readers = sum(map(self._only_reads, calls))
        room = Room(max(min(tokens // max(readers, 1), _LARGEST_RESULT), 100))
        self._recent.append([])
        for only_reads, group in groupby(calls, self._only_reads):
            for together in [list(group)] if only_reads else [[call] for call in group]:
                for entry in await asyncio.gather(*(self._run(call, room) for call in together)):
                    keep(entry)
        if any(self._repeats(*made) >= _STOP_AT for made in self._recent[-1]):
            raise Problem("The run was stopped, as the model kept making the same call with the same result.")

    def _only_reads(self, call: ToolCall) -> bool:
        return call.name in self._tools and self._tools[call.name].only_reads

    def _repeats(self, *made: str) -> int:
        return sum(made in step for step in self._recent)

    async def _run(self, call: ToolCall, room: Room) -> Entry:
        tool = self._tools.get(call.name)
        title = _title(tool, call)
        self._emit(ToolUse(call.id, call.name, title, call.arguments))
        try:
            if not tool:
                raise Problem(f'There is no tool "{call.name}". The tools are: {", ".join(self._tools)}.')
            if not tool.asks_for_itself:
                question = f"Allow this? {title}"
                await require(
                    self._project, tool.name, default=Permission.ALLOW, question=question, detail=call.arguments
                )
            text, failed = await tool.call({**self._parts, Room: room}, call.arguments), False
        except OverBudget:
            raise
        except Problem as problem:
            text, failed = str(problem), True
        if not (tool and tool.pinned) and (shown := clip(text, room)) != text:
            text = f"{shown}\n[Cut here for length. Ask for less at a time.]"
        self._recent[-1].append((call.name, call.arguments, text))
        if self._repeats(call.name, call.arguments, text) >= _WARN_AT:
            text += "\nYou have made this call before, with this result. Try something else, or finish."
        self._emit(ToolResult(call.id, redact(text), failed))
        short = (
            f"{text[:200]}… [Condensed. Call again if you need the rest.]" if len(text) > _WORTH_CONDENSING else None
        )
        message = {"role": "tool", "tool_call_id": call.id, "content": text}
        return Entry("result", message, short, title, pinned=bool(tool and tool.pinned and not failed))


def _title(tool: Tool | None, call: ToolCall) -> str:
    values: dict[str, str] = defaultdict(str)
    with suppress(ValueError, AttributeError):
        values.update((name, " ".join(str(value).split())[:80]) for name, value in json.loads(call.arguments).items())
    return tool.title.format_map(values).strip() if tool else call.name
