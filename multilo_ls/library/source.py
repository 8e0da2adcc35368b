"""What can be read of a cited work."""

import json
from dataclasses import dataclass
from pathlib import Path

from multilo_ls.core.problem import Problem

REFERENCE_LIST = ".references.json"
"""Its file lies beside the pages in the cache."""


class CacheLost(Problem):
    """The cache was deleted or damaged while in use. The librarian's next `attach` and `index` make it again."""


@dataclass(frozen=True, slots=True)
class Page:
    text: str
    """Paragraphs in reading order, one to a line, with broken words joined."""
    number: int | None = None
    """Its place in the PDF, from 1. None for a text without pages."""
    label: str | None = None
    """The page number that is printed on it, where that is known."""


@dataclass(frozen=True, slots=True)
class Source:
    """Small enough to send to a worker: the full text stays in the cache until it is asked for."""

    key: str
    title: str
    fingerprint: str
    """Changes when any of the texts does."""
    abstract: str = ""
    notes: str = ""
    file: Path | None = None
    """The full text: the writer's own copy, or else one that was fetched."""
    extracted: Path | None = None
    """The pages of `file`, in the cache."""

    @property
    def extent(self) -> str:
        """How much there is to read."""
        return "full text" if self.extracted else "an abstract or notes" if self.abstract or self.notes else "no text"

    def pages(self) -> list[Page]:
        return read_pages(self.extracted) if self.extracted else []

    def reference_list(self) -> list[str]:
        """The entries of the work's own list of references, as printed. They are in no page, and never evidence."""
        try:
            return list(json.loads(self.extracted.with_suffix(REFERENCE_LIST).read_bytes())) if self.extracted else []
        except (OSError, ValueError):
            return []


def read_pages(extracted: Path) -> list[Page]:
    try:
        return [Page(**page) for page in json.loads(extracted.read_bytes())]
    except (OSError, ValueError, TypeError) as error:
        raise CacheLost(
            "A source's text in the cache is gone or damaged, and will be read again. Try again."
        ) from error
