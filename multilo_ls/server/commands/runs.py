import asyncio
from typing import Any

from multilo_ls.agents.agent import usable_agents
from multilo_ls.core.finding import Severity
from multilo_ls.server import protocol
from multilo_ls.server.open_project import OpenProject
from multilo_ls.server.running import task_of, watch
from multilo_ls.server.server import Server
from multilo_ls.workspace import versions


async def run_agent(server: Server, arguments: protocol.RunAgent) -> protocol.RunResult:
    project = await server.project(arguments.uri)
    task = task_of(server, arguments, arguments.agent, arguments.instruction or "")
    chat = project.chats.open(server.emit, arguments.chat_id)
    return await watch(server, project, chat, f"Multilo: {task.agent}", lambda: chat.run(task))


async def stop_run(server: Server, arguments: protocol.AboutRun) -> int:
    """That run or chat, or all that are running. Returns how many were stopped."""
    chats = [
        chat
        for project in server.projects.values()
        for chat_id, chat in project.chats.open_chats.items()
        if chat.is_running and arguments.run_id in (None, chat.run_id) and arguments.chat_id in (None, chat_id)
    ]
    for chat in chats:
        chat.stop()
    return len(chats)


async def undo_run(server: Server, arguments: protocol.AboutRun) -> dict[str, Any]:
    project, run_id = await _run(server, arguments)
    await stop_run(server, protocol.AboutRun(run_id=run_id))
    report = await project.workspace.desk.undo(run_id)
    server.client.tell(report.message, Severity.INFO if report.complete else Severity.WARNING)
    return {"runId": run_id, "complete": report.complete, "message": report.message}


async def show_run(server: Server, arguments: protocol.AboutRun) -> list[protocol.Change]:
    project, run_id = await _run(server, arguments)
    desk, files = project.workspace.desk, project.workspace.files
    shown = []
    for change in await asyncio.to_thread(desk.changes, run_id):
        is_text = bool(change.pairs) and files.exists(change.path)
        before = desk.text_without(run_id, change.path, files.read(change.path)) if is_text else ""
        shown.append(
            protocol.Change(uri=server.client.uri(change.path), name=change.name, diff=change.diff, before=before)
        )
    return shown


async def list_agents(server: Server, arguments: protocol.InProject) -> list[dict[str, Any]]:
    project = (await server.project(arguments.uri)).workspace.project
    shown = {"name", "description", "scope", "tier", "asks"}
    return [agent.model_dump(include=shown) for agent in usable_agents(project) if agent.name != "chat"]


async def _run(server: Server, arguments: protocol.AboutRun) -> tuple[OpenProject, str]:
    """The run that is named, in whichever open project; or else the last one that changed a file."""
    project = await server.project(arguments.uri)
    if not (run_id := arguments.run_id):
        return project, versions.last_run(project.workspace.desk)
    owners = (other for other in server.projects.values() if other.workspace.desk.history.of_run(run_id))
    return next(owners, project), run_id
