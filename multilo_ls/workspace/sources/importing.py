"""Imports what the writer names: exports, PDFs and identifiers."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from multilo_ls.core.finding import Finding
from multilo_ls.core.problem import Problem
from multilo_ls.editing.author import WRITER
from multilo_ls.library.importing import Import
from multilo_ls.library.lookup.fetching import remember
from multilo_ls.library.lookup.identifying import Identity
from multilo_ls.library.lookup.work import Work
from multilo_ls.workspace.sources.accepting import look_up
from multilo_ls.workspace.sources.additions import add_references
from multilo_ls.workspace.sources.several import several_at_once
from multilo_ls.workspace.workspace import Workspace


@dataclass(frozen=True, slots=True)
class Imported:
    entries: Import
    findings: list[Finding]
    """About what could not be read of the files."""
    failures: list[str]
    """About the identifiers that gave no reference."""
    warnings: list[str]

    def summary(self, workspace: Workspace) -> str:
        entries = self.entries
        where = f" to {workspace.files.name(entries.revision.path)}" if entries.added else ""
        return f"{len(entries.added)} added{where}, {len(entries.skipped)} skipped as duplicates."


async def import_items(workspace: Workspace, path: Path | None, items: Sequence[Path | str]) -> Imported:
    """A text is an identifier. To name one is to consent to its being looked up."""
    read = [await workspace.shelves.librarian.read_import(item) for item in items if isinstance(item, Path)]
    answers = await _look_up(workspace, [item for item in items if isinstance(item, str)])
    works = [answer for answer in answers if isinstance(answer, Work)]
    references = [*(one for found, _ in read for one in found), *(work.reference for work in works)]
    entries = await add_references(workspace, path, references, WRITER)
    library, warnings = workspace.shelf(path).library, []
    for work in works:
        if work.retraction and (entry := library.get(library.key_of(work.reference) or "")):
            await remember(entry, Identity(work))
            warnings.append(f"{entry.key} {work.retraction}.")
    failures = [answer for answer in answers if isinstance(answer, str)]
    return Imported(entries, [finding for _, findings in read for finding in findings], failures, warnings)


async def _look_up(workspace: Workspace, names: Sequence[str]) -> list[Work | str]:
    """For each its work, or why there is none."""
    if not names:
        return []
    async with workspace.web.visit(None) as scholar:

        async def answer(name: str) -> Work | str:
            try:
                return await look_up(scholar, name)
            except Problem as problem:
                return str(problem)

        return await several_at_once(workspace.emit, "Looking up references", names, answer)
