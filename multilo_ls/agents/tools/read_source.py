from typing import Annotated

from multilo_ls.agents.sources import Sources
from multilo_ls.agents.tool import Room, about, tool


@tool("Reading the source {key}", only_reads=True)
async def read_source(
    sources: Sources,
    room: Room,
    key: Annotated[str, about("")],
    page: Annotated[int, about("Leave out for the abstract, the notes and the first page")] = 0,
) -> str:
    """Read a source in the library."""
    return await sources.read(key, page, room)
