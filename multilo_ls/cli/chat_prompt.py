"""The input line of the terminal chat: completion, a status line, and answers to questions."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.patch_stdout import patch_stdout

from multilo_ls.cli.output import harmless
from multilo_ls.cli.terminal import Terminal
from multilo_ls.core.events import Event, Meter, Progress, Usage
from multilo_ls.workspace import chat_commands

Complete = Callable[[str], list[chat_commands.Completion]]


class ChatTerminal(Terminal):
    """While a question is open, the next line answers it."""

    def __init__(self, yes: bool) -> None:
        super().__init__(yes)
        self._answer: asyncio.Future[str] | None = None
        self._status: dict[type, str] = {}

    async def lines(self, complete: Complete, interrupt: Callable[[], None]) -> AsyncIterator[str]:
        session = PromptSession[str](
            lambda: "Number (Enter for none): " if self._is_asking else "> ",
            completer=_Completer(complete),
            bottom_toolbar=lambda: " · ".join(filter(None, self._status.values())) or "/help lists the commands",
            refresh_interval=0.5,
        )
        with patch_stdout(raw=True), suppress(EOFError):
            while True:
                try:
                    line = (await session.prompt_async()).strip()
                except KeyboardInterrupt:
                    line = ""
                    interrupt()
                if self._answer and self._is_asking:
                    self._answer.set_result(line)
                elif line:
                    yield line
        if self._answer and self._is_asking:
            self._answer.set_result("")

    async def read_answer(self) -> str:
        self._answer = asyncio.get_running_loop().create_future()
        return await self._answer

    def show(self, event: Event) -> None:
        if isinstance(event, Meter):
            self._status[Meter] = f"window {1 - event.parts['room left'] / event.window:.0%} full"
        elif isinstance(event, Usage):
            self._status[Usage] = str(event)
        elif isinstance(event, Progress):
            self._status[Progress] = f"{event.title}: {event.done} of {event.total}" * (event.done < event.total)
        else:
            super().show(event)

    @property
    def _is_asking(self) -> bool:
        return self._answer is not None and not self._answer.done()


class _Completer(Completer):
    def __init__(self, complete: Complete) -> None:
        self._complete = complete

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        for found in self._complete(document.text_before_cursor):
            yield Completion(harmless(found.text), -found.replaces, display_meta=harmless(found.description))
