from dataclasses import dataclass


@dataclass(frozen=True, slots=True, order=True)
class Span:
    """A half-open range of offsets into a Python string."""

    start: int
    end: int

    @staticmethod
    def covering(*spans: "Span") -> "Span":
        return Span(min(span.start for span in spans), max(span.end for span in spans))

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def shifted(self, by: int) -> "Span":
        return Span(self.start + by, self.end + by)

    def touches(self, other: "Span") -> bool:
        """True for neighbours too, as a cursor at the end of a word is still on it."""
        return self.start <= other.end and other.start <= self.end

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end

    def contains(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end
