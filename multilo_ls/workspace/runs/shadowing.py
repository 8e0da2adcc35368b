"""Inline suggestions in the background: a pause after typing has the changed paragraphs read."""

import asyncio
from collections import deque
from pathlib import Path

from multilo_ls.core.span import Span
from multilo_ls.models.budget import Budget
from multilo_ls.workspace.job import Job
from multilo_ls.workspace.runs.suggesting import Suggester
from multilo_ls.workspace.structure.survey import is_boilerplate
from multilo_ls.workspace.workspace import Workspace

_PAUSE_SECONDS = 2.0
_MOST_QUEUED = 3
_MOST_WAITING = 30


class Shadow:
    def __init__(self, workspace: Workspace, suggester: Suggester) -> None:
        self._workspace, self._suggester = workspace, suggester
        self._changed: deque[tuple[Path, str]] = deque(maxlen=_MOST_QUEUED)
        self._reading: tuple[Path, str, asyncio.Task[int]] | None = None
        self._job = Job(self._read_changed, workspace.emit)
        # One budget for as long as the feature stays on, and nobody is asked to raise it in mid-sentence.
        self._budget = Budget(workspace.project.settings.token_budget, None)

    def typed(self, path: Path, cursor: int) -> None:
        if self._is_stale():
            self.stop()
        if self._is_manuscript(path):
            current = [change for change in self._changed if self._stands(*change)]
            at_cursor = [(path, text) for text in self._suggester.paragraphs(path, Span(max(cursor - 1, 0), cursor))]
            self._changed = deque(dict.fromkeys([*current, *at_cursor]), _MOST_QUEUED)
            self._job.request(after=_PAUSE_SECONDS)

    def stop(self) -> None:
        if self._reading:
            self._reading[2].cancel()

    def _is_manuscript(self, path: Path) -> bool:
        """A README or a stray text file is sent only on command."""
        workspace = self._workspace
        is_draft = workspace.in_project and not is_boilerplate(path) and path.suffix.lower() != ".txt"
        return path in workspace.documents and (is_draft or workspace.is_in_use(path))

    def _is_stale(self) -> bool:
        return self._reading is not None and not self._stands(*self._reading[:2])

    def _stands(self, path: Path, paragraph: str) -> bool:
        text = self._workspace.editor.buffer(path) or ""
        start = text.find(paragraph)
        return start >= 0 and paragraph in self._suggester.paragraphs(path, Span(start, start))

    async def _read_changed(self) -> None:
        changed, self._changed = self._changed, deque(maxlen=_MOST_QUEUED)
        for path, paragraph in reversed(changed):
            is_wanted = self._workspace.project.settings.inline_suggestions and self._stands(path, paragraph)
            if is_wanted and len(self._workspace.suggestions.waiting(path)) < _MOST_WAITING:
                task = asyncio.create_task(self._suggester.suggest(path, [paragraph], self._budget))
                self._reading = path, paragraph, task
                await asyncio.wait([task])
                self._reading = None
                if not task.cancelled():
                    task.result()
