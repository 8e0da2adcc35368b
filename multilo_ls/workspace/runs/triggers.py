"""Starts an agent when a file is saved, or a new one appears."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from pathspec import GitIgnoreSpec

from multilo_ls.core.problem import Problem
from multilo_ls.manuscript.formats import format_of
from multilo_ls.models.budget import Budget
from multilo_ls.project.settings import Trigger
from multilo_ls.workspace.job import Job
from multilo_ls.workspace.workspace import Workspace

if TYPE_CHECKING:
    from multilo_ls.agents.task import Outcome, Task

Start = Callable[[Path, "Task"], Awaitable["Outcome | None"]]
"""Runs a task in the project with that root. None if it could not start."""

_QUIET_SECONDS = 2.0
"""Autosave saves at every pause, and a new file may still be being written."""
_MOST_QUEUED = 10


class Triggers:
    def __init__(self, workspace: Workspace, start: Start) -> None:
        self._workspace, self._start = workspace, start
        self._known: set[Path] | None = None
        self._queue: dict[tuple[Trigger, Path], None] = {}
        self._ran_on: dict[tuple[Trigger, Path], int] = {}
        self._made: set[Path] = set()
        """The files that triggered runs wrote or proposed. They set nothing off."""
        self._budget: Budget | None = None
        self._job = Job(self._run_queue, workspace.emit)

    def awaits(self, path: Path) -> bool:
        return bool(self._matching("new-file", path))

    def saved(self, path: Path) -> None:
        self._enqueue("save", [path])

    def listed(self, files: Sequence[Path]) -> None:
        """What was there when the triggers came into force is not new."""
        if not any(trigger.on == "new-file" for trigger in self._workspace.project.settings.triggers):
            self._known = None
            return
        known, self._known = self._known, {*files, *(self._known or ())}
        self._enqueue("new-file", [path for path in files if known is not None and path not in known])

    def _matching(self, event: str, path: Path) -> list[Trigger]:
        name = self._workspace.files.name(path)
        triggers = (trigger for trigger in self._workspace.project.settings.triggers if trigger.on == event)
        return [trigger for trigger in triggers if GitIgnoreSpec.from_lines([trigger.files]).match_file(name)]

    def _enqueue(self, event: str, paths: Sequence[Path]) -> None:
        if fired := [(trigger, path) for path in paths for trigger in self._matching(event, path)]:
            self._queue |= dict.fromkeys(fired)
            self._job.request(after=_QUIET_SECONDS)

    async def _run_queue(self) -> None:
        workspace = self._workspace
        queue, self._queue = list(self._queue), {}
        if len(queue) > _MOST_QUEUED:
            raise Problem(f"{len(queue)} files set off triggers at once, as a branch switch would, so none was run.")
        # Each run has its own budget, and all of them together have this one.
        budget = self._budget = self._budget or Budget(workspace.project.settings.token_budget, workspace.editor)
        for trigger, path in queue:
            if self._is_due(trigger, path):
                await budget.confirm(1)
                if outcome := await self._start(workspace.root, self._task(trigger, path)):
                    budget.spend(outcome.usage)
                    self._made.update((change.path for change in outcome.changes), workspace.suggestions.paths())

    def _is_due(self, trigger: Trigger, path: Path) -> bool:
        files = self._workspace.files
        if trigger not in self._workspace.project.settings.triggers or not files.exists(path):
            return False
        if trigger.on == "new-file":
            return path not in self._made
        with suppress(Problem):
            before, self._ran_on[trigger, path] = self._ran_on.get((trigger, path)), hash(files.read(path))
            return before != self._ran_on[trigger, path]
        return False

    def _task(self, trigger: Trigger, path: Path) -> "Task":
        from multilo_ls.agents.task import Task

        if format_of(path):
            return Task(trigger.agent, trigger.instruction, path, review=True)
        news = f"The file {self._workspace.files.name(path)} is {'new' if trigger.on == 'new-file' else 'saved'}."
        return Task(trigger.agent, f"{trigger.instruction}\n\n{news}".strip(), attachments=(path,), review=True)
