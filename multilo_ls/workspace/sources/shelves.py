"""The libraries in use: one for each set of bibliographies that some document declares."""

import asyncio
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from multilo_ls.core.reference import Reference
from multilo_ls.library.index import Searcher
from multilo_ls.library.librarian import Librarian
from multilo_ls.library.library import Library
from multilo_ls.workspace.structure.document import Document


@dataclass(eq=False)
class Shelf:
    """Entries come quickly and are enough for keys. Full texts and the index follow."""

    entries: Library
    library: Library
    searcher: Searcher | None = None
    has_texts: bool = False


class Shelves:
    def __init__(self, librarian: Librarian) -> None:
        self.librarian = librarian
        self._shelves: dict[tuple[Path, ...], Shelf] = {}
        self._reading = asyncio.Lock()

    def __iter__(self) -> Iterator[Shelf]:
        return iter(self._shelves.values())

    def of(self, document: Document) -> Shelf | None:
        return self._shelves.get(_identity(document))

    async def load(self, documents: Iterable[Document]) -> None:
        shelves = {}
        for identity, document in {_identity(document): document for document in documents}.items():
            entries = await self.librarian.load(document.bibliographies, document.references)
            old = self._shelves.get(identity)
            shelves[identity] = old if old and old.entries is entries else Shelf(entries, entries)
        self._shelves = shelves

    async def read_texts(
        self,
        shelf: Shelf,
        sources: Sequence[Path],
        manuscripts: Sequence[Path],
        unlisted: Sequence[Reference],
        index: bool,
    ) -> None:
        async with self._reading:
            library = await self.librarian.attach(shelf.entries, sources, manuscripts, unlisted)
            unchanged = library is shelf.library
            searcher = await self.librarian.index(library) if index else shelf.searcher if unchanged else None
            shelf.library, shelf.searcher, shelf.has_texts = library, searcher, True


def _identity(document: Document) -> tuple[Path, ...]:
    return (*document.bibliographies, *dict.fromkeys(reference.path for reference in document.references))
