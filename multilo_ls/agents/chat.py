"""A conversation that runs can be added to, steered in and stopped. A run from the palette is a chat of one turn."""

import asyncio
import json
import logging
import re
import secrets
import traceback
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from multilo_ls.agents.agent import Agent, load_agent
from multilo_ls.agents.context import Context
from multilo_ls.agents.conversation import Conversation
from multilo_ls.agents.extension_tools import introduce_extensions
from multilo_ls.agents.run import Office, Run
from multilo_ls.agents.summary import shifts_of_meaning, summary
from multilo_ls.agents.task import Outcome, Status, Task
from multilo_ls.core.events import Emit, Notice
from multilo_ls.core.finding import Severity
from multilo_ls.core.problem import Problem
from multilo_ls.core.span import Span
from multilo_ls.models.budget import OverBudget
from multilo_ls.models.gate import Gate
from multilo_ls.models.keys import redact
from multilo_ls.project.paths import resolve_inside
from multilo_ls.project.settings import Mode

OpenGate = Callable[[Task, Agent, bool, Emit], Awaitable[Gate]]
"""The flag says that the conversation has to stay local."""


class Chat:
    def __init__(self, office: Office, open_gate: OpenGate, emit: Emit, id_: str | None = None) -> None:
        self.conversation = Conversation(office.transcripts, id_)
        self.emit = emit
        self.run_id = ""
        self.last_run: Run | None = None
        self._office, self._open_gate = office, open_gate
        self._working: asyncio.Task[str] | None = None
        self._judging: asyncio.Task[list[str]] | None = None
        self._last_task: Task | None = None
        self._inbox: list[Task] = []
        self._seen: dict[Path, str] = {}
        self._gate: Gate | None = None

    @property
    def is_running(self) -> bool:
        return self._working is not None and not self._working.done()

    def steer(self, task: Task) -> None:
        """The run in flight takes it up before its next call to the model."""
        self._inbox.append(task.as_of_now(self._office.desk.files))

    def stop(self) -> None:
        for job in filter(None, (self._working, self._judging)):
            job.cancel()

    async def run(self, task: Task) -> Outcome:
        """Raises only if the run can't start."""
        if self.is_running:
            raise Problem("This chat is still at work. Stop it first, or say what it should do differently.")
        run_id = self.run_id = secrets.token_hex(4)
        task, self.last_run = task.as_of_now(self._office.desk.files), None
        working = self._working = asyncio.create_task(self._work(run_id, task))
        status, answer, notes = Status.DONE, "", []
        try:
            answer = await working
        except asyncio.CancelledError:
            if (caller := asyncio.current_task()) and caller.cancelling():
                raise
            status, notes = Status.STOPPED, ["Stopped; what was done is kept."]
        except Exception as error:
            if run_id not in self.conversation.run_ids:
                raise
            status, notes = Status.STOPPED if isinstance(error, OverBudget) else Status.FAILED, [_told(error)]
        finally:
            self._last_task = task if run_id in self.conversation.run_ids else self._last_task
            notes += (f"Not sent, as the run had ended: {late.instruction}" for late in self._inbox)
            self._inbox.clear()
        return await self._outcome(run_id, status, answer, notes)

    async def again(self, model: str | None = None, mode: Mode | None = None) -> Outcome:
        """Take back the last run, in the files and in the conversation, and run it anew."""
        start, desk = self.conversation.run_start, self._office.desk
        if start is None or self.is_running:
            raise Problem("There is no finished run to try again.")
        task, record = self.last_task(), self.conversation.entries[start].task
        if desk.history.of_run(record["run"]) and not (undone := await desk.undo(record["run"])).complete:
            self.emit(Notice(undone.message, Severity.WARNING))
        if task.path and record.get("selected"):
            task = _selecting(task, desk.files.read(task.path), record["selected"])
        self.conversation.rewind(start)
        self._seen.clear()
        return await self.run(replace(task, model=model or task.model, mode=mode or task.mode))

    def last_task(self) -> Task:
        """Also of a chat that was resumed. A transcript may be a clone's, so it names no model and no outside file."""
        if self._last_task or (start := self.conversation.run_start) is None:
            return self._last_task or Task("chat")
        kept = self.conversation.entries[start].task
        path = resolve_inside(self._office.project.root, kept["file"]) if kept["file"] else None
        return Task(
            kept["agent"], kept["instruction"], path, None, kept["cursor"], (), kept["mode"], review=kept["review"]
        )

    @property
    def context(self) -> Context:
        if not self.last_run:
            raise Problem("Nothing has been sent since this chat was opened.")
        return self.last_run.context

    def prompt(self) -> str:
        """Exactly what the model is sent at the next step."""
        request = self.context.request()
        return json.dumps({"messages": request.messages, "tools": request.tools}, indent=2, ensure_ascii=False)

    async def _work(self, run_id: str, task: Task) -> str:
        office = self._office
        await office.project.offer_trust()
        agent = load_agent(office.project, task.agent)
        if agent.asks and not task.instruction.strip():
            raise Problem(f"The agent {agent.name} needs an instruction. {agent.asks}")
        self._gate = await self._open_gate(task, agent, self.conversation.is_local, self.emit)
        await introduce_extensions(agent, office.project, self.emit)
        await office.research.refresh()
        self.last_run = Run(
            run_id, task, agent, office, self.conversation, self._gate, self.emit, self._seen, self._inbox
        )
        return await self.last_run.work()

    async def _outcome(self, run_id: str, status: Status, answer: str, notes: list[str]) -> Outcome:
        desk, run, gate = self._office.desk, self.last_run, self._gate
        if not (run and gate):
            return Outcome(run_id, status, "\n".join(notes))
        await desk.settle()
        changes = tuple(await asyncio.to_thread(desk.changes, run_id))
        notes += [summary(changes, run.pen.waiting), *run.review.notes()]
        if status is Status.DONE:
            judging = self._judging = asyncio.create_task(shifts_of_meaning(changes, self._office.research))
            await asyncio.wait([judging])
            with suppress(Problem, asyncio.CancelledError):  # Neither must hide what the run did.
                notes += judging.result()
        return Outcome(run_id, status, "\n".join(notes), answer, changes, gate.budget.spent)


def _told(error: Exception) -> str:
    """Even after a fault of our own, the writer has to learn what the run changed."""
    if isinstance(error, Problem):
        return str(error)
    logging.getLogger(__name__).error(redact("".join(traceback.format_exception(error))))
    return redact(f"The run failed through a fault in multilo-ls ({error!r}). What was done is kept.")


def _selecting(task: Task, text: str, words: str) -> Task:
    near = task.selection.start if task.selection else task.cursor
    if not (starts := [found.start() for found in re.finditer(re.escape(words), text)]):
        raise Problem("The run was taken back, but its selection has changed since. Select the text and ask again.")
    start = min(starts, key=lambda start: abs(start - near))
    return replace(task, selection=Span(start, start + len(words)), selected_in=text)
