"""The one way from a project to the web."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from multilo_ls.core.events import Emit, Notice
from multilo_ls.core.finding import Severity
from multilo_ls.core.problem import Problem
from multilo_ls.project.permissions import permission, require
from multilo_ls.project.project import Project
from multilo_ls.project.settings import SERVICE_NAMES, Permission

if TYPE_CHECKING:
    from multilo_ls.scholar.pace import Pace
    from multilo_ls.scholar.scholar import Scholar

WEB = "web"
_DETAIL = (
    "Identifiers, titles, first authors and search words go to Crossref, OpenAlex, arXiv, Semantic Scholar, Europe PMC "
    "and Unpaywall, and texts are downloaded from the sites that have them. Nothing from a local-only folder is sent. "
    "With “Always”, the texts of works that you cite later are fetched as well."
)


class Refused(Problem):
    """Nothing has been sent."""


class Web:
    def __init__(self, project: Project, emit: Emit) -> None:
        self._project, self._emit = project, emit
        self._paces: dict[str, Pace] = {}
        self._answers: dict[str, str] = {}

    @property
    def permission(self) -> Permission:
        settings = self._project.settings
        is_off = all(settings.services.get(name) == "" for name in SERVICE_NAMES)
        return Permission.DENY if is_off else permission(self._project, WEB, default=Permission.ASK)

    def may_tell_of(self, paths: Iterable[Path]) -> bool:
        return not any(map(self._project.is_local_only, paths))

    def may_serve(self, path: Path) -> bool:
        """Whether it is worth offering for a manuscript."""
        return self.permission is not Permission.DENY and self.may_tell_of([path])

    @asynccontextmanager
    async def visit(self, question: str | None, run_id: str = "") -> AsyncIterator["Scholar"]:
        """No `question` is put where the writer's command is itself the consent. A run asks only once."""
        from multilo_ls.models.keys import find_key
        from multilo_ls.scholar.scholar import consulting

        if refusal := await self._refusal(question, run_id):
            raise Refused(refusal)
        async with consulting(self._project.settings, find_key, self._paces) as scholar:
            yield scholar
        if scholar.troubles:
            self._emit(Notice(" ".join(scholar.troubles.values()), Severity.WARNING))

    async def _refusal(self, question: str | None, run_id: str) -> str:
        if problems := self._project.problems:
            # A mistyped `local_only` must not let text out.
            return f"{' '.join(problems)} The web is not used until the settings are right."
        if self.permission is Permission.DENY:
            return "The settings don't allow using the web: see `permissions.web` and `services`."
        if question is None or run_id in self._answers:
            return self._answers.get(run_id, "")
        try:
            await require(self._project, WEB, default=Permission.ASK, question=question, detail=_DETAIL)
            refusal = ""
        except Problem:
            refusal = "The web was not used, as that was not allowed."
        if run_id:
            self._answers[run_id] = refusal
        return refusal
