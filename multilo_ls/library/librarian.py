"""Keeps one project's library current, and redoes only what changed."""

import asyncio
from collections.abc import Callable, Sequence
from pathlib import Path

from multilo_ls.core.events import Emit
from multilo_ls.core.reference import Reference
from multilo_ls.library.assembly import assemble
from multilo_ls.library.bibliographies import Bibliographies
from multilo_ls.library.cache import digest, library_cache
from multilo_ls.library.formats.reading import Reading
from multilo_ls.library.index import Searcher
from multilo_ls.library.indexing import is_ready, member_id, update_index
from multilo_ls.library.library import Library
from multilo_ls.project.files import Files
from multilo_ls.worker import Worker

INDEXING_SILENCE = 300.0


class Librarian:
    def __init__(
        self, files: Files, worker: Worker, emit: Emit, may_read: Callable[[Path], bool], zotero: Path | None = None
    ) -> None:
        self._files = files
        self._worker = worker
        self._emit = emit
        self._bibliographies = Bibliographies(files, worker)
        self._loading = asyncio.Lock()
        self._loaded: dict[tuple[Path, ...], tuple[list[Reading], tuple[Reference, ...], Library]] = {}

    async def load(self, bibliographies: Sequence[Path], extra: Sequence[Reference] = ()) -> Library:
        """The entries alone. It is the same object for as long as nothing changes."""
        paths, extra = tuple(dict.fromkeys(bibliographies)), tuple(extra)
        async with self._loading:
            readings: list[Reading] = []
            macros: dict[str, str] = {}
            for path in paths:
                readings.append(await self._bibliographies.read(path, macros))
                macros |= readings[-1].macros
            identity = (*paths, *dict.fromkeys(reference.path for reference in extra))
            last = self._loaded.get(identity)
            if not last or last[:2] != (readings, extra):
                last = self._loaded[identity] = readings, extra, await asyncio.to_thread(assemble, readings, extra)
            return last[2]

    async def index(self, library: Library) -> Searcher:
        sources = await asyncio.to_thread(library.sources)
        members = await asyncio.to_thread(lambda: " ".join(sorted(map(member_id, sources))))
        searcher = Searcher(library_cache() / "indexes" / digest(str(self._files.root)), members)
        if sources and not await asyncio.to_thread(is_ready, searcher):
            await self._worker.run(update_index, searcher, sources, timeout=INDEXING_SILENCE, emit=self._emit)
        return searcher
