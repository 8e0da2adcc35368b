"""One project, and what the editor is shown of it."""

from collections import defaultdict
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from lsprotocol import types

from multilo_ls.core.finding import Finding
from multilo_ls.core.problem import Problem
from multilo_ls.core.suggestion import Suggestion
from multilo_ls.project.choices import user_choices
from multilo_ls.server import diagnostics, protocol
from multilo_ls.server.client import Client
from multilo_ls.server.marks import Marks
from multilo_ls.workspace.citations.completion import KeyCompletion
from multilo_ls.workspace.citations.findings import manuscript_findings, project_findings
from multilo_ls.workspace.job import Job
from multilo_ls.workspace.live import Live
from multilo_ls.workspace.runs.triggers import Start, Triggers
from multilo_ls.workspace.verdicts.judge_setup import JudgeSetup
from multilo_ls.workspace.workspace import Workspace

if TYPE_CHECKING:
    from multilo_ls.workspace.runs.chats import Chats
    from multilo_ls.workspace.runs.shadowing import Shadow
    from multilo_ls.workspace.runs.suggesting import Suggester

_STATUS_DELAY = 0.2


class OpenProject:
    def __init__(self, workspace: Workspace, setup: JudgeSetup, client: Client, start: Start) -> None:
        """`start` runs an agent for a trigger."""
        self.workspace, self._client = workspace, client
        self.triggers = Triggers(workspace, start)
        self.live = Live(workspace, setup, self.triggers, self.publish)
        self.completion = KeyCompletion(workspace)
        self.marks = Marks(client)
        self.shows_lenses = False
        self._shadow: Shadow | None = None
        # Kept apart from a manuscript's own findings, so that a keystroke doesn't have to find them again.
        self._of_project: dict[Path, list[Finding]] = {}
        self._published: set[Path] = set()
        self._status = Job(self._send_status, workspace.emit)
        self.live.refresh()

    @cached_property
    def chats(self) -> "Chats":
        from multilo_ls.workspace.runs.chats import Chats

        return Chats(self.workspace)

    @cached_property
    def suggester(self) -> "Suggester":
        from multilo_ls.workspace.runs.suggesting import Suggester

        return Suggester(self.workspace, self.publish)

    def typed(self, path: Path, cursor: int) -> None:
        """The writer's own change, unlike an agent's edit or an accepted suggestion."""
        if self.workspace.project.settings.inline_suggestions:
            from multilo_ls.workspace.runs.shadowing import Shadow

            self._shadow = self._shadow or Shadow(self.workspace, self.suggester)
            self._shadow.typed(path, cursor)
        elif self._shadow:
            self._shadow.stop()
            self._shadow = None

    def hand_over(self, path: Path, to: "OpenProject") -> None:
        self._published.discard(path)  # Clearing its diagnostics would wipe out those of the other project.
        self._of_project.pop(path, None)
        self.live.closed(path)
        to.live.opened(path)

    def suggestions(self, path: Path) -> list[Suggestion]:
        return self.workspace.suggestions.waiting(path) if self.workspace.has_suggestions else []

    def publish(self, path: Path | None = None) -> None:
        """The diagnostics of one file, or of all."""
        workspace, open_paths = self.workspace, self.live.open_paths
        if path is None or any(finding.code == "missing-bibliography" for finding in self._of_project.get(path, ())):
            self._of_project = defaultdict(list)
            users = [one for one in open_paths if workspace.is_in_use(one)]
            for finding in project_findings(workspace, users, bibliographies=open_paths):
                self._of_project[finding.path].append(finding)
        suggested = workspace.suggestions.paths() if workspace.has_suggestions else []
        for one in [path] if path else {*open_paths, *self._of_project, *self._published, *suggested}:
            with suppress(Problem):  # A closed file has gone, or can't be read any more.
                self._publish(one, one in open_paths)
        self._status.request(after=_STATUS_DELAY)

    def _publish(self, path: Path, is_open: bool) -> None:
        client, buffer = self._client, self._client.buffers.by_path.get(path)
        findings = [*(manuscript_findings(self.workspace, path) if is_open else ()), *self._of_project.get(path, ())]
        suggestions = self.suggestions(path)
        positions = client.positions(path, None if suggestions or any(one.span.end for one in findings) else "")
        shown = [diagnostics.of_finding(finding, positions) for finding in findings]
        shown += (diagnostics.of_suggestion(suggestion, positions) for suggestion in suggestions)
        (self._published.add if shown else self._published.discard)(path)
        params = types.PublishDiagnosticsParams(client.uri(path), shown, buffer.version if buffer else None)
        client.connection.text_document_publish_diagnostics(params)
        if buffer:
            self.marks.send(buffer, suggestions)

    async def _send_status(self) -> None:
        client, workspace = self._client, self.workspace
        model = workspace.project.settings.model or user_choices().read().models.get("")
        for chapter in workspace.chapters(self.live.open_paths) if client.has_ui else ():
            coverage = chapter.coverage()
            status = protocol.Status(
                uri=client.uri(chapter.path),
                supported=coverage.supported + coverage.by_author,
                flagged=coverage.flagged,
                unchecked=coverage.unchecked.total(),
                text=str(coverage),
                model=model,
            )
            client.notify(protocol.STATUS, status)
        if self.shows_lenses and client.can("workspace.code_lens.refresh_support"):
            client.connection.workspace_code_lens_refresh(None)
