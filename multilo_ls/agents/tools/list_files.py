from typing import Annotated

from multilo_ls.agents.access import Access
from multilo_ls.agents.research import Research
from multilo_ls.agents.tool import about, tool


@tool("Listing files {folder}", only_reads=True)
async def list_files(access: Access, research: Research, folder: Annotated[str, about("")] = "") -> str:
    """List the project's files, or those under one folder."""
    files = access.project.files
    top = files.root if folder in ("", ".", "/") else access.path(folder)
    found = [path for path in research.files() if path.is_relative_to(top) and access.may_read(path)]
    access.admit(found)
    return "\n".join(map(files.name, found)) or "There are no files there."
