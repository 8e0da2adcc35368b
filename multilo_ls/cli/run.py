import asyncio
import os
import signal
from argparse import Namespace
from pathlib import Path

from multilo_ls.agents.agent import load_agent
from multilo_ls.agents.task import Status, Task
from multilo_ls.cli.opening import existing, open_project, real_path
from multilo_ls.cli.outcomes import conclude
from multilo_ls.cli.terminal import Terminal
from multilo_ls.workspace.runs.chats import Chats
from multilo_ls.workspace.workspace import Workspace


def main(arguments: Namespace) -> int:
    terminal, path = Terminal(arguments.yes), Path(os.path.realpath(real_path(arguments.file)))
    task = Task(arguments.agent, arguments.instruction, path, mode=arguments.mode, model=arguments.model)
    with open_project(terminal, [path]) as workspace:
        if path.exists() or "propose_outline" not in load_agent(workspace.project, task.agent).tools:
            existing(arguments.file)
            workspace.files.read(path)  # So that a file that can't be read is refused before any model is called.
        workspace.named.add(path)
        return asyncio.run(_run(task, workspace, terminal))


async def _run(task: Task, workspace: Workspace, terminal: Terminal) -> int:
    chat, loop = Chats(workspace).open(terminal.show), asyncio.get_running_loop()
    before = signal.signal(signal.SIGINT, lambda *_: loop.call_soon_threadsafe(chat.stop))
    try:
        outcome = await chat.run(task)
    finally:
        signal.signal(signal.SIGINT, before)
    await conclude(outcome, workspace, terminal)
    return int(outcome.status is not Status.DONE)
