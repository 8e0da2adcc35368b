from typing import Annotated

from multilo_ls.agents.access import Access
from multilo_ls.agents.drafting.draft import Draft
from multilo_ls.agents.tool import about, tool


@tool("Checking and writing {heading}")
async def write_section(
    access: Access,
    draft: Draft,
    path: Annotated[str, about("")],
    heading: Annotated[str, about("")],
    text: Annotated[str, about("In the file's markup, without the heading")],
) -> str:
    """Write one section in place of its "To draft" comment, or else redo the text under a heading. It lands only if
    its citations, numbers and length pass the checks."""
    return await draft.write(access.path(path), heading, text)
