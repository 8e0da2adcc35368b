from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from multilo_ls.core.reference import Reference
from multilo_ls.core.span import Span
from multilo_ls.manuscript.macros import CiteMacros


@dataclass(frozen=True, slots=True)
class Missing:
    """A bibliography that is declared at `path` and isn't there."""

    name: str
    path: Path
    span: Span


@dataclass(frozen=True)
class Document:
    """A root file with all that it includes. Its files share their bibliographies, labels and macros."""

    members: tuple[Path, ...]
    bibliographies: tuple[Path, ...] = ()
    missing: tuple[Missing, ...] = ()
    references: tuple[Reference, ...] = ()
    """Those written in the manuscript itself."""
    declares: bool = False
    """False if the bibliographies are merely those found in the project."""
    labels: Mapping[str, str] = field(default_factory=dict)
    numbered: Mapping[int, str] = field(default_factory=dict)
    """The lines of a typed reference list."""
    macros: CiteMacros = field(default_factory=dict)
    ignores_case: bool = False
    """BibTeX finds a key in any letter case. Biber, pandoc and Typst don't."""

    @property
    def root(self) -> Path:
        return self.members[0]
