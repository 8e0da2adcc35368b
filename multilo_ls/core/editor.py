from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from multilo_ls.core.edit import Revision


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    choices: tuple[str, ...]
    detail: str = ""
    """Exactly what will happen, shown as plain text: a diff, or the code that would run."""
    routine: str | None = None
    """The choice that `--yes` gives. None where only the writer in person can decide."""


class Editor(Protocol):
    """The one way to reach the writer: over LSP, in a terminal, or in memory for tests."""

    def buffer(self, path: Path) -> str | None:
        """The text of an open file, or None if it is closed."""

    async def apply(self, revision: Revision) -> bool:
        """Edit an open file, and wait to see whether the buffer took the edit.

        Nothing is sent unless the buffer equals the revision's base. Editors misreport, so True means that the
        buffer changed in this way, never only that the editor said so.
        """

    async def ask(self, question: Question) -> str | None:
        """One of the choices, or None if there is nobody to answer or the question was dismissed."""
