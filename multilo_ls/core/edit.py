from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from multilo_ls.core.span import Span


@dataclass(frozen=True, slots=True)
class Edit:
    span: Span
    text: str

    @classmethod
    def insert(cls, offset: int, text: str) -> "Edit":
        return cls(Span(offset, offset), text)

    def shifted(self, by: int) -> "Edit":
        return Edit(self.span.shifted(by), self.text)


@dataclass(frozen=True, slots=True)
class Revision:
    """Edits to one file, with the text that their offsets refer to. A file that doesn't exist yet has the base ""."""

    path: Path
    base: str
    edits: tuple[Edit, ...]

    @property
    def result(self) -> str:
        return apply_edits(self.base, self.edits)


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """The edits must not overlap. Insertions at one offset keep their order."""
    pieces: list[str] = []
    done = 0
    for edit in sorted(edits, key=lambda edit: edit.span):
        pieces += text[done : edit.span.start], edit.text
        done = edit.span.end
    return "".join([*pieces, text[done:]])
