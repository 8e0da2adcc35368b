"""Shows a run to the editor while it lasts."""

import asyncio
from collections.abc import Awaitable, Callable

from multilo_ls.agents.chat import Chat
from multilo_ls.agents.task import Outcome, Status, Task
from multilo_ls.core.events import Event, Notice, Reasoning, Text, ToolResult, ToolUse
from multilo_ls.core.finding import Severity
from multilo_ls.core.problem import Problem
from multilo_ls.server import protocol
from multilo_ls.server.open_project import OpenProject
from multilo_ls.server.server import Server

_LONGEST_ANSWER_IN_A_MESSAGE = 2_000


def task_of(server: Server, request: protocol.Request, agent: str, instruction: str) -> Task:
    path = server.path(request.uri) if request.uri else None
    path = None if path and path.is_dir() else path
    span = server.span(path, request.range) if path and request.range else None
    selection = span if span and span.start < span.end else None
    return Task(agent, instruction, path, selection, span.start if span else 0, mode=request.mode, model=request.model)


async def watch(
    server: Server, project: OpenProject, chat: Chat, title: str, work: Callable[[], Awaitable[Outcome | str]]
) -> protocol.RunResult:
    chat_id, client = chat.conversation.id, server.client
    protocol.chat_id.set(chat_id)

    def send(event: dict[str, object]) -> None:
        client.notify(protocol.EVENT, protocol.RunEvent(chat_id=chat_id, run_id=chat.run_id, event=event))

    with server.bars.during(title, chat.stop) as bar:
        last_kind: type = Notice

        def emit(event: Event) -> None:
            nonlocal last_kind
            send(protocol.RunEvent.describe(event))
            if isinstance(event, ToolUse | Notice):
                bar.report(event.title if isinstance(event, ToolUse) else event.message)
            elif isinstance(event, Text | Reasoning) and type(event) is not last_kind:
                bar.report("Writing" if isinstance(event, Text) else "Thinking")
            elif isinstance(event, ToolResult):
                project.publish()
            if isinstance(event, Notice) and not client.has_ui and event.severity is not Severity.INFO:
                server.emit(event)
            last_kind = type(event)

        chat.emit = emit
        send({"type": "started", "title": title})
        try:
            outcome = await work()
        except Problem as problem:
            outcome = Outcome(chat.run_id, Status.FAILED, str(problem))
        except asyncio.CancelledError:
            send({"type": "finished", **_result(chat_id, Outcome(chat.run_id, Status.STOPPED, "Stopped.")).wire()})
            raise
    outcome = Outcome("", Status.DONE, outcome) if isinstance(outcome, str) else outcome
    _highlight(project, outcome)
    result = _result(chat_id, outcome)
    send({"type": "finished", **result.wire()})
    if not client.has_ui:
        told = [outcome.answer[:_LONGEST_ANSWER_IN_A_MESSAGE], outcome.summary, result.usage]
        client.tell("\n".join(filter(None, told)), Severity.ERROR if outcome.status is Status.FAILED else Severity.INFO)
    return result


def _highlight(project: OpenProject, outcome: Outcome) -> None:
    buffer = project.workspace.editor.buffer
    if outcome.changes:
        edited = {change.path: (buffer(change.path) or "", change.spans) for change in outcome.changes}
        project.marks.highlight(outcome.run_id, dict(edited))
    project.live.refresh(walk=False)
    project.publish()


def _result(chat_id: str, outcome: Outcome) -> protocol.RunResult:
    return protocol.RunResult(
        run_id=outcome.run_id,
        status=outcome.status,
        chat_id=chat_id,
        summary=outcome.summary,
        answer=outcome.answer,
        usage=str(outcome.usage) if outcome.usage.tokens else "",
        diff="".join(change.diff for change in outcome.changes),
    )
