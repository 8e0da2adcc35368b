"""The `Editor` of the command line, and its reader of events."""

import asyncio
import sys
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING

from multilo_ls.cli.output import say, say_diff
from multilo_ls.core import events
from multilo_ls.core.edit import Revision
from multilo_ls.core.editor import Question
from multilo_ls.core.finding import Severity

if TYPE_CHECKING:
    from rich.progress import Progress

_LINES_OF_A_FAULT = 4


class Terminal:
    """A model's answer goes to standard output, and everything else to standard error."""

    undo_advice = "To take it back: multilo-ls history undo {run_id}"

    def __init__(self, yes: bool = False) -> None:
        self._yes = yes
        self._asking = asyncio.Lock()
        self._bar: Progress | None = None
        self._streaming: type | None = None

    def buffer(self, path: Path) -> str | None:
        return None

    async def apply(self, revision: Revision) -> bool:
        return False

    async def ask(self, question: Question) -> str | None:
        if self._yes and question.routine:
            return question.routine
        async with self._asking:
            self.pause()
            if question.detail:
                say_diff(question.detail, sys.stderr)
            say((question.text, "bold"), file=sys.stderr)
            if not sys.stdin.isatty():
                say(("Nobody is here to answer, so the answer is no.", "dim"), file=sys.stderr)
                return None
            for number, choice in enumerate(question.choices, start=1):
                say(f"  {number}. {choice}", file=sys.stderr)
            typed = (await self.read_answer()).strip().casefold()
            named = [one for number, one in enumerate(question.choices, 1) if typed in (str(number), one.casefold())]
            return named[0] if named else None

    async def read_answer(self) -> str:
        from prompt_toolkit import PromptSession
        from prompt_toolkit.output import create_output

        try:
            return await PromptSession[str](output=create_output(sys.stderr)).prompt_async("Number (Enter for none): ")
        except (EOFError, KeyboardInterrupt):
            return ""

    def show(self, event: events.Event) -> None:
        if isinstance(event, events.Progress):
            self._progress(event)
        elif isinstance(event, events.Text | events.Reasoning):
            if self._streaming is not type(event):
                self.pause()
            self._streaming = type(event)
            if isinstance(event, events.Text):
                say(event.text, end="")
            else:
                say((event.text, "dim"), end="", file=sys.stderr)
        elif isinstance(event, events.ToolUse):
            self._aside(f"· {event.title}")
        elif isinstance(event, events.ToolResult) and event.failed:
            lines = event.text.splitlines()
            for line in (*lines[:-1][:_LINES_OF_A_FAULT], *lines[-1:]):  # A traceback's cause comes last.
                self._aside(f"  {textwrap.shorten(line, 200, placeholder='…')}")
        elif isinstance(event, events.Summarized):
            self._aside("Earlier messages were summarized.")
        elif isinstance(event, events.Notice):
            self.pause()
            say((event.message, "dim" if event.severity is Severity.INFO else "yellow"), file=sys.stderr)

    def pause(self) -> None:
        """End the line or the bar that is being drawn."""
        if self._streaming:
            say(file=sys.stdout if self._streaming is events.Text else sys.stderr)
        if self._bar:
            self._bar.stop()
        self._streaming = self._bar = None

    def _aside(self, text: str) -> None:
        self.pause()
        say((text, "dim"), file=sys.stderr)

    def _progress(self, event: events.Progress) -> None:
        if event.done >= event.total:
            self.pause()
        elif sys.stderr.isatty():
            if not self._bar:
                from rich import progress
                from rich.console import Console

                self.pause()
                columns = progress.TextColumn("{task.description}"), progress.BarColumn(), progress.MofNCompleteColumn()
                self._bar = progress.Progress(*columns, console=Console(stderr=True), transient=True)
                self._bar.add_task("")
                self._bar.start()
            self._bar.update(self._bar.task_ids[0], description=event.title, completed=event.done, total=event.total)
