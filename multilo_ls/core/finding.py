from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from multilo_ls.core.edit import Revision
from multilo_ls.core.span import Span


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    INFO = "info"
    HINT = "hint"


@dataclass(frozen=True, slots=True)
class Finding:
    """Something to tell the writer about a place. One about a whole file has the span (0, 0)."""

    path: Path
    span: Span
    severity: Severity
    code: str
    message: str
    key: str = ""


@dataclass(frozen=True, slots=True)
class Fix:
    """A quick fix. Its revisions are applied together, as one step of the editor's undo."""

    title: str
    revisions: tuple[Revision, ...]
