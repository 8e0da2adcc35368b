from dataclasses import dataclass

from multilo_ls.core.span import Span


@dataclass(frozen=True, slots=True)
class AuthorYear:
    """A citation typed out as "Lee and Kim (2020a)"."""

    families: tuple[str, ...]
    et_al: bool
    year: int
    letter: str = ""


@dataclass(frozen=True, slots=True)
class Citation:
    """One source cited at one place."""

    key: str
    span: Span
    """The key, or the words or number of a typed-out citation."""
    prefix: str = ""
    """Plain text before the key: "see also"."""
    suffix: Span | None = None
    """What follows the key, which may hold a locator: "p. 4"."""
    typed: AuthorYear | int | None = None
    """Set for a typed-out citation. A number is a line of the reference list."""
    tentative: bool = False
    """A citation only if the library has it: typed-out ones, and keys that look like cross-references."""


@dataclass(frozen=True, slots=True)
class Marker:
    """The mark in the text for sources that are cited together."""

    span: Span
    citations: tuple[Citation, ...]
    narrative: bool = False
    """It stands in the sentence as a noun: "@lee2020 found"."""
    silent: bool = False
    r"""It lists or names a work, and so backs no sentence: \nocite, \fullcite."""
