"""Which files a run may change at all, and which only after a question."""

import asyncio
import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from multilo_ls.agents.research import Research
from multilo_ls.core.edit import Revision
from multilo_ls.core.editor import Question
from multilo_ls.core.problem import Problem
from multilo_ls.editing.desk import Desk
from multilo_ls.editing.diffs import unified
from multilo_ls.editing.reading import read
from multilo_ls.library.formats import is_bibliography
from multilo_ls.manuscript.block import DeclarationKind
from multilo_ls.manuscript.formats import format_of
from multilo_ls.project.paths import steers_agents
from multilo_ls.project.permissions import ALLOW, DENY
from multilo_ls.project.project import Project

_ENTRIES = (DeclarationKind.BIBITEM, DeclarationKind.REFERENCES)
_WRITTEN_BIBLIOGRAPHY = re.compile(
    r"\\begin\{filecontents\*?\}[^{}]*\{([^{}]*\.bib)\}(.*?)(?:\\end\{filecontents|\Z)", re.S
)
_NO_INVENTING = "References come only from the writer's files or a scholarly service, so ask the writer to add it."


@dataclass
class Clearance:
    project: Project
    desk: Desk
    research: Research
    in_hand: Path | None
    _told: set[Path] = field(default_factory=set)

    @property
    def is_strict(self) -> bool:
        return self.project.settings.integrity == "strict"

    async def to_change(self, revision: Revision) -> None:
        await asyncio.to_thread(self._refuse_references, revision)
        name = self.project.files.name(revision.path)
        await self.to_touch(revision.path, lambda: unified(name, revision.base, revision.result))

    async def to_touch(self, path: Path, detail: Callable[[], str]) -> None:
        """`detail` shows exactly what will happen to the file."""
        name = self.project.files.name(path)
        if self.research.is_bibliography(path):
            raise Problem(f"{name} is a bibliography, which agents can't change. {_NO_INVENTING}")
        if path != self.in_hand and path in (await self.research.library(self.in_hand)).attachments:
            raise Problem(f"{name} is a source that claims are checked against, so agents can't change it.")
        # Hidden files, such as .latexmkrc or .vscode/tasks.json, are run by other tools.
        if steers_agents(self.project.root, path) or any(part.startswith(".") for part in Path(name).parts):
            await self._ask(
                Question(f"Let the agent change {name}? It holds rules or settings.", (ALLOW, DENY), detail())
            )
        elif not self.desk.keeps_history(path) and path not in self._told:
            text = f"{name} is in no project, so no history is kept of it. Let the agent change it?"
            await self._ask(Question(text, (ALLOW, DENY), detail(), routine=ALLOW))
            self._told.add(path)

    def _refuse_references(self, revision: Revision) -> None:
        path, name = revision.path, self.project.files.name(revision.path)
        if is_bibliography(path, revision.result) or _entries(path, revision.base) != _entries(path, revision.result):
            raise Problem(f"That would write a reference into {name}. {_NO_INVENTING}")
        for declared in _bibliographies(path, revision.result) - _bibliographies(path, revision.base):
            if any(self._is_other_file(folder / declared) for folder in (path.parent, self.project.root)):
                raise Problem(f"That would make a bibliography of {declared}. {_NO_INVENTING}")

    def _is_other_file(self, named: Path) -> bool:
        """It exists, and is no bibliography so far."""
        path = Path(os.path.normpath(named))
        return self.project.files.exists(path) and not self.research.is_bibliography(path)

    async def _ask(self, question: Question) -> None:
        if await self.project.editor.ask(question) != ALLOW:
            raise Problem("The writer did not allow that change.")


def _entries(path: Path, text: str) -> list[tuple[str, str]]:
    """References that are written in a manuscript itself."""
    if not format_of(path) or not any(sign in text for sign in ("bibitem", "references:", "filecontents")):
        return []
    found = read(path, text).declarations
    listed = [(one.value.partition("references:")[2] or one.value, one.detail) for one in found if one.kind in _ENTRIES]
    return listed + _WRITTEN_BIBLIOGRAPHY.findall(text)


def _bibliographies(path: Path, text: str) -> set[str]:
    """The files that a manuscript names as its bibliographies."""
    found = read(path, text).declarations if format_of(path) else ()
    return {one.value for one in found if one.kind is DeclarationKind.BIBLIOGRAPHY}
