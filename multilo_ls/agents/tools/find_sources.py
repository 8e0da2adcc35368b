from typing import Annotated

from multilo_ls.agents.pen import Pen
from multilo_ls.agents.sources import Sources
from multilo_ls.agents.tool import about, tool


@tool("Finding sources for “{query}”")
async def find_sources(
    sources: Sources, pen: Pen, query: Annotated[str, about("One claim as a plain sentence, or a topic")]
) -> str:
    """Find works to cite: in the library, in its papers' reference lists and, if the writer allows, in scholarly
    services. Gives each one's id, its closest passage and any retraction."""
    access = sources.access
    # Whatever the model has read may be in its query.
    found, note = await sources.research.find_sources(
        sources.manuscript, query, pen.author.run_id, is_private=access.conversation.is_local
    )
    shown = [candidate for candidate in found if access.allows(candidate.paths)]
    access.admit(path for candidate in shown for path in candidate.paths)
    blocks = [f"{'key' if one.key else 'id'} {one.id or 'unknown, so it can not be added'}: {one}" for one in shown]
    advice = "A key can be cited as it is. An id needs add_source first." if shown else "No source was found."
    return "\n\n".join([*blocks, f"{advice} {note}".strip()])
