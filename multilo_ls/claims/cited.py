from dataclasses import dataclass
from pathlib import Path

from multilo_ls.claims.claim import Claim
from multilo_ls.claims.verdict import Verdict
from multilo_ls.core.span import Span
from multilo_ls.manuscript.citation import Citation


@dataclass(frozen=True, slots=True)
class Cited:
    """One key at one place of a manuscript, with what is known about it."""

    path: Path
    start: int
    """Of its block, from which the spans of the claim, the citation and the verdict count."""
    claim: Claim
    citation: Citation
    verdict: Verdict | None = None
    checked: bool = False
    """The author has said "I checked this"."""

    @property
    def key(self) -> str:
        return self.citation.key

    @property
    def span(self) -> Span:
        """The key, in the file."""
        return self.citation.span.shifted(self.start)

    @property
    def extent(self) -> Span:
        """The claim with its marker, in the file."""
        return Span.covering(self.claim.span, self.claim.marker.span).shifted(self.start)

    @property
    def is_flagged(self) -> bool:
        return self.verdict is not None and self.verdict.label.is_warning and not self.checked
