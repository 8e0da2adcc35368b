"""Keeps one project's library current, and redoes only what changed."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from weakref import WeakKeyDictionary

from multilo_ls.core.digest import digest
from multilo_ls.core.events import Emit
from multilo_ls.core.finding import Finding, Severity
from multilo_ls.core.reference import Reference
from multilo_ls.core.span import Span
from multilo_ls.library.assembly import assemble, with_inheritance
from multilo_ls.library.attaching import Attaching
from multilo_ls.library.bibliographies import Bibliographies
from multilo_ls.library.cache import library_cache
from multilo_ls.library.document import PDF, Document
from multilo_ls.library.formats.reading import Reading
from multilo_ls.library.index import Searcher
from multilo_ls.library.indexing import is_ready, member_id, update_index
from multilo_ls.library.joining import reference_of
from multilo_ls.library.ledger import Ledger
from multilo_ls.library.library import Library
from multilo_ls.library.locating import Locator, real_file, zotero_folder
from multilo_ls.library.lookup.attaching import with_fetched
from multilo_ls.project.files import Files
from multilo_ls.worker import Worker


class Librarian:
    def __init__(
        self, files: Files, worker: Worker, emit: Emit, may_read: Callable[[Path], bool], zotero: Path | None = None
    ) -> None:
        self._files = files
        self._worker = worker
        self._emit = emit
        self._bibliographies = Bibliographies(files, worker)
        self._may_read = may_read
        self._zotero = zotero or zotero_folder()
        self._ledger = Ledger(files.root, worker, emit)
        self._attached: WeakKeyDictionary[Library, Library] = WeakKeyDictionary()
        self._attaching = asyncio.Lock()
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

    async def attach(
        self,
        library: Library,
        documents: Sequence[Path],
        manuscripts: Sequence[Path],
        unlisted: Sequence[Reference] = (),
    ) -> Library:
        """Adds full texts and notes to what `load` gave. It is the same object for as long as nothing changes."""
        async with self._attaching:
            locator = Locator(self._files.root, (self._zotero / "storage").resolve(), self._may_read)
            attached = await Attaching(library, self._files, locator, self._ledger).run(documents, manuscripts)
            attached = await with_fetched(attached, self._ledger, unlisted)
            last = self._attached.get(library)
            if not last or _attached_parts(last) != _attached_parts(attached):
                last = self._attached[library] = attached
            return last

    async def read_import(self, path: Path) -> tuple[list[Reference], list[Finding]]:
        """The references in an export or a PDF that the writer named. A file that can't be read gives a finding."""
        if path.suffix.lower() != PDF:
            reading = await self._bibliographies.read(path, {})
            references = await asyncio.to_thread(with_inheritance, reading.references, reading.mentions)
            if not (references or reading.findings):
                reading = Reading(path).unreadable(f"{path.name} has no references in it. Export it again.")
            return references, [finding for finding in reading.findings if finding.code != "missing-key"]
        real = real_file(path)
        async with self._attaching:
            document = (await self._ledger.read([real]))[real] if real else Document(fault="does not exist")
        if document.fault:
            return [], [
                Finding(path, Span(0, 0), Severity.WARNING, "unreadable-source", f"{path.name} {document.fault}.")
            ]
        return [replace(reference_of(path, document), files=(str(real),))], []

    async def index(self, library: Library) -> Searcher:
        """Its searches raise `CacheLost` if the cache goes meanwhile. `attach` and `index` again put that right."""
        sources = await asyncio.to_thread(library.sources)
        members = await asyncio.to_thread(lambda: " ".join(sorted(map(member_id, sources))))
        searcher = Searcher(library_cache() / "indexes" / digest(str(self._files.root)), members)
        if sources and not await asyncio.to_thread(is_ready, searcher):
            await update_index(searcher, sources, self._worker, self._emit)
        return searcher


def _attached_parts(library: Library) -> tuple[object, ...]:
    return library.holdings, library.findings, library.attachments
