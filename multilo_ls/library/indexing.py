"""Brings a project's index up to date with a library.

Sources are stored under their content, so two editors and a command can share one index without undoing each
other's work. Each library leaves a list of its members, and a source goes when no recent list has it.
"""

import json
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from multilo_ls.core.digest import digest
from multilo_ls.core.events import Emit, Progress
from multilo_ls.core.sentences import sentences
from multilo_ls.library.cache import store, unwritable
from multilo_ls.library.index import SOUND, Searcher, noticing_damage, open_index, record_of, schema, searchable
from multilo_ls.library.source import CacheLost, Source
from multilo_ls.worker import Worker

if TYPE_CHECKING:
    import tantivy

PASSAGE = 500
"""Characters: about three sentences."""
_KEPT_LISTS = 8
_BATCH = 1_000
_FULL_TEXT_WEIGHT = 10
_SECONDS_A_BATCH = 300.0
_TITLE = "Indexing the library"


def member_id(source: Source) -> str:
    return digest(source.key, source.fingerprint, str(source.file), str(source.extracted))[:16]


def is_ready(searcher: Searcher) -> bool:
    if not ((searcher.folder / SOUND).exists() and searcher.member_list.exists()):
        return False
    try:
        with noticing_damage(searcher.folder):
            open_index(searcher.folder)
    except CacheLost:
        return False
    return True


async def update_index(searcher: Searcher, sources: Sequence[Source], worker: Worker, emit: Emit) -> None:
    """A batch at a time, so that other jobs get their turn at the worker, and other processes at the index."""

    async def update() -> None:
        done = 0
        for batch in _batches(sources):
            emit(Progress(_TITLE, done, len(sources)))
            await worker.run(add_sources, searcher.folder, batch, timeout=_SECONDS_A_BATCH)
            done += len(batch)
        await worker.run(complete, searcher, timeout=_SECONDS_A_BATCH)

    try:
        await update()
    except CacheLost:
        await update()
    finally:
        emit(Progress(_TITLE, len(sources), len(sources)))


def add_sources(folder: Path, sources: Sequence[Source]) -> None:
    with _held(folder) as index:
        stored = index.searcher()
        if new := [source for source in sources if record_of(stored, member_id(source)) is None]:
            with index.writer(50_000_000, 1) as writer:
                for source in new:
                    for document in list(_documents(source)):
                        writer.add_document(document)


def complete(searcher: Searcher) -> None:
    with _held(searcher.folder) as index:
        stored = index.searcher()
        if any(record_of(stored, member) is None for member in searcher.members.split()):
            raise CacheLost("Another process remade the search index meanwhile. Try again.")
        store(searcher.member_list, searcher.members)
        _prune(searcher.folder)


def passages(text: str) -> Iterator[str]:
    """A few whole sentences of one paragraph. A heading or other scrap goes with what follows it."""
    start = offset = 0
    for paragraph in text.split("\n"):
        ends = [span.end for span in sentences(paragraph)][:-1] if len(paragraph) > PASSAGE * 1.5 else []
        for end in ends:
            if offset + end - start >= PASSAGE * 0.7 and len(paragraph) - end > PASSAGE * 0.2:
                yield from _bounded(text[start : offset + end])
                start = offset + end
        offset += len(paragraph) + 1
        if offset - start > PASSAGE * 0.3 or offset > len(text):
            yield from _bounded(text[start:offset])
            start = offset


def _bounded(passage: str) -> Iterator[str]:
    """A table has no full stops."""
    while len(passage) > PASSAGE * 3:
        cut = passage.rfind(" ", PASSAGE, PASSAGE * 2) + 1 or PASSAGE * 2
        yield passage[:cut].strip()
        passage = passage[cut:]
    if passage.strip():
        yield passage.strip()


def _batches(sources: Sequence[Source]) -> Iterator[Sequence[Source]]:
    start = weight = 0
    for end, source in enumerate(sources, 1):
        weight += _FULL_TEXT_WEIGHT if source.extracted else 1
        if weight >= _BATCH or end == len(sources):
            yield sources[start:end]
            start, weight = end, 0


@contextmanager
def _held(folder: Path) -> "Iterator[tantivy.Index]":
    """The index, locked, and made anew if it is missing or damaged."""
    from filelock import FileLock
    from tantivy import Index

    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise unwritable(error) from error
    with FileLock(folder.with_suffix(".lock")), noticing_damage(folder):
        if not (folder / SOUND).exists():
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True, exist_ok=True)
            Index(schema(), str(folder), reuse=False)
            (folder / SOUND).touch()
        yield open_index(folder)


def _documents(source: Source) -> Iterable["tantivy.Document"]:
    from tantivy import Document

    member = member_id(source)
    parts = [("title", source.title), ("abstract", source.abstract), ("notes", source.notes)]
    texts = [(part, None, None, text) for part, text in parts]
    for part, number, label, text in [*texts, *(("text", one.number, one.label, one.text) for one in source.pages())]:
        for passage in passages(text):
            document = Document(owner=member, words=searchable(passage))
            document.add_bytes("data", json.dumps((part, number, label, passage)).encode())
            yield document
    record = Document(id=member)
    fields = (
        source.key,
        source.title,
        source.fingerprint,
        source.abstract,
        source.notes,
        source.file,
        source.extracted,
    )
    record.add_bytes("data", json.dumps(fields, default=str).encode())
    yield record


def _prune(folder: Path) -> None:
    lists = sorted(folder.glob("*.members"), key=lambda path: path.stat().st_mtime_ns, reverse=True)
    if old := lists[_KEPT_LISTS:]:
        kept, dropped = (
            {one for path in paths for one in path.read_text().split()} for paths in (lists[:_KEPT_LISTS], old)
        )
        for path in old:
            path.unlink()
        with open_index(folder).writer(50_000_000, 1) as writer:
            for member in dropped - kept:
                writer.delete_documents_by_term("owner", member)
                writer.delete_documents_by_term("id", member)
