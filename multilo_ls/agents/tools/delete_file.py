from typing import Annotated

from multilo_ls.agents.access import Access
from multilo_ls.agents.pen import Pen
from multilo_ls.agents.tool import about, tool
from multilo_ls.core.problem import Problem
from multilo_ls.project.permissions import require
from multilo_ls.project.settings import Permission


@tool("Deleting {path}", asks_for_itself=True)
async def delete_file(access: Access, pen: Pen, path: Annotated[str, about("")]) -> str:
    """Move a file to the trash, if the writer agrees."""
    file = access.path(path)
    name = access.project.files.name(file)
    if not access.project.files.exists(file):
        raise Problem(f"{name} is not a file.")
    await pen.clearance.to_touch(file, lambda: f"{name} would be deleted.")
    await require(access.project, "delete_file", default=Permission.ASK, question=f"Move {name} to the trash?")
    await pen.desk.delete(file, pen.author)
    pen.seen.pop(file, None)
    await pen.research.refresh()
    return f"Moved {name} to the trash."
