from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path
from typing import Any

from multilo_ls.core.events import Usage
from multilo_ls.core.span import Span
from multilo_ls.editing.changes import FileChange
from multilo_ls.editing.drift import Drift
from multilo_ls.project.files import Files
from multilo_ls.project.settings import Mode


@dataclass(frozen=True, slots=True)
class Task:
    """What the writer asks for, and what they have in hand."""

    agent: str
    instruction: str = ""
    path: Path | None = None
    selection: Span | None = None
    cursor: int = 0
    attachments: tuple[Path, ...] = ()
    mode: Mode | None = None
    model: str | None = None
    review: bool = False
    """Every edit waits as a suggestion."""
    selected_in: str | None = field(default=None, repr=False)
    """The text that `selection` refers to."""

    def as_of_now(self, files: Files) -> "Task":
        """The writer types on while a task waits for its model or its turn, so the selection follows its words."""
        if not (self.path and self.selection):
            return self
        text = files.read(self.path)
        selection = Drift(self.selected_in, text).around(self.selection) if self.selected_in else self.selection
        return replace(self, selection=selection, selected_in=text)

    def record(self, files: Files) -> dict[str, Any]:
        """What a transcript keeps, so that the task can be tried again."""
        selected = self.selection.of(self.selected_in) if self.selection and self.selected_in else ""
        return {
            "agent": self.agent,
            "instruction": self.instruction,
            "file": self.path and files.name(self.path),
            "selected": selected,
            "cursor": self.selection.start if self.selection else self.cursor,
            "mode": self.mode,
            "review": self.review,
        }


class Status(StrEnum):
    DONE = "done"
    STOPPED = "stopped"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class Outcome:
    run_id: str
    status: Status
    summary: str
    answer: str = ""
    """The model's last words."""
    changes: tuple[FileChange, ...] = ()
    usage: Usage = Usage()  # noqa: RUF009
