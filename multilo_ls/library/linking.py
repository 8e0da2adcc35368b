"""Tells which reference a loose file belongs to: by its name, its DOI or its title."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from multilo_ls.core.reference import Reference
from multilo_ls.library.document import Document
from multilo_ls.library.library import Library
from multilo_ls.library.locating import file_name
from multilo_ls.library.words import composed, squeezed, words

_TELLING = 25
"""Letters. A shorter title may be that of several works, so the author has to agree as well."""
_TITLE_LINES = 4


class Linker:
    """Each answer lists every entry of the work, since a library may hold it under two keys."""

    def __init__(self, library: Library) -> None:
        self._library = library

    def by_key(self, name: str) -> list[Reference]:
        """A file's name can't hold the colon or slash that a key can, and may differ from it in case."""
        exact = self._library.get(name.removeprefix("@"))
        alike = self._by_squeezed_key.get(squeezed(name), [])
        return [exact] if exact else alike if len(alike) == 1 else []

    def by_name(self, path: Path) -> list[Reference]:
        moved = self._by_file_name.get(composed(path.name).lower(), [])
        # "fulltext.pdf" names no one work.
        is_telling = len(moved) == 1 and any(map(str.isdigit, path.stem))
        return self.by_key(path.stem) or (moved if is_telling else []) or self._by_doi.get(squeezed(path.stem), [])

    def by_doi(self, document: Document) -> list[Reference]:
        """The DOI may still be that of a paper that this one corrects or comments on, or of the book it is in."""
        stated = self._by_doi.get(squeezed(document.doi), [])
        return [one for one in stated if _shows(document, one.title) or _shows_author(document, one)] or (
            stated if len(stated) == 1 and not (stated[0].authors and stated[0].title) else []
        )

    def by_title(self, document: Document, path: Path) -> list[Reference]:
        lines = [squeezed(line) for line in document.head.split("\n")[:12]]
        runs = ("".join(lines[at : at + count]) for count in range(_TITLE_LINES, 0, -1) for at in range(len(lines)))
        own = squeezed(document.title)
        # Zotero names a file "Lee et al. - 2020 - Title.pdf".
        for title in (own, squeezed(path.stem.split(" - ", 2)[-1]), *runs):
            if title != own and title in own:
                continue  # One line of a longer title.
            found = self._by_title.get(title, [])
            if agreed := [one for one in found if _shows_author(document, one)] or (
                found if len(title) >= _TELLING else []
            ):
                return _nearest(agreed, document)
        return []

    @cached_property
    def _by_squeezed_key(self) -> dict[str, list[Reference]]:
        return _grouped([(squeezed(one.key), one) for one in self._library.references])

    @cached_property
    def _by_file_name(self) -> dict[str, list[Reference]]:
        references = self._library.references
        return _grouped([(composed(file_name(file)).lower(), one) for one in references for file in one.files])

    @cached_property
    def _by_doi(self) -> dict[str, list[Reference]]:
        """With arXiv ids, which name that site's downloads."""
        references = self._library.references
        versions = [
            (f"{one.arxiv}{version}", one) for one in references if one.arxiv for version in ("", "v1", "v2", "v3")
        ]
        return _grouped([(squeezed(name), one) for name, one in [*((one.doi, one) for one in references), *versions]])

    @cached_property
    def _by_title(self) -> dict[str, list[Reference]]:
        return _grouped([(squeezed(one.title), one) for one in self._library.references])


def _grouped(pairs: Sequence[tuple[str, Reference]]) -> dict[str, list[Reference]]:
    groups = defaultdict(list)
    for name, reference in pairs:
        if name:
            groups[name].append(reference)
    return groups


def _shows(document: Document, title: str) -> bool:
    wanted = set(words(title))
    return bool(wanted) and len(wanted & set(words(f"{document.title} {document.head}"))) >= len(wanted) * 0.6


def _shows_author(document: Document, reference: Reference) -> bool:
    family = words(reference.authors[0].family)[-1:] if reference.authors else []
    return bool(family) and any(word.rstrip("0123456789") == family[0] for word in words(document.head))


def _nearest(references: list[Reference], document: Document) -> list[Reference]:
    """A preprint and its journal version share a title."""
    return [one for one in references if one.year == document.year] or references
