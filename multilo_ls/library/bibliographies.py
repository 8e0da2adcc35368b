"""Reads bibliography files: small ones in place, large ones in the worker and from then on from the cache."""

import asyncio
import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from multilo_ls.core.finding import Finding, Severity
from multilo_ls.core.problem import Problem
from multilo_ls.core.reference import Name, Reference
from multilo_ls.core.span import Span
from multilo_ls.library import formats
from multilo_ls.library.cache import digest, library_cache, store
from multilo_ls.library.formats.reading import Mention, Reading
from multilo_ls.project.files import Files
from multilo_ls.worker import Worker

IN_PLACE = 250_000
"""Characters. Up to here, reading takes less time than starting the worker would."""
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
            text, content = await asyncio.to_thread(self._text, path)
            fingerprint = digest(content, json.dumps(macros))
            if (known := self._known.get(path)) and known.fingerprint == fingerprint:
                return known.reading
            if len(text) > IN_PLACE:
                reading = await self._read_large(text, path, macros, fingerprint)
            else:
                reading = await asyncio.to_thread(formats.read, text, path, macros)
        except Problem as problem:
            fingerprint = str(problem)
            if (known := self._known.get(path)) and known.fingerprint == fingerprint:
                return known.reading
            reading = Reading(path).unreadable(str(problem))
        self._known[path] = _Known(fingerprint, reading)
        return reading

    def _text(self, path: Path) -> tuple[str, str]:
        text = self._files.read(path)
        return text, digest(text)

    async def _read_large(self, text: str, path: Path, macros: Mapping[str, str], fingerprint: str) -> Reading:
        saved = library_cache() / "bibliographies" / f"{digest(str(path))}.jsonl"
        with suppress(OSError, ValueError, TypeError):
            stamp, *lines = (await asyncio.to_thread(saved.read_bytes)).split(b"\n")
            if stamp.decode() == fingerprint:
                return await _unpacked(lines, path)
        packed = await self._worker.run(read_and_pack, text, path, dict(macros), saved, fingerprint, timeout=SECONDS)
        return await _unpacked(packed, path)


def read_and_pack(text: str, path: Path, macros: dict[str, str], saved: Path, fingerprint: str) -> list[bytes]:
    """Lines of JSON, each quick to load: unpickling the references would stall the event loop, and is slower."""
    reading = formats.read(text, path, macros)
    rows = [_row(reference) for reference in reading.references]
    findings = [
        (one.span.start, one.span.end, one.severity, one.code, one.message, one.key) for one in reading.findings
    ]
    mentions = [(one.key, one.span.start, one.span.end, one.field, one.entry) for one in reading.mentions]
    batches = [rows[start : start + _BATCH] for start in range(0, len(rows), _BATCH)]
    lines = [json.dumps(part) for part in (*batches, (len(rows), findings, mentions, reading.macros, reading.complete))]
    with suppress(Problem):  # Without a cache the next start is only slower.
        store(saved, "\n".join([fingerprint, *lines]))
    return [line.encode() for line in lines]


async def _unpacked(lines: list[bytes], path: Path) -> Reading:
    *batches, last = lines
    count, findings, mentions, macros, complete = json.loads(last)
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
