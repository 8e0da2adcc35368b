from typing import Annotated

from multilo_ls.agents.access import Access
from multilo_ls.agents.pen import Pen
from multilo_ls.agents.tool import about, tool


@tool("Commenting on {path}")
async def comment(
    access: Access,
    pen: Pen,
    path: Annotated[str, about("")],
    quote: Annotated[str, about("The words concerned, as they stand once in the file")],
    text: Annotated[str, about("")],
) -> str:
    """Leave a comment on a sentence, without changing it."""
    return pen.comment(access.path(path), quote, text)
