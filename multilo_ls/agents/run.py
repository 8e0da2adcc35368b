"""One task from start to summary: the loop, with its parts put together."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from multilo_ls.agents.access import Access
from multilo_ls.agents.agent import DEPTHS, Agent, load_agent, usable_agents
from multilo_ls.agents.clearance import Clearance
from multilo_ls.agents.context import Context
from multilo_ls.agents.conversation import Conversation, Entry
from multilo_ls.agents.drafting.draft import Draft
from multilo_ls.agents.drafting.vetting import Vetting
from multilo_ls.agents.extension_tools import extension_tools, sessions_for
from multilo_ls.agents.instructions import instructions
from multilo_ls.agents.loop import Loop
from multilo_ls.agents.memory import Memory
from multilo_ls.agents.pen import Pen, Selection
from multilo_ls.agents.research import Research
from multilo_ls.agents.review import Review
from multilo_ls.agents.skills import find_skills, skills_offer
from multilo_ls.agents.snapshot import Snapshot
from multilo_ls.agents.sources import Sources
from multilo_ls.agents.task import Task
from multilo_ls.agents.toolbox import Toolbox
from multilo_ls.agents.tools import tools_of
from multilo_ls.agents.tools.hand_off import HandOff
from multilo_ls.agents.transcripts import Transcripts
from multilo_ls.core.events import Emit, Event, Meter, Notice, Said, Text
from multilo_ls.core.finding import Severity
from multilo_ls.core.problem import Problem
from multilo_ls.editing.author import Author
from multilo_ls.editing.desk import Desk
from multilo_ls.editing.suggestions import Suggestions
from multilo_ls.models.gate import Gate
from multilo_ls.models.keys import redact
from multilo_ls.project.project import Project


@dataclass(frozen=True)
class Office:
    """What all the runs of one project share."""

    project: Project
    desk: Desk
    suggestions: Suggestions
    research: Research
    transcripts: Transcripts
    in_project: bool


class Run:
    def __init__(
        self,
        run_id: str,
        task: Task,
        agent: Agent,
        office: Office,
        conversation: Conversation,
        gate: Gate,
        emit: Emit,
        seen: dict[Path, str],
        inbox: list[Task],
    ) -> None:
        """`seen` is what the conversation's model already knows of each file; `inbox` fills with follow-ups."""
        project, desk, research = office.project, office.desk, office.research
        task = task.as_of_now(desk.files)
        self._passed_on: list[Entry] = []
        self._task, self._office, self._gate, self._emit, self._inbox = task, office, gate, emit, inbox
        mode = task.mode or project.settings.mode
        selection = (
            Selection(task.path, desk.files.read(task.path), task.selection) if task.path and task.selection else None
        )
        self._access = Access(project, conversation, gate.model.local, None if office.in_project else task.path)
        self._sources = Sources(research, self._access, task.path, DEPTHS[mode].passages)
        self.pen = Pen(
            desk,
            office.suggestions,
            research,
            Clearance(project, desk, research, task.path),
            Author(run_id, agent.name, gate.model.name),
            seen,
            review=task.review or project.settings.review_edits,
            bounds=selection if agent.scope == "selection" else None,
        )
        requests = [task.instruction]
        self._draft = Draft(self.pen, Vetting(self.pen, self._sources, requests), requests)
        self.review = Review(self.pen, self._sources, self._draft, selection, DEPTHS[mode].rounds_of_checking)
        memory, (skills, faults) = Memory(desk), find_skills(project)
        for fault in faults:
            emit(Notice(fault, Severity.WARNING))
        self._sessions = sessions_for(agent, project)
        tools = tools_of(agent, project, has_skills=bool(skills))
        tools += (tool for session in self._sessions for tool in extension_tools(session, self._access))
        offers = [_colleagues(project, agent) if "hand_off" in agent.tools else "", skills_offer(skills, self._access)]
        prompt = instructions(agent, mode, self._access, memory, list(filter(None, offers)))
        self.context = Context(conversation, prompt, [tool.schema for tool in tools], gate.model, DEPTHS[mode].effort)
        parts = {Project: project, Research: research, Gate: gate, Task: task, HandOff: self._hand_off, Emit: emit}
        parts |= {type(part): part for part in (self._access, self._sources, self.pen, memory, self._draft)}
        self._loop = Loop(
            self.context, gate, Toolbox(tools, parts, project, emit), self.pen, self.review, self._follow_ups, emit
        )

    async def work(self) -> str:
        task, conversation = self._task, self.context.conversation
        conversation.answer_open_calls("The run broke off before this call had a result. It may or may not have run.")
        try:
            record = {"run": self.pen.author.run_id} | task.record(self._office.project.files)
            conversation.add(await self._said(task, record))
            return await self._loop.run()
        finally:
            for session in self._sessions:
                await session.close()

    async def _follow_ups(self) -> list[Entry]:
        tasks, self._inbox[:] = self._inbox[:], []
        self._draft.requests += (task.instruction for task in tasks)
        entries, self._passed_on = self._passed_on, []
        for task in tasks:
            try:
                entries.append(await self._said(task, {}))
            except Problem as problem:  # A wrong mention is no reason to end the run.
                self._emit(Notice(f"Your message was not sent. {problem}", Severity.WARNING))
        return entries

    async def _said(self, task: Task, record: dict[str, Any]) -> Entry:
        entry = await Snapshot(task, self._access, self.pen, self._sources, self.context).entry(record)
        if not (record and self.context.conversation.parent):
            self._emit(Said(redact(entry.said)))
        return entry

    async def _hand_off(self, task: Task) -> str:
        """The other agent starts afresh, but shares our model, budget, undo, follow-ups and duty to stay local."""
        agent, ours = load_agent(self._office.project, task.agent), self.context.conversation
        agent = agent.model_copy(update={"tools": tuple(tool for tool in agent.tools if tool != "hand_off")})
        theirs = Conversation(self._office.transcripts, parent=ours.id)
        if ours.is_local:
            theirs.stay_local()

        def emit(event: Event) -> None:
            if not isinstance(event, Text | Meter):
                self._emit(event)

        run = Run(self.pen.author.run_id, task, agent, self._office, theirs, self._gate, emit, {}, self._inbox)
        run._draft.vetting.requests = self._draft.requests
        try:
            answer = await run.work()
            notes = [note.partition("\n")[0] for note in run.review.notes()]
            return "\n".join([answer, *["The writer is shown this, so don't repeat it:"] * bool(notes), *notes])
        finally:
            self.review.reports += run.review.draft.report()
            self.pen.waiting += run.pen.waiting
            self.review.rounds = 0  # Its work has had its rounds of checking.
            for path in run.pen.seen:
                self.pen.seen.pop(path, None)
            for said in [entry.said for entry in theirs.entries if entry.kind == "request" and not entry.task]:
                message = {"role": "user", "content": f"(Said to {agent.name} while it worked:) {said}"}
                self._passed_on.append(Entry("request", message, said=said))
            if theirs.is_local:
                ours.stay_local()


def _colleagues(project: Project, agent: Agent) -> str:
    others = (other for other in usable_agents(project) if other.brief and other.name not in (agent.name, "chat"))
    return "\n- ".join(
        ["# Agents that you can hand off to", *(f"{other.name}: {other.description}" for other in others)]
    )
