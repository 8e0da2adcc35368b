"""What Claim Check says of one citation."""

from dataclasses import dataclass
from enum import StrEnum

from multilo_ls.core.span import Span


class Label(StrEnum):
    SUPPORTED = "supported"
    WEAK = "weak"
    UNRELATED = "unrelated"
    CONTRADICTED = "contradicted"
    UNVERIFIED = "unverified"

    @property
    def is_warning(self) -> bool:
        return self not in (Label.SUPPORTED, Label.UNVERIFIED)


class Reason(StrEnum):
    """Why a citation is unverified."""

    NO_TEXT = "no-text"
    ABSTRACT_ONLY = "abstract-only"
    UNDECIDED = "undecided"
    LANGUAGE = "language"
    NO_CLAIM = "no-claim"
    NO_JUDGE = "no-judge"


class Read(StrEnum):
    """What was read of the source."""

    FULL_TEXT = "full text"
    ABSTRACT = "abstract"
    NOTES = "notes"
    ABSTRACT_AND_NOTES = "abstract and notes"


@dataclass(frozen=True, slots=True)
class Passage:
    key: str
    page: int | None
    """Its place in the PDF, from 1."""
    text: str
    """Verbatim from the source."""
    label: str | None = None
    """The number that is printed on that page."""

    @property
    def origin(self) -> str:
        """Where a reader finds it: "lee2020, p. 412"."""
        return f"{self.key}, p. {self.label or self.page}" if self.page else self.key


class MismatchKind(StrEnum):
    NUMBER = "number"
    QUOTATION = "quotation"
    PAGE = "page"
    SECOND_HAND = "second-hand"


@dataclass(frozen=True, slots=True)
class Mismatch:
    """What an exact check found. A number also makes the verdict `contradicted`; the other kinds stand alone."""

    kind: MismatchKind
    span: Span
    """In the block."""
    message: str
    replacement: str | None = None
    """Plain text to put in place of `span`."""


@dataclass(frozen=True, slots=True)
class Verdict:
    key: str
    label: Label
    explanation: str
    """One sentence for the writer, which names the key."""
    reason: Reason | None = None
    evidence: tuple[Passage, ...] = ()
    """The closest passage comes first."""
    read: Read | None = None
    stronger: Passage | None = None
    mismatches: tuple[Mismatch, ...] = ()
    in_library: bool = True
