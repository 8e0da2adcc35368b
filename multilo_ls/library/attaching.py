"""Gives a library's references their full texts and notes."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from multilo_ls.core.finding import Finding, Severity
from multilo_ls.core.problem import Problem
from multilo_ls.core.reference import Reference
from multilo_ls.core.span import Span
from multilo_ls.library.document import NOTES, PDF, WEB_PAGES, Document
from multilo_ls.library.joining import joined
from multilo_ls.library.library import Holding, Library
from multilo_ls.library.linking import Linker
from multilo_ls.library.locating import Locator, real_file
from multilo_ls.library.own_work import OwnWork
from multilo_ls.library.plain_text import front_matter, paragraphs, stated_key
from multilo_ls.library.shelf import Shelf
from multilo_ls.library.source import read_pages
from multilo_ls.project.files import MEGABYTE, Files

MAX_NOTE_BYTES = 2 * MEGABYTE
_SUPPLEMENT = re.compile(r"suppl|appendix|supporting.information|\bmmc\d|_esm\b", re.I)


class Attaching:
    """One pass over a project's files. The steps that touch the disk or take time run in a thread."""

    def __init__(self, library: Library, files: Files, locator: Locator, shelf: Shelf) -> None:
        self._library, self._files, self._locator, self._shelf = library, files, locator, shelf
        self._linker = Linker(library)
        self._texts: defaultdict[str, list[Path]] = defaultdict(list)
        self._notes: defaultdict[str, dict[Path, str]] = defaultdict(dict)
        self._findings: list[Finding] = []
        self._documents: dict[Path, Document] = {}

    async def run(self, found: Sequence[Path], manuscripts: Sequence[Path]) -> Library:
        loose, own = await asyncio.to_thread(self._sort_out, found, manuscripts)
        word_notes = [path for notes in self._notes.values() for path in notes if path.suffix.lower() == ".docx"]
        self._documents = await self._shelf.read([*loose.values(), *word_notes, *self._next_to_read()])
        strays = await asyncio.to_thread(self._link, loose, own)
        while unread := self._next_to_read():
            self._documents |= await self._shelf.read(unread)
        return await asyncio.to_thread(self._result, strays)

    def _sort_out(self, found: Sequence[Path], manuscripts: Sequence[Path]) -> tuple[dict[Path, Path], OwnWork]:
        """Settles what names alone can, and returns the other PDFs and web pages, each with its real path."""
        self._follow_file_fields()
        claimed = {path for paths in self._texts.values() for path in paths}
        bibliographies = {reference.path for reference in self._library.references}
        unclaimed = {path: real for path in sorted(found) if (real := real_file(path)) and real not in claimed}
        for path, real in unclaimed.items():
            if path.suffix.lower() in NOTES and path not in bibliographies:
                self._take_note(path, real)
        claimed.update(path for notes in self._notes.values() for path in notes)
        own = OwnWork({path: self._text(path) for path in manuscripts if real_file(path) not in claimed})
        for paths in self._texts.values():
            paths[:] = [path for path in paths if not own.is_output(path)]
        loose = {
            p: real for p, real in unclaimed.items() if p.suffix.lower() in (PDF, *WEB_PAGES) and not own.is_output(p)
        }
        return {
            path: real for path, real in loose.items() if self._permits(path, real, self._linker.by_name(path))
        }, own

    def _follow_file_fields(self) -> None:
        for reference in self._library.references:
            if reference.files and self._library.get(reference.key) is reference:
                for spelling in reference.files:
                    path = self._locator.find(spelling, reference.path)
                    if (
                        path
                        and path.suffix.lower() in (PDF, *WEB_PAGES, *NOTES)
                        and self._permits(path, path, [reference])
                    ):
                        self._texts[reference.key].append(path)

    def _take_note(self, path: Path, real: Path) -> None:
        text = self._text(path) if path.suffix.lower() != ".docx" and self._locator.allowed(real) else ""
        named = self._linker.by_key(stated_key(text) or path.stem) or self._linker.by_key(
            re.sub(r"(?i)[-_. ]notes?$", "", path.stem)
        )
        is_manuscript = re.search("^bibliography:", front_matter(text), re.M) and not stated_key(text)
        if named and not is_manuscript and self._permits(path, real, named):
            self._notes[named[0].key][real] = paragraphs(text)
            if not text and path.suffix.lower() != ".docx":
                try:
                    self._files.read(path, MAX_NOTE_BYTES)
                except Problem as problem:
                    self._report(named, path, "unreadable-source", str(problem))

    def _link(self, loose: dict[Path, Path], own: OwnWork) -> dict[Path, Document]:
        """Returns the PDFs that belong to no entry."""
        strays = {}
        for path, real in loose.items():
            document = self._documents[real]
            is_picture = own.is_picture(path, document)
            certain = (
                []
                if is_picture and not document.fault and path.parent.name.lower().startswith("fig")
                else self._linker.by_name(path)
            ) or self._linker.by_doi(document)
            # A thesis may well cite the paper that one of its chapters was.
            if (not certain or own.is_beside_one(path)) and (own.shares_text(document) or (is_picture and not certain)):
                continue
            if references := certain or self._linker.by_title(document, path):
                for reference in references:
                    self._texts[reference.key].append(real)
            elif path.suffix.lower() == PDF and not own.is_beside_one(path):
                strays[real] = document
        return strays

    def _next_to_read(self) -> list[Path]:
        """A snapshot is read only where there is no readable PDF."""
        return [path for key in self._texts if (path := self._best(key)) and path not in self._documents]

    def _best(self, key: str) -> Path | None:
        ranked = sorted(
            self._texts.get(key, ()), key=lambda one: (bool(_SUPPLEMENT.search(one.name)), one.suffix.lower() != PDF)
        )
        return next((path for path in ranked if path not in self._documents or self._documents[path].content), None)

    def _result(self, strays: dict[Path, Document]) -> Library:
        holdings = {key: self._holding(key) for key in {**self._texts, **self._notes}}
        newcomers = joined(strays, self._library)
        holdings |= {one.key: Holding(one.path, strays[one.path].extracted) for one in newcomers}
        for path, document in strays.items():
            self._report_fault([], path, document)
        in_use = [path for paths in (*self._texts.values(), *self._notes.values(), strays) for path in paths]
        return replace(
            self._library,
            references=tuple(_with_file(one, holdings.get(one.key)) for one in (*self._library.references, *newcomers)),
            findings=(*self._library.findings, *self._findings),
            holdings=holdings,
            attachments=frozenset(in_use),
            without_entry=frozenset(one.key for one in newcomers),
        )

    def _holding(self, key: str) -> Holding:
        notes, best = self._notes.get(key, {}), self._best(key)
        for path in dict.fromkeys([*(() if best and best.suffix.lower() == PDF else self._texts.get(key, ())), *notes]):
            if document := self._documents.get(path):
                self._report_fault(self._linker.by_key(key), path, document)
                if path in notes and document.content:
                    notes[path] = "\n".join(page.text for page in read_pages(document.extracted))
        return Holding(best, best and self._documents[best].extracted, "\n".join(notes.values()), tuple(notes))

    def _permits(self, path: Path, real: Path, references: Sequence[Reference]) -> bool:
        if not (allowed := self._locator.allowed(real)):
            message = (
                f"{path.name} was not read: it is outside the project, or private. Trust the project, or copy it in."
            )
            self._report(references, path, "attachment-untrusted", message)
        return allowed

    def _report_fault(self, references: Sequence[Reference], path: Path, document: Document) -> None:
        if document.fault:
            self._report(references, path, "unreadable-source", f"{path.name} {document.fault}.")

    def _report(self, references: Iterable[Reference], path: Path, code: str, message: str) -> None:
        """At the entry where there is one, since an editor can't show a diagnostic inside a PDF."""
        findings = [
            Finding(one.path, one.span, Severity.INFO, code, f'"{one.key}": {message}', one.key) for one in references
        ]
        self._findings += findings or [Finding(path, Span(0, 0), Severity.INFO, code, message)]

    def _text(self, path: Path) -> str:
        with suppress(Problem):
            return self._files.read(path, MAX_NOTE_BYTES)
        return ""


def _with_file(reference: Reference, holding: Holding | None) -> Reference:
    return replace(reference, full_text=holding.file) if holding and holding.file else reference
