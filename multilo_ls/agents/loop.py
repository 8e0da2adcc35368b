"""The one loop behind chat, the palette and the command line."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace

from multilo_ls.agents.compaction import make_room
from multilo_ls.agents.context import Context
from multilo_ls.agents.conversation import Entry
from multilo_ls.agents.pen import Pen
from multilo_ls.agents.review import Review
from multilo_ls.agents.toolbox import Toolbox
from multilo_ls.core.events import Emit, Event, Notice, Text
from multilo_ls.core.finding import Severity
from multilo_ls.core.problem import Problem
from multilo_ls.models.exchange import Reply
from multilo_ls.models.faults import TooLong
from multilo_ls.models.gate import Gate
from multilo_ls.models.tokens import clip

_MOST_OVERFLOWS, _MOST_CUTS = 4, 3
_CUT_OFF = "Your reply was cut off at the output limit, and none of its tool calls ran. Go on in smaller steps."


@dataclass
class Loop:
    context: Context
    gate: Gate
    tools: Toolbox
    pen: Pen
    review: Review
    follow_ups: Callable[[], Awaitable[list[Entry]]]
    """What the writer has said since the last call."""
    emit: Emit
    _streamed: list[str] = field(default_factory=list)

    async def run(self) -> str:
        """Returns the model's last words."""
        conversation = self.context.conversation
        try:
            await self._take_follow_ups()
            while True:
                reply = await self._reply()
                await self.tools.run(reply.calls, self.context.result_room, conversation.add)
                steered = await self._take_follow_ups()
                if not reply.calls and not steered:
                    if problems := await self.review.problems():
                        found = (line for line in problems.splitlines() if line.startswith("- "))
                        self.emit(Notice("\n".join(["The check sent these back to the model:", *found])))
                        self._note(problems)
                    elif not await self._take_follow_ups():
                        return reply.text
                if news := self.pen.news():
                    self._note(
                        f"Meanwhile the writer changed:\n{clip(news, self.context.result_room // 2)}",
                        "The writer changed some text.",
                    )
        finally:
            conversation.answer_open_calls("The run was stopped before this call had a result.")
            if unfinished := "".join(self._streamed):
                conversation.add(Entry("reply", Reply(unfinished).message))

    async def _reply(self) -> Reply:
        """The next whole reply, which is added to the conversation."""
        earlier_parts = ""
        for _ in range(_MOST_CUTS):
            reply = await self._ask_model()
            self._streamed.clear()
            self.pen.author = replace(self.pen.author, model=reply.model)
            kept = Reply(reply.text) if reply.cut_off else reply
            if kept.text or kept.calls:
                self.context.conversation.add(Entry("reply", kept.message))
            elif not (reply.cut_off or self.context.conversation.entries[-1].kind == "result"):
                self.emit(Notice(f"{reply.model} sent an empty reply.", Severity.WARNING))
            if not reply.cut_off:
                return replace(reply, text=earlier_parts + reply.text)
            earlier_parts += reply.text
            self.emit(Notice(f"The reply of {reply.model} was cut off at its output limit.", Severity.WARNING))
            self._note(_CUT_OFF)
        raise Problem(
            f"The replies of {self.gate.model.name} keep being cut off at its output limit. Ask for less at once."
        )

    async def _ask_model(self, overflows: int = 0) -> Reply:
        try:
            await make_room(self.context, self.gate, self.emit)
            request = self.context.request()
            self.emit(self.context.meter())
            reply = await self.gate.reply(request, self._stream)
        except TooLong as fault:
            if overflows == _MOST_OVERFLOWS:
                raise
            if not overflows:
                self.emit(Notice("The request was too long for the model's window. Making room."))
            self.context.shrink(fault.window)
            return await self._ask_model(overflows + 1)
        if reply.model == self.gate.model.name:
            self.context.calibrate(request, reply.input_tokens)
        return reply

    async def _take_follow_ups(self) -> bool:
        entries = await self.follow_ups()
        for entry in entries:
            self.context.conversation.add(entry)
        return bool(entries)

    def _note(self, text: str, short: str | None = None) -> None:
        self.context.conversation.add(Entry("note", {"role": "user", "content": text}, short))

    def _stream(self, event: Event) -> None:
        if isinstance(event, Text):
            self._streamed.append(event.text)
        elif isinstance(event, Notice):
            self._streamed.clear()
        self.emit(event)
