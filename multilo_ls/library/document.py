"""What was learnt from reading one file. The text itself stays in the cache."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from multilo_ls.library.cache import library_cache
from multilo_ls.library.source import Page
from multilo_ls.library.words import words

PDF = ".pdf"
WEB_PAGES = (".html", ".htm", ".xhtml")
WORD = ".docx"
NOTES = (".md", ".markdown", ".txt", WORD)
_PHRASE = 6


@dataclass(frozen=True, slots=True)
class Document:
    content: str = ""
    """The hash of the file. Empty if it has no text."""
    fault: str = ""
    """Why it has no text, in words that follow its name: "is encrypted"."""
    title: str = ""
    doi: str = ""
    year: int | None = None
    authors: str = ""
    """As BibTeX lists them."""
    head: str = ""
    """The first lines, where the title and the authors stand."""
    sample: str = ""
    """Some of its `phrases`, by which a compiled manuscript is told."""
    is_figure: bool = False
    is_preview: bool = False
    """A web page that shows a paper's abstract, and not the paper."""

    @property
    def extracted(self) -> Path:
        return library_cache() / "texts" / f"{self.content}.json"


class Contents(NamedTuple):
    document: Document
    pages: list[Page]
    reference_list: Sequence[str] = ()


def phrases(text: str, most: int | None = None) -> list[str]:
    """Short hashes of every run of six words, or of `most` runs spread evenly."""
    plain = words(text)
    starts = range(0, len(plain) - _PHRASE + 1, max(1, len(plain) // most) if most else 1)
    return [f"{zlib.crc32(' '.join(plain[at : at + _PHRASE]).encode()):x}" for at in starts]
