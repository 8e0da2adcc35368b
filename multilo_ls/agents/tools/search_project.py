import asyncio
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Annotated

from multilo_ls.agents.access import Access
from multilo_ls.agents.research import Research
from multilo_ls.agents.tool import about, tool
from multilo_ls.core.problem import Problem
from multilo_ls.project.files import MEGABYTE, Files

_MOST_MATCHES = 40
_AROUND = 120
_LARGEST_FILE = 5 * MEGABYTE
_NOT_TEXT = (".pdf", ".png", ".jpg", ".jpeg", ".docx", ".zip", ".gz")


@tool("Searching the project for “{text}”", only_reads=True)
async def search_project(access: Access, research: Research, text: Annotated[str, about("Exact words")]) -> str:
    """Find words in the project's own files, ignoring case and line breaks."""
    if not text.strip():
        raise Problem("Give the words to look for.")
    pattern = re.compile(r"\s+".join(map(re.escape, text.split())), re.IGNORECASE)
    paths = (path for path in research.files() if path.suffix.lower() not in _NOT_TEXT and access.may_read(path))
    matches = ((path, line) for path in paths for line in _matches(access.project.files, path, pattern))
    found = await asyncio.to_thread(lambda: list(islice(matches, _MOST_MATCHES + 1)))
    access.admit(path for path, _ in found)
    more = ["There are more matches."] * (len(found) > _MOST_MATCHES)
    return "\n".join([*(line for _, line in found[:_MOST_MATCHES]), *more]) or "No file has those words."


def _matches(files: Files, path: Path, pattern: re.Pattern[str]) -> Iterator[str]:
    with suppress(Problem):
        text = files.read(path, _LARGEST_FILE)
        for match in pattern.finditer(text):
            line, context = (
                text.count("\n", 0, match.start()) + 1,
                text[max(0, match.start() - _AROUND) : match.end() + _AROUND],
            )
            yield f"{files.name(path)}:{line}: …{' '.join(context.split())}…"
