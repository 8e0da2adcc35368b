import re
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Annotated

from multilo_ls.agents.access import Access
from multilo_ls.agents.agent import load_agent
from multilo_ls.agents.length import Length
from multilo_ls.agents.task import Task
from multilo_ls.agents.tool import about, tool
from multilo_ls.core.problem import Problem
from multilo_ls.project.permissions import require
from multilo_ls.project.settings import Permission

HandOff = Callable[[Task], Awaitable[str]]


@tool("Handing off to {agent}", asks_for_itself=True)
async def hand_off(
    access: Access,
    task: Task,
    start: HandOff,
    agent: Annotated[str, about("")],
    instruction: Annotated[str, about("All that it needs to know, with the writer's limits; it can't see this chat")],
    path: Annotated[str, about("The file to work on")],
) -> str:
    """Have another agent do the job that it was made for, and get its report."""
    if (length := Length.asked_in(task.instruction)) and not re.search(r"\d[ -]words?|any length", instruction, re.I):
        raise Problem(f'The writer asked for {length}. Pass that on, or say "any length" if it is for another job.')
    project, file = access.project, access.path(path)
    selection = task.selection if file == task.path else None
    name, job = project.files.name(file), load_agent(project, agent).name
    part = "the selection in" if selection else "the whole of"
    question = f"Run {job} on {part} {name}, in the project {project.root.name}?"
    default = Permission.ALLOW if selection else Permission.ASK
    await require(project, "hand_off", default=default, question=question, detail=instruction)
    return await start(replace(task, agent=agent, instruction=instruction, path=file, selection=selection))
