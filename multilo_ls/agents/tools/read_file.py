import asyncio
from pathlib import Path
from typing import Annotated

from multilo_ls.agents import excerpts
from multilo_ls.agents.access import Access
from multilo_ls.agents.pen import Pen
from multilo_ls.agents.sources import Sources
from multilo_ls.agents.tool import Room, about, tool
from multilo_ls.core.problem import Problem


@tool("Reading {path} {section}", only_reads=True)
async def read_file(
    access: Access,
    pen: Pen,
    sources: Sources,
    room: Room,
    path: Annotated[str, about("Relative to the project")],
    section: Annotated[str, about('A heading, to read only that section: "Results", "Study 2 > Results"')] = "",
    page: Annotated[int, about("For a long text, which part")] = 1,
) -> str:
    """Read a file of the project as it is now."""
    file = access.path(path)
    if key := await sources.key_of(file):
        return await sources.read(key, page, room)
    return await asyncio.to_thread(_part, file, pen.look_at(file), section, page, room)


def _part(file: Path, whole: str, section: str, page: int, room: int) -> str:
    text = excerpts.section_named(file, whole, section).of(whole) if section else whole
    pages = excerpts.pages(text, room * 9 // 10)
    if not 1 <= page <= len(pages):
        raise Problem(f"There are pages 1 to {len(pages)}.")
    shown = pages[page - 1].of(text).replace("\r\n", "\n") or "(The file is empty.)"
    return shown if len(pages) == 1 else f"[Page {page} of {len(pages)}]\n{shown}"
