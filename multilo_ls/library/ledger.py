"""Knows which files have been read, so that an unchanged one costs a `stat` and no worker."""

import asyncio
import json
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path

from multilo_ls.core.digest import digest
from multilo_ls.core.events import Emit, Progress
from multilo_ls.core.problem import Problem
from multilo_ls.library.cache import library_cache, store
from multilo_ls.library.document import PDF, Document
from multilo_ls.library.texts.extraction import extract
from multilo_ls.project.files import MEGABYTE
from multilo_ls.project.stamp import Stamp, stamp_of
from multilo_ls.worker import Worker, WorkerStopped

MAX_PDF_BYTES = 200 * MEGABYTE
MAX_OTHER_BYTES = 30 * MEGABYTE
SECONDS = 60.0
_TITLE = "Reading sources"


@dataclass(frozen=True, slots=True)
class _Record:
    stamp: str
    """Of the file and of its text in the cache."""
    document: Document


class Ledger:
    def __init__(self, root: Path, worker: Worker, emit: Emit) -> None:
        self._saved = library_cache() / "ledgers" / f"{digest(str(root))}.json"
        self._worker = worker
        self._emit = emit
        self._records: dict[str, _Record] = {}

    async def read(self, paths: Iterable[Path]) -> dict[Path, Document]:
        """The paths have been resolved and allowed."""
        wanted = list(dict.fromkeys(paths))
        documents = await asyncio.to_thread(self._known, wanted)
        if not (new := [path for path in wanted if path not in documents]):
            return documents
        try:
            for done, path in enumerate(new):
                self._emit(Progress(_TITLE, done, len(new)))
                documents[path] = await self._extract(path)
        finally:
            self._emit(Progress(_TITLE, len(new), len(new)))
        await asyncio.to_thread(self._save)
        return documents

    async def _extract(self, path: Path) -> Document:
        before = stamp_of(path)
        try:
            document = await self._in_worker(path)
        except WorkerStopped:
            document = Document(fault=f"took more than {SECONDS:g} s, or crashed the reader. Save a new copy of it")
        except Problem as problem:  # Its permissions, or a full disk: neither changes the stamp when it is mended.
            return Document(fault=f"was not read. {str(problem).rstrip('.')}")
        self._records[str(path)] = _Record(f"{before} {_stamp_of_text(document)}", document)
        return document

    async def _in_worker(self, path: Path) -> Document:
        started = time.monotonic()
        job = partial(self._worker.run, extract, path, library_cache() / "texts", timeout=SECONDS)
        try:
            return await job()
        except WorkerStopped:
            if time.monotonic() - started >= SECONDS:
                raise
            return await job()  # The worker may have been killed from outside, through no fault of the file.

    def _known(self, paths: list[Path]) -> dict[Path, Document]:
        if paths and not self._records:
            with suppress(OSError, ValueError, TypeError):
                rows = json.loads(self._saved.read_bytes())
                self._records = {name: _Record(stamp, Document(**fields)) for name, stamp, fields in rows}
        known = {}
        for path in paths:
            record = self._records.get(str(path))
            if record and record.stamp == f"{stamp_of(path)} {_stamp_of_text(record.document)}":
                known[path] = record.document
            elif fault := _too_large(path):
                known[path] = Document(fault=fault)
        return known

    def _save(self) -> None:
        kept = [(name, record) for name, record in self._records.items() if Path(name).exists()]
        with suppress(Problem):
            store(self._saved, json.dumps([(name, record.stamp, asdict(record.document)) for name, record in kept]))


def _stamp_of_text(document: Document) -> Stamp | None:
    return stamp_of(document.extracted) if document.content else None


def _too_large(path: Path) -> str:
    limit = MAX_PDF_BYTES if path.suffix.lower() == PDF else MAX_OTHER_BYTES
    if (stamp := stamp_of(path)) and stamp.size > limit:
        return f"is {stamp.size / MEGABYTE:.0f} MB, over the limit of {limit // MEGABYTE} MB"
    return ""
