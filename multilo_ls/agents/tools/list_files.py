from pathlib import Path
from typing import Annotated

from multilo_ls.agents.access import Access
from multilo_ls.agents.research import Research
from multilo_ls.agents.tool import about, tool
from multilo_ls.core.problem import Problem
from multilo_ls.project.files import MEGABYTE, Files

_MOST_PREVIEWS, _LARGEST_TABLE, _LONGEST_LINE = 12, 5 * MEGABYTE, 300


@tool("Listing files {folder}", only_reads=True)
async def list_files(access: Access, research: Research, folder: Annotated[str, about("")] = "") -> str:
    """List the project's files, or those under one folder."""
    files = access.project.files
    top = files.root if folder in ("", ".", "/") else access.path(folder)
    found = [path for path in research.files() if path.is_relative_to(top) and access.may_read(path)]
    access.admit(found)
    tables = [path for path in found if path.suffix.lower() in (".csv", ".tsv")]
    previews = {path: _preview(files, path) for path in tables} if len(tables) <= _MOST_PREVIEWS else {}
    return "\n".join(files.name(path) + previews.get(path, "") for path in found) or "There are no files there."


def _preview(files: Files, path: Path) -> str:
    """It spares a step to learn the columns before any code can be written."""
    try:
        lines = files.read(path, _LARGEST_TABLE).splitlines()
    except Problem:
        return ""
    return f" ({len(lines):,} lines; the first: {lines[0][:_LONGEST_LINE]})" if lines else ""
