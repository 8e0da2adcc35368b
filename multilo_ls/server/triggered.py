from multilo_ls.agents.task import Outcome, Task
from multilo_ls.server.open_project import OpenProject
from multilo_ls.server.running import watch
from multilo_ls.server.server import Server


async def run_triggered(server: Server, project: OpenProject, task: Task) -> Outcome | None:
    """It is shown, and can be stopped, like a run that the writer started."""
    chat = project.chats.open(server.emit)
    outcome = None

    async def run() -> Outcome:
        nonlocal outcome
        outcome = await chat.run(task)
        return outcome

    await watch(server, project, chat, f"Multilo: {task.agent} (trigger)", run)
    return outcome
