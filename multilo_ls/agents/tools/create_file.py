from typing import Annotated

from multilo_ls.agents.access import Access
from multilo_ls.agents.pen import Pen
from multilo_ls.agents.tool import about, tool


@tool("Creating {path}")
async def create_file(
    access: Access, pen: Pen, path: Annotated[str, about("")], text: Annotated[str, about("")]
) -> str:
    """Create a new text file, or fill an empty one."""
    return await pen.create(access.path(path), text)
