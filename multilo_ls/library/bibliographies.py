"""Reads bibliography files: small ones in place, large ones in the worker and from then on from the cache."""

import asyncio
import gc
import hashlib
import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from multilo_ls.core.digest import digest
from multilo_ls.core.finding import Finding, Severity
from multilo_ls.core.problem import Problem
from multilo_ls.core.reference import Name, Reference
from multilo_ls.core.span import Span
from multilo_ls.library import formats
from multilo_ls.library.cache import library_cache, store
from multilo_ls.library.formats.reading import Mention, Reading
from multilo_ls.project.files import Files, opened, read_text
from multilo_ls.worker import Worker

IN_PLACE = 250_000
"""Bytes. Up to here, reading takes less time than starting the worker would."""
SECONDS = 120.0
_BATCH = 500
_FIELDS = [field.name for field in fields(Reference)]


@dataclass(frozen=True, slots=True)
class _Known:
    fingerprint: str
    reading: Reading


class Bibliographies:
    def __init__(self, files: Files, worker: Worker) -> None:
        self._files = files
        self._worker = worker
        self._known: dict[Path, _Known] = {}

    async def read(self, path: Path, macros: Mapping[str, str]) -> Reading:
        """The same object for as long as the text and the macros stay the same."""
        try:
            unsaved = self._files.buffer(path)
            content, size = await asyncio.to_thread(_content, path, unsaved)
            fingerprint = digest(content, json.dumps(macros))
            if (known := self._known.get(path)) and known.fingerprint == fingerprint:
                return known.reading
            if size > IN_PLACE:
                reading = await self._read_large(unsaved, path, macros, fingerprint)
            else:
                reading = await asyncio.to_thread(_read, unsaved, path, macros)
            if await asyncio.to_thread(_content, path, unsaved) != (content, size):
                fingerprint = ""  # It was rewritten meanwhile.
        except Problem as problem:
            fingerprint = str(problem)
            if (known := self._known.get(path)) and known.fingerprint == fingerprint:
                return known.reading
            reading = Reading(path).unreadable(str(problem))
        self._known[path] = _Known(fingerprint, reading)
        return reading

    async def _read_large(
        self, unsaved: str | None, path: Path, macros: Mapping[str, str], fingerprint: str
    ) -> Reading:
        saved = library_cache() / "bibliographies" / f"{digest(str(path))}.jsonl"
        with suppress(OSError, ValueError, TypeError), saved.open("rb") as lines:
            if lines.readline().strip() == fingerprint.encode():
                return await _unpacked(lines, path)
        packed = await self._worker.run(read_and_pack, unsaved, path, dict(macros), saved, fingerprint, timeout=SECONDS)
        return await _unpacked(packed, path)


def _content(path: Path, unsaved: str | None) -> tuple[str, int]:
    """A digest and a size. A file is hashed as it streams by, so the server never holds a large one's text."""
    if unsaved is not None:
        return digest(unsaved), len(unsaved)
    with opened(path) as file:
        return hashlib.file_digest(file, "sha256").hexdigest(), file.tell()


def _read(unsaved: str | None, path: Path, macros: Mapping[str, str]) -> Reading:
    return formats.read(read_text(path) if unsaved is None else unsaved, path, macros)


def read_and_pack(
    unsaved: str | None, path: Path, macros: dict[str, str], saved: Path, fingerprint: str
) -> list[bytes]:
    """Lines of JSON, each quick to load: unpickling the references would stall the event loop, and is slower."""
    gc.disable()  # Reading makes no cycles, and looking for them took two fifths of the time for YAML.
    try:
        reading = _read(unsaved, path, macros)
    finally:
        gc.enable()
    rows = [_row(reference) for reference in reading.references]
    findings = [
        (one.span.start, one.span.end, one.severity, one.code, one.message, one.key) for one in reading.findings
    ]
    mentions = [(one.key, one.span.start, one.span.end, one.field, one.entry) for one in reading.mentions]
    batches = [rows[start : start + _BATCH] for start in range(0, len(rows), _BATCH)]
    lines = [json.dumps(part) for part in ((len(rows), findings, mentions, reading.macros, reading.complete), *batches)]
    with suppress(Problem):  # Without a cache the next start is only slower.
        if digest(_content(path, unsaved)[0], json.dumps(macros)) == fingerprint:
            store(saved, "\n".join([fingerprint, *lines]))
    return [line.encode() for line in lines]


async def _unpacked(lines: Iterable[bytes], path: Path) -> Reading:
    batches = iter(lines)
    count, findings, mentions, macros, complete = json.loads(next(batches, b""))
    reading = Reading(path, macros=macros, complete=complete)
    reading.findings = [Finding(path, Span(a, b), Severity(severity), *rest) for a, b, severity, *rest in findings]
    reading.mentions = [Mention(key, path, Span(a, b), field, entry) for key, a, b, field, entry in mentions]
    for batch in batches:
        reading.references += [_reference(row, path) for row in json.loads(batch)]
        await asyncio.sleep(0)
    if len(reading.references) != count:
        raise ValueError("cut short")
    return reading


def _row(reference: Reference) -> dict[str, Any]:
    row = {
        name: value for name in _FIELDS if name != "path" and (value := getattr(reference, name)) not in ("", (), None)
    }
    for role in ("authors", "editors"):
        if role in row:
            row[role] = [(name.family, name.given, name.suffix) for name in row[role]]
    return row | {"key": reference.key, "span": (reference.span.start, reference.span.end)}


def _reference(row: dict[str, Any], path: Path) -> Reference:
    for role in ("authors", "editors"):
        if role in row:
            row[role] = tuple([Name(*name) for name in row[role]])
    for name in ("files", "aliases"):
        if name in row:
            row[name] = tuple(row[name])
    row["span"] = Span(*row["span"])
    return Reference(path=path, **row)
