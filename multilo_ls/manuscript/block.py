"""What a reader makes of one paragraph. Spans here count from the start of the block."""

import re
from dataclasses import dataclass
from enum import StrEnum

from multilo_ls.core.span import Span
from multilo_ls.manuscript.citation import Marker

# `Block.prose` is as long as the block's text, so that an offset means the same in both.
HIDDEN = "\0"
"""Stands for each character of markup, of a comment, and of a citation marker."""
OPAQUE = "\ufffc"
"""Stands for something that the reader will see but we can't: a formula, inline code, a cross-reference."""
BREAK = "\u2029"
"""No sentence runs across it: the edge of a heading, list item, table cell or caption."""

_SPACE_BEFORE_PUNCTUATION = re.compile(r" (?=[.,;:!?)](?:\s|$))")


def plain(prose: str) -> str:
    """A stretch of prose as it would be read aloud."""
    return _SPACE_BEFORE_PUNCTUATION.sub("", " ".join(prose.replace(HIDDEN, "").split()))


class AtomKind(StrEnum):
    MATH = "math"
    CODE = "code"
    LABEL = "label"
    CROSS_REFERENCE = "cross-reference"
    COMMENT = "comment"
    MACRO = "macro"
    LINK = "link"
    TRACKED_CHANGE = "tracked change"


@dataclass(frozen=True, slots=True)
class Atom:
    """Markup that means something, and that a rewrite of the words around it has to keep."""

    kind: AtomKind
    span: Span


@dataclass(frozen=True, slots=True)
class Heading:
    level: int
    title: str
    span: Span


class DeclarationKind(StrEnum):
    BIBLIOGRAPHY = "bibliography"
    """In LaTeX, `detail` is the command that names it."""
    POSSIBLE_BIBLIOGRAPHY = "possible bibliography"
    """One if the project has such a file, and no loss if it doesn't."""
    WRITTEN_FILE = "written file"
    """LaTeX makes the file `value` of the text that follows."""
    INCLUDE = "include"
    IMPORT = "import"
    """An include whose own includes are relative to its folder."""
    ROOT = "root"
    """The file names the document that it is part of."""
    LABEL = "label"
    """`value` can follow an at sign without being a citation. `detail` is the key that it stands for, if any."""
    MACRO = "macro"
    """`value` is the name and `detail` the body."""
    UNREAD = "unread"
    """`value` is a command or environment whose contents are dropped, or shown as code."""
    ENTRY = "entry"
    """A line of a typed reference list. `value` is its number, if it has one, and `detail` its plain text."""
    BIBITEM = "bibitem"
    """A reference written out in LaTeX. `value` is its key and `detail` its plain text."""
    REFERENCES = "references"
    """`value` is front matter that holds references of its own."""


@dataclass(frozen=True, slots=True)
class Declaration:
    """Something in one block that bears on the rest of the project."""

    kind: DeclarationKind
    value: str
    span: Span
    detail: str = ""


@dataclass(frozen=True, slots=True)
class Block:
    text: str
    prose: str
    markers: tuple[Marker, ...] = ()
    atoms: tuple[Atom, ...] = ()
    headings: tuple[Heading, ...] = ()
    footnotes: tuple[Span, ...] = ()
    """Notes written inside the paragraph. The sentence around one reads on without it."""
    declarations: tuple[Declaration, ...] = ()
