"""The foot of the terminal chat: the line being streamed, the input with its completions, and a status line."""

import asyncio
import sys
import textwrap
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import redirect_stderr, redirect_stdout, suppress
from typing import Any

from prompt_toolkit import PromptSession
from prompt_toolkit.application import get_app_session
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.patch_stdout import StdoutProxy
from prompt_toolkit.styles import Style

from multilo_ls.cli.output import harmless, say
from multilo_ls.cli.terminal import Terminal
from multilo_ls.core.editor import Question
from multilo_ls.core.events import Event, Meter, Progress, Reasoning, Text
from multilo_ls.workspace.runs import chat_commands

Complete = Callable[[str], list[chat_commands.Completion]]
_WIDEST = 100
_STYLE = Style.from_dict({"bottom-toolbar": "noreverse fg:ansibrightblack", "reasoning": "fg:ansibrightblack"})


class ChatTerminal(Terminal):
    """While a question is open, the next line answers it."""

    undo_advice = "/undo takes it back."

    def __init__(self, yes: bool) -> None:
        super().__init__(yes)
        self._session: PromptSession[str] | None = None
        self._answer: asyncio.Future[str] | None = None
        self._choices: list[str] = []
        self._status: dict[type, str] = {}
        self._unfinished: Text | Reasoning = Text("")
        """The prompt is redrawn below whatever is printed, so a line is printed only once it is whole."""

    async def lines(
        self, complete: Complete, status: Callable[[], list[str]], interrupt: Callable[[], None]
    ) -> AsyncIterator[str]:
        session = self._session = PromptSession[str](
            self._prompt,
            completer=_Completer(complete),
            bottom_toolbar=lambda: harmless(" · ".join(filter(None, [*status(), *self._status.values()]))),
            refresh_interval=0.25,
            reserve_space_for_menu=6,
            erase_when_done=True,
            style=_STYLE,
        )
        above: Any = _WholeLines(sleep_between_writes=0.02, raw=True)
        with above, redirect_stdout(above), redirect_stderr(above), suppress(EOFError):
            while True:
                try:
                    line = (await session.prompt_async()).strip()
                except KeyboardInterrupt:
                    line = ""
                    interrupt()
                self.pause()
                if self._reply_with(line) or not line:
                    continue
                say(("\n> ", "cyan"), (line, "bold"))
                yield line
        self._session = None
        self._reply_with("")

    async def ask(self, question: Question) -> str | None:
        self._choices = [choice.casefold() for choice in question.choices]
        return await super().ask(question)

    async def read_answer(self) -> str:
        if not self._session:
            return ""
        self._answer = asyncio.get_running_loop().create_future()
        return await self._answer

    def show(self, event: Event) -> None:
        if isinstance(event, Meter):
            self._status[Meter] = f"window {1 - event.parts['room left'] / event.window:.0%} full"
        elif isinstance(event, Progress):
            self._status[Progress] = f"{event.title}: {event.done} of {event.total}" * (event.done < event.total)
        elif isinstance(event, Text | Reasoning) and self._session:
            if type(event) is not type(self._unfinished):
                self.pause()
            *whole, rest = wrapped(self._unfinished.text + event.text)
            self._unfinished = type(event)(rest)
            for line in whole:
                self._print(line)
            self._session.app.invalidate()
        else:
            super().show(event)

    def pause(self) -> None:
        if self._unfinished.text:
            self._print(self._unfinished.text)
        self._unfinished = Text("")
        super().pause()

    def forget_status(self) -> None:
        self._status.clear()

    def _print(self, line: str) -> None:
        say(line if isinstance(self._unfinished, Text) else (line, "dim"), file=sys.stdout)

    def _prompt(self) -> StyleAndTextTuples:
        style = "class:reasoning" if isinstance(self._unfinished, Reasoning) else ""
        streamed = f"{harmless(self._unfinished.text)}\n" if self._unfinished.text else ""
        is_asking = self._answer and not self._answer.done()
        return [(style, f"{streamed}\n"), ("fg:ansicyan", "Number (Enter for none): " if is_asking else "> ")]

    def _reply_with(self, line: str) -> bool:
        """Whether the line was an answer. Other words dismiss the question, and go to the agent."""
        if not self._answer or self._answer.done():
            return False
        self._answer.set_result(line)
        if is_answer := line.isdigit() or line.casefold() in self._choices:
            say(("> ", "cyan"), line)
        return is_answer


def wrapped(text: str) -> list[str]:
    """The last line keeps its final space, since more may follow."""
    width = min(get_app_session().output.get_size().columns - 1, _WIDEST)
    wrapper = textwrap.TextWrapper(width, break_on_hyphens=False)
    lines = [part for line in text.split("\n") for part in wrapper.wrap(line) or [""]]
    last = text.rpartition("\n")[2]
    return [*lines[:-1], lines[-1] + last[len(last.rstrip()) :]]


class _WholeLines(StdoutProxy):
    def flush(self) -> None:
        """Half a line would be drawn over by the prompt."""


class _Completer(Completer):
    def __init__(self, complete: Complete) -> None:
        self._complete = complete

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        for found in self._complete(document.text_before_cursor):
            yield Completion(harmless(found.text), -found.replaces, display_meta=harmless(found.description))
