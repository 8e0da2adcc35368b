from dataclasses import dataclass

from multilo_ls.core.edit import Revision, apply_edits
from multilo_ls.core.span import Span


@dataclass(frozen=True, slots=True)
class Suggestion:
    """A revision that waits for the writer. `span` is the text that it rewrites, in the revision's base."""

    id: str
    revision: Revision
    span: Span
    reason: str
    losses: tuple[str, ...] = ()
    """What the guard found lost or changed. Only the writer can accept a suggestion that has any."""

    @property
    def old(self) -> str:
        return self.span.of(self.revision.base)

    @property
    def new(self) -> str:
        return apply_edits(self.old, (edit.shifted(-self.span.start) for edit in self.revision.edits))
