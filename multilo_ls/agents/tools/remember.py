from typing import Annotated

from multilo_ls.agents.access import Access
from multilo_ls.agents.memory import Memory
from multilo_ls.agents.tool import about, tool
from multilo_ls.core.problem import Problem
from multilo_ls.project.permissions import require
from multilo_ls.project.settings import Permission


@tool("Remembering: {fact}", asks_for_itself=True)
async def remember(
    access: Access,
    memory: Memory,
    fact: Annotated[str, about("One sentence that makes sense by itself")],
    everywhere: Annotated[bool, about("For all of the writer's projects")] = False,
) -> str:
    """Keep a fact or preference for later runs, when the writer asks you to."""
    if access.conversation.is_local:
        raise Problem("This chat has read local-only text, and memory also goes to hosted models. Nothing was kept.")
    # Memory steers every later run, so a source must not be able to plant a fact unseen.
    question = f"Remember this for {'all projects' if everywhere else 'this project'}?"
    await require(access.project, "remember", default=Permission.ASK, question=question, detail=fact)
    return f"Kept as {(await memory.remember(fact, everywhere)).name}."
