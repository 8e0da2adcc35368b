"""Recognises what was compiled from a manuscript, or drawn for it. Such a file would support every claim in it."""

import re
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from multilo_ls.library.document import Document, phrases
from multilo_ls.library.words import squeezed

_TITLE = re.compile(r"(?:^title:|\\title(?:\[[^\]]*\])?(?=\{)|\btitle: (?=[\"\[]))([^\r\n]+)", re.M)
_PICTURE = re.compile(
    r"""(?:\\includegraphics\*?(?:\[[^\]]*\])?\{|!\[[^\n]{0,500}?\]\(<?|\bimage\("|include_graphics\(["'])([^{}()"'>\n]+)"""
)
_SHARED = 0.3
"""Of a document's phrases. Markup, citations and formulas keep even a fresh copy well under 1."""
_PLAIN = (".md", ".markdown", ".txt")


class OwnWork:
    def __init__(self, manuscripts: Mapping[Path, str]) -> None:
        self._manuscripts = manuscripts

    def is_output(self, path: Path) -> bool:
        """Certain from the name. Markdown or text beside a PDF may instead be notes on it."""
        return any(suffix not in _PLAIN for suffix in self._suffixes_beside(path))

    def includes(self, path: Path) -> bool:
        """As a picture. TeX finds one through a search path, so the folder can't be compared."""
        return path.stem in self._pictures

    def is_beside_one(self, path: Path) -> bool:
        return bool(self._suffixes_beside(path))

    def is_named_like_one(self, path: Path) -> bool:
        return path.stem in self._stems

    def shares_text(self, document: Document) -> bool:
        sample = document.sample.split()
        shared = sum(phrase in self._phrases for phrase in sample)
        return shared > len(sample) * _SHARED or squeezed(document.title) in self._titles

    def _suffixes_beside(self, path: Path) -> list[str]:
        return self._suffixes.get(path.with_suffix(""), [])

    @cached_property
    def _suffixes(self) -> dict[Path, list[str]]:
        suffixes: dict[Path, list[str]] = {}
        for path in self._manuscripts:
            suffixes.setdefault(path.with_suffix(""), []).append(path.suffix.lower())
        return suffixes

    @cached_property
    def _stems(self) -> set[str]:
        return {path.stem for path in self._manuscripts}

    @cached_property
    def _phrases(self) -> set[str]:
        """A .txt file beside a PDF is its text, saved by a converter."""
        texts = [text for path, text in self._manuscripts.items() if not _is_dump(path)]
        return {phrase for text in texts for line in re.split(r"\n\s*\n", text) for phrase in phrases(line)}

    @cached_property
    def _titles(self) -> set[str]:
        found = (_TITLE.search(text) for path, text in self._manuscripts.items() if _is_paper(path, text))
        return {squeezed(title[1]) for title in found if title} - {""}

    @cached_property
    def _pictures(self) -> set[str]:
        names = (found[1].strip() for text in self._manuscripts.values() for found in _PICTURE.finditer(text))
        return {name.rpartition("/")[2].removesuffix(".pdf") for name in names}


def _is_dump(path: Path) -> bool:
    return path.suffix == ".txt" and path.with_suffix(".pdf").exists()


def _is_paper(path: Path, text: str) -> bool:
    """Reading notes carry the title of the paper that they are about."""
    return path.suffix.lower() not in _PLAIN or "bibliography:" in text[:5000]
