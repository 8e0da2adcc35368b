from typing import Annotated

from multilo_ls.agents.access import Access
from multilo_ls.agents.drafting.draft import Draft, Planned
from multilo_ls.agents.tool import about, tool
from multilo_ls.core.problem import Problem


@tool("Proposing an outline for {path}")
async def propose_outline(
    access: Access,
    draft: Draft,
    path: Annotated[str, about("It is created if need be")],
    sections: Annotated[list[Planned], about("")],
    before: Annotated[str, about("The heading that new sections go before; by default they go last")] = "",
) -> str:
    """Ask the writer to approve an outline. It then stands in the file, as a "To draft" comment under each heading."""
    if not sections:
        raise Problem("An outline needs at least one section.")
    return await draft.propose(access.path(path), sections, before)
