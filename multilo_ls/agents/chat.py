"""A conversation that runs can be added to, steered in and stopped. A run from the palette is a chat of one turn."""

import asyncio
import json
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

from multilo_ls.agents.agent import Agent, load_agent
from multilo_ls.agents.conversation import Conversation
from multilo_ls.agents.extension_tools import introduce_extensions
from multilo_ls.agents.run import Office, Run
from multilo_ls.agents.summary import shifts_of_meaning, summary
from multilo_ls.agents.task import Outcome, Status, Task
from multilo_ls.core.events import Emit, Notice
from multilo_ls.core.finding import Severity
from multilo_ls.core.problem import Problem
from multilo_ls.models.budget import OverBudget
from multilo_ls.models.gate import Gate
from multilo_ls.project.paths import resolve_inside

OpenGate = Callable[[Task, Agent, Emit], Awaitable[Gate]]


class Chat:
    def __init__(self, office: Office, open_gate: OpenGate, emit: Emit, id_: str | None = None) -> None:
        self.conversation = Conversation(office.transcripts, id_)
        self.emit = emit
        self.run_id = ""
        self.last_run: Run | None = None
        self._office, self._open_gate = office, open_gate
        self._working: asyncio.Task[str] | None = None
        self._last_task: Task | None = None
        self._inbox: list[Task] = []
        self._seen: dict[Path, str] = {}
        self._gate: Gate | None = None

    @property
    def is_running(self) -> bool:
        return self._working is not None and not self._working.done()

    def steer(self, task: Task) -> None:
        """The run in flight takes it up before its next call to the model."""
        self._inbox.append(task)

    def stop(self) -> None:
        if self._working:
            self._working.cancel()

    async def run(self, task: Task) -> Outcome:
        """Raises only if the run can't start."""
        if self.is_running:
            raise Problem("This chat is still at work. Stop it first, or say what it should do differently.")
        run_id = self.run_id = secrets.token_hex(4)
        self.last_run, self._last_task = None, task
        working = self._working = asyncio.create_task(self._work(run_id, task))
        status, answer, notes = Status.DONE, "", []
        try:
            answer = await working
        except asyncio.CancelledError:
            if (caller := asyncio.current_task()) and caller.cancelling():
                raise
            status, notes = Status.STOPPED, ["Stopped; what was done is kept."]
        except Problem as problem:
            if not self.last_run:
                raise
            status, notes = Status.STOPPED if isinstance(problem, OverBudget) else Status.FAILED, [str(problem)]
        return await self._outcome(run_id, status, answer, notes)

    async def again(self) -> Outcome:
        """Take back the last run, in the files and in the conversation, and run it anew."""
        entries = self.conversation.entries
        start = next((index for index in reversed(range(len(entries))) if entries[index].task), None)
        if start is None or self.is_running:
            raise Problem("There is no finished run to try again.")
        task, record, desk = self.last_task(), entries[start].task, self._office.desk
        if desk.history.of_run(record["run"]) and not (undone := await desk.undo(record["run"])).complete:
            self.emit(Notice(undone.message, Severity.WARNING))
        self.conversation.rewind(start)
        self._seen.clear()
        return await self.run(task)

    def last_task(self) -> Task:
        """Also of a chat that was resumed from its transcript."""
        record = next((entry.task for entry in reversed(self.conversation.entries) if entry.task), {})
        path = resolve_inside(self._office.project.root, record["file"]) if "file" in record else None
        return self._last_task or Task(record.get("agent", "chat"), record.get("instruction", ""), path)

    def prompt(self) -> str:
        """Exactly what the model is sent at the next step."""
        if not self.last_run:
            raise Problem("Nothing has been sent in this chat yet.")
        request = self.last_run.context.request()
        return json.dumps({"messages": request.messages, "tools": request.tools}, indent=2, ensure_ascii=False)

    async def _work(self, run_id: str, task: Task) -> str:
        office = self._office
        await office.project.offer_trust()
        agent = load_agent(office.project, task.agent)
        if agent.asks and not task.instruction.strip():
            raise Problem(f"The agent {agent.name} needs an instruction. {agent.asks}")
        self._gate = await self._open_gate(task, agent, self.emit)
        await introduce_extensions(agent, office.project, self.emit)
        await office.research.refresh()
        self.last_run = Run(
            run_id, task, agent, office, self.conversation, self._gate, self.emit, self._seen, self._inbox
        )
        return await self.last_run.work()

    async def _outcome(self, run_id: str, status: Status, answer: str, notes: list[str]) -> Outcome:
        desk, run = self._office.desk, self.last_run
        if not (run and self._gate):
            return Outcome(run_id, status, notes[0])
        await desk.settle()
        changes = tuple(await asyncio.to_thread(desk.changes, run_id))
        notes += [summary(changes, run.pen.waiting), *run.review.notes()]
        if status is Status.DONE:
            with suppress(Problem):  # A judge that fails must not hide what the run did.
                notes += await shifts_of_meaning(changes, self._office.research)
        return Outcome(run_id, status, "\n".join(notes), answer, changes, self._gate.budget.spent)
