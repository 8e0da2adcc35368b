"""The sentences that a suggestion is about, followed as the text moves."""

from dataclasses import dataclass, replace

from multilo_ls.core.edit import Revision, apply_edits
from multilo_ls.core.span import Span
from multilo_ls.editing.drift import Drift
from multilo_ls.editing.passages import sentences_around, stripped


@dataclass(frozen=True, slots=True)
class Anchor:
    span: Span
    text: str
    unique: bool
    """It stood only once in its file, so finding the same text elsewhere means that it was moved."""

    @classmethod
    def around(cls, text: str, span: Span) -> "Anchor":
        passage = _sentences(text, span)
        if not passage.of(text).strip():
            # An addition between two sentences hangs on the one before it, or else the one after.
            before = len(text[: span.start].rstrip())
            reach = Span(before - 1, span.end) if before else Span(span.start, len(text) - len(text.lstrip()) + 1)
            passage = _sentences(text, Span(reach.start, min(reach.end, len(text))))
        return cls(passage, passage.of(text), text.count(passage.of(text)) == 1)

    def rewritten(self, revision: Revision) -> str:
        return apply_edits(self.text, (edit.shifted(-self.span.start) for edit in revision.edits))

    def carried(self, drift: Drift) -> "Anchor | None":
        start = drift.around(self.span).start
        # Far from the keystroke, as nearly all are, the sentence still starts and ends where it did.
        margin = Span(max(self.span.start - 20, 0), self.span.end + 20)
        if self.text and margin.of(drift.base) == margin.shifted(start - self.span.start).of(drift.current):
            return replace(self, span=Span(start, start + len(self.text)))
        return self._at(drift.current, start)

    def found_in(self, text: str) -> "Anchor | None":
        start = text.find(self.text) if self.unique else -1
        return self._at(text, start) if start >= 0 and text.find(self.text, start + 1) < 0 else None

    def _at(self, text: str, start: int) -> "Anchor | None":
        """The text must be there, and still be whole sentences."""
        span = Span(start, start + len(self.text))
        words = stripped(text, span)
        is_whole = _sentences(text, words) == words if self.text.strip() else text == self.text
        return replace(self, span=span) if span.of(text) == self.text and is_whole else None


def _sentences(text: str, span: Span) -> Span:
    around = sentences_around(text, span)
    whole = stripped(text, around) if around.of(text).strip() else span
    return Span.covering(whole, span)
