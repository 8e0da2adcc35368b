from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from multilo_ls.core.events import Usage
from multilo_ls.core.span import Span
from multilo_ls.editing.changes import FileChange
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
