"""In an editor, sources are fetched after one question, or by themselves where the web is allowed."""

from collections.abc import Sequence
from pathlib import Path

from multilo_ls.core.events import Notice
from multilo_ls.core.reference import Reference
from multilo_ls.project.settings import Permission
from multilo_ls.workspace.sources.fetching import FETCH, cited_works, fetch_question, fetch_sources, fetch_summary
from multilo_ls.workspace.sources.web import Refused
from multilo_ls.workspace.workspace import Workspace

_LATER = f"Sources were not fetched. “{FETCH}” is among the code actions of a citation without full text."


class FetchOffer:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._tried: set[Reference] = set()
        self._has_asked = False

    async def make(self, open_paths: Sequence[Path]) -> bool:
        """For the whole of each open document. True if anything was looked up."""
        workspace, project = self._workspace, self._workspace.project
        rule = workspace.web.permission
        must_ask = rule is Permission.ASK
        if rule is Permission.DENY or project.problems or not project.settings.claim_check:
            return False
        if must_ask and (self._has_asked or project.choices.read().fetch_declined):
            return False
        documents = (workspace.documents[path] for path in open_paths if workspace.is_in_use(path))
        paths = [path for one in documents for path in one.members if path in workspace.documents]
        works = cited_works(workspace, (path for path in dict.fromkeys(paths) if workspace.shelf(path).has_texts))
        wanted = [work for work in works if work.is_untried and work.entry not in self._tried]
        if not wanted or (must_ask and not any(work.lacks_any_text for work in wanted)):
            return False
        self._has_asked |= must_ask
        self._tried.update(work.entry for work in wanted)
        try:
            hauls = await fetch_sources(workspace, wanted, fetch_question(wanted))
        except Refused:
            with project.choices.change() as choices:
                choices.fetch_declined = True
            workspace.emit(Notice(_LATER))
            return False
        if must_ask:
            workspace.emit(Notice(fetch_summary(hauls)))
        return True
