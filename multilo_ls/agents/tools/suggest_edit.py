from typing import Annotated

from multilo_ls.agents.access import Access
from multilo_ls.agents.pen import Pen
from multilo_ls.agents.tool import about, tool


@tool("Suggesting a change to {path}")
async def suggest_edit(
    access: Access,
    pen: Pen,
    path: Annotated[str, about("")],
    old: Annotated[str, about("")],
    new: Annotated[str, about("")],
    reason: Annotated[str, about("One sentence, shown to the writer")],
) -> str:
    """Like edit_file, but the change waits in the text for the writer to accept or reject."""
    return await pen.edit(access.path(path), old, new, reason, suggest=True)
