"""The one loop behind chat, the palette and the command line."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from multilo_ls.agents.compaction import make_room
from multilo_ls.agents.context import Context
from multilo_ls.agents.conversation import Entry
from multilo_ls.agents.pen import Pen
from multilo_ls.agents.review import Review
from multilo_ls.agents.toolbox import Toolbox
from multilo_ls.core.events import Emit, Event, Notice, Text
from multilo_ls.core.problem import Problem
from multilo_ls.models.exchange import Reply
from multilo_ls.models.faults import TooLong
from multilo_ls.models.gate import Gate
from multilo_ls.models.tokens import clip

_ATTEMPTS = 3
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
            while True:
                reply = await self._reply()
                await self.tools.run(reply.calls, self.context.result_room, conversation.add)
                steered = await self._take_follow_ups()
                if not reply.calls and not steered:
                    if problems := await self.review.problems():
                        self.emit(Notice("The check found problems, and sent them back to the model."))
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
        for attempts_left in reversed(range(_ATTEMPTS)):
            await make_room(self.context, self.gate, self.emit)
            request = self.context.request()
            self.emit(self.context.meter())
            try:
                reply = await self.gate.reply(request, self._stream)
            except TooLong:
                if not attempts_left:
                    raise
                self.context.shrink(request)
                continue
            self._streamed.clear()
            self.context.calibrate(request, reply.input_tokens)
            kept = Reply(reply.text) if reply.cut_off else reply
            if kept.text or kept.calls:
                self.context.conversation.add(Entry("reply", kept.message))
            if not reply.cut_off:
                return reply
            self._note(_CUT_OFF)
        raise Problem(
            f"The replies of {self.gate.model.name} keep being cut off at its output limit. Ask for less at once."
        )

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
        self.emit(event)
