from typing import Annotated

from multilo_ls.agents.pen import Pen
from multilo_ls.agents.sources import Sources
from multilo_ls.agents.tool import about, tool
from multilo_ls.core.editor import Question
from multilo_ls.core.problem import Problem
from multilo_ls.project.permissions import ALLOW, DENY


@tool("Adding the source {id}")
async def add_source(
    sources: Sources,
    pen: Pen,
    id: Annotated[str, about("An id from find_sources, or a DOI, arXiv id or PMID that the writer gave")],  # noqa: A002
) -> str:
    """Add a work to the bibliography from a scholarly service's record, with its open text. Gives the key to cite."""
    access, research, path = sources.access, sources.research, sources.manuscript
    if access.only:
        raise Problem(f"{access.only.name} is in no project, so no bibliography can be changed.")
    library = await research.library(path)
    if known := library.get(id) or library.by_identifier(id):
        access.admit(library.paths_of(known.key))
    elif access.conversation.is_local or (path and access.project.is_local_only(path)):
        raise Problem("This conversation holds local-only text, so it can't use the web. Ask the writer to import it.")
    if pen.review:
        question = Question(f"Let the agent add {id} to your bibliography?", (ALLOW, DENY), routine=ALLOW)
        if await access.project.editor.ask(question) != ALLOW:
            raise Problem("The writer did not allow that. Name the work in your answer instead.")
    return await research.add_source(path, id, pen.author)
