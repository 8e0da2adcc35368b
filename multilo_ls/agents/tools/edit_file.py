from typing import Annotated

from multilo_ls.agents.access import Access
from multilo_ls.agents.pen import Pen
from multilo_ls.agents.tool import about, tool


@tool("Editing {path}: {old}")
async def edit_file(
    access: Access,
    pen: Pen,
    path: Annotated[str, about("")],
    old: Annotated[str, about("Words that stand once in the file, with their markup. Line breaks needn't match.")],
    new: Annotated[str, about("What replaces them. To insert, repeat `old` with the addition.")],
    reason: Annotated[str, about("Only to remove or alter a citation, number or the like on purpose")] = "",
) -> str:
    """Change one place in a file."""
    return await pen.edit(access.path(path), old, new, reason)
