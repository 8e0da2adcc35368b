from typing import Annotated

from multilo_ls.agents.sources import Sources
from multilo_ls.agents.tool import about, tool


@tool("Searching the library for “{query}”", only_reads=True)
async def search_library(sources: Sources, query: Annotated[str, about("A claim, a topic, or an author")]) -> str:
    """Search the writer's sources. Gives the keys to cite, with the best passages."""
    return await sources.search(query)
