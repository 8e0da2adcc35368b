from dataclasses import asdict, replace
from typing import Any

from multilo_ls.agents.chat import Chat
from multilo_ls.agents.task import Task
from multilo_ls.server import protocol
from multilo_ls.server.open_project import OpenProject
from multilo_ls.server.running import task_of, watch
from multilo_ls.server.server import Server
from multilo_ls.workspace.runs import chat_commands


async def open_chat(server: Server, arguments: protocol.AboutChat) -> protocol.OpenChat:
    """A new chat, or an earlier one with all that was said in it."""
    _, chat = await _chat(server, arguments.uri, arguments.chat_id)
    lines = [protocol.ChatLine(kind=kind, text=text, title=title) for kind, text, title in chat.conversation.as_read()]
    return protocol.OpenChat(chat_id=chat.conversation.id, lines=lines, running=chat.is_running)


async def send_chat(server: Server, arguments: protocol.SendChat) -> protocol.RunResult:
    project, chat = await _chat(server, arguments.uri, arguments.chat_id)
    task = task_of(server, arguments, "chat", arguments.text)
    path = task.path if task.path and server.project_of(task.path) is project else None
    task = replace(
        task,
        path=path,
        selection=task.selection if path else None,
        attachments=tuple(map(server.path, arguments.attachments)),
    )
    if chat.is_running:
        answer = await chat_commands.submit(project.chats, chat, task)
        return protocol.RunResult(run_id=chat.run_id, status="steered", chat_id=arguments.chat_id, summary=str(answer))
    return await watch(server, project, chat, "Multilo: chat", lambda: chat_commands.submit(project.chats, chat, task))


async def complete_chat(server: Server, arguments: protocol.CompleteChat) -> list[dict[str, Any]]:
    """`text` is what stands before the cursor."""
    task = Task("chat", path=server.path(arguments.uri) if arguments.uri else None)
    chats = (await server.project(arguments.uri)).chats
    return [asdict(completion) for completion in chat_commands.complete(chats, arguments.text, task)]


async def list_chats(server: Server, arguments: protocol.InProject) -> list[dict[str, str]]:
    saved = (await server.project(arguments.uri)).chats.transcripts.saved()
    return [
        {"chatId": chat.id, "title": chat.title, "time": chat.changed.isoformat(timespec="seconds")} for chat in saved
    ]


async def list_memory(server: Server, arguments: protocol.InProject) -> list[dict[str, str]]:
    facts = (await server.project(arguments.uri)).chats.memory.facts()
    return [{"id": path.stem, "uri": path.as_uri(), "text": fact} for path, fact in facts.items()]


async def forget(server: Server, arguments: protocol.ById) -> None:
    await (await server.project(arguments.uri)).chats.memory.forget(arguments.id)


async def _chat(server: Server, uri: str | None, chat_id: str | None) -> tuple[OpenProject, Chat]:
    """A chat stays with its project, whichever file the writer has moved to."""
    for project in server.projects.values():
        if chat := project.chats.open_chats.get(chat_id or ""):
            return project, chat
    project = await server.project(uri)
    return project, project.chats.open(server.emit, chat_id)
