from dataclasses import dataclass
from pathlib import Path
from typing import Any

from multilo_ls.core.reference import Reference
from multilo_ls.library.lookup.retraction import Retraction


@dataclass(frozen=True, slots=True)
class Candidate:
    """A work that may be worth citing."""

    id: str
    """Its key in the library, or else its identifier. Empty for a line of a reference list that was not looked up."""
    reference: Reference
    origin: str
    """Where it was found: "your library", "the reference list of lee2020", "Crossref, OpenAlex"."""
    retraction: Retraction | None = None
    paths: tuple[Path, ...] = ()
    """The writer's files that it was learnt from."""
    passage: str = ""
    """Verbatim from its text."""
    supports: bool = False
    contradicts: bool = False

    @property
    def key(self) -> str | None:
        return self.reference.key or None

    @property
    def is_retracted(self) -> bool:
        return bool(self.retraction and self.retraction.is_final)

    @property
    def url(self) -> str:
        work = self.reference
        arxiv = work.arxiv and f"https://arxiv.org/abs/{work.arxiv}"
        return f"https://doi.org/{work.doi}" if work.doi else work.url or arxiv

    @property
    def fields(self) -> dict[str, Any]:
        """As the command line and the server give it."""
        named = {
            name: getattr(self, name) for name in ("id", "key", "url", "origin", "passage", "supports", "contradicts")
        }
        described = {name: getattr(self.reference, name) for name in ("title", "byline", "container")}
        return named | described | {"retraction": str(self.retraction or "")}

    def __str__(self) -> str:
        lines = [f"{self.reference.description.rstrip('.')}. Found in {self.origin}."]
        if self.retraction:
            lines.append(f"WARNING: it {self.retraction}.")
        stance = "Supports the claim" if self.supports else "Says otherwise" if self.contradicts else "Closest passage"
        lines.append(f"{stance}: “{self.passage}”" if self.passage else "No text of it is at hand to check.")
        return "\n".join(lines)
