from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from multilo_ls.core.span import Span


@dataclass(frozen=True, slots=True)
class Name:
    family: str
    given: str = ""
    """Empty for an organisation."""
    suffix: str = ""


@dataclass(frozen=True, slots=True)
class Reference:
    """One work in the library. Every text is plain: no TeX, no HTML."""

    key: str
    path: Path
    """The file that holds the entry: a bibliography, or the PDF itself when it has no entry."""
    span: Span
    """The key within that file, or the empty span at the start of an entry that states no key."""
    type: str = "document"
    """A CSL item type."""
    title: str = ""
    authors: tuple[Name, ...] = ()
    year: int | None = None
    container: str = ""
    doi: str = ""
    url: str = ""
    abstract: str = ""
    files: tuple[str, ...] = ()
    """Attachment paths as the entry spells them."""
    full_text: Path | None = None
    """The file that was linked and read, whether or not the entry names it."""
    editors: tuple[Name, ...] = ()
    month: int | None = None
    day: int | None = None
    arxiv: str = ""
    annotation: str = ""
    """The writer's own notes, kept in the entry."""
    aliases: tuple[str, ...] = ()
    """Other keys that cite this entry."""
    details: Mapping[str, str] = field(default_factory=dict, hash=False)
    """The rest, by the names of CSL variables: "volume", "page", "publisher", "PMID"."""

    @property
    def description(self) -> str:
        return ". ".join(filter(None, (self.byline, self.title)))

    @property
    def byline(self) -> str:
        """As a reader would name the work: "Lee et al. 2020"."""
        families = [author.family for author in self.authors or self.editors]
        names = f"{families[0]} et al." if len(families) > 2 else " and ".join(families)
        return f"{names} {self.year or ''}".strip()
