"""Gives a library's references their full texts and notes."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from multilo_ls.core.finding import Finding
from multilo_ls.core.problem import Problem
from multilo_ls.core.reference import Reference
from multilo_ls.library.document import NOTES, PDF, WEB_PAGES, WORD, Document
from multilo_ls.library.joining import joined
from multilo_ls.library.ledger import Ledger
from multilo_ls.library.library import Holding, Library
from multilo_ls.library.linking import Linker
from multilo_ls.library.locating import Locator, real_file
from multilo_ls.library.notes import note_in
from multilo_ls.library.own_work import OwnWork
from multilo_ls.library.remarks import unreadable, untrusted
from multilo_ls.library.source import read_pages
from multilo_ls.project.files import Files

_SUPPLEMENT = re.compile(
    r"(?<![a-z])(?:suppl?(?:ement|ementary|emental)?|appendix|supporting.information|mmc|esm)(?![a-z])", re.I
)


class Attaching:
    """One pass over a project's files. The steps that touch the disk or take time run in a thread."""

    def __init__(self, library: Library, files: Files, locator: Locator, ledger: Ledger) -> None:
        self._library, self._files, self._locator, self._ledger = library, files, locator, ledger
        self._linker = Linker(library)
        self._texts: defaultdict[str, list[Path]] = defaultdict(list)
        self._notes: defaultdict[str, dict[Path, str]] = defaultdict(dict)
        self._findings: list[Finding] = []
        self._documents: dict[Path, Document] = {}

    async def run(self, found: Sequence[Path], manuscripts: Sequence[Path]) -> Library:
        loose, own = await asyncio.to_thread(self._sort_out, found, manuscripts)
        word_notes = [path for notes in self._notes.values() for path in notes if path.suffix.lower() == WORD]
        self._documents = await self._ledger.read([*loose.values(), *word_notes, *self._next_to_read()])
        strays = await asyncio.to_thread(self._link, loose, own)
        while unread := self._next_to_read():
            self._documents |= await self._ledger.read(unread)
        return await asyncio.to_thread(self._result, strays)

    def _sort_out(self, found: Sequence[Path], manuscripts: Sequence[Path]) -> tuple[dict[Path, Path], OwnWork]:
        """Settles what names alone can, and returns the other PDFs and web pages, each with its real path."""
        self._follow_file_fields()
        claimed = {path for paths in self._texts.values() for path in paths}
        unclaimed = {path: real for path in sorted(found) if (real := real_file(path)) and real not in claimed}
        for path, real in unclaimed.items():
            note = path.suffix.lower() in NOTES and note_in(
                path, self._files, self._linker, self._locator.allowed(real)
            )
            if note and note.reference.path != path and self._permits(path, real, [note.reference]):
                self._notes[note.reference.key][real] = note.text
                self._findings += unreadable(path, [note.reference], note.problem) if note.problem else []
                claimed.add(real)
        own = OwnWork({path: self._text(path) for path in manuscripts if real_file(path) not in claimed})
        for paths in self._texts.values():
            paths[:] = [path for path in paths if not own.is_output(path)]
        loose = [path for path in unclaimed if path.suffix.lower() in (PDF, *WEB_PAGES) and not own.is_output(path)]
        return {path: unclaimed[path] for path in loose if self._permits(path, unclaimed[path], [])}, own

    def _follow_file_fields(self) -> None:
        for reference in self._library.references:
            for spelling in reference.files if self._library.get(reference.key) is reference else ():
                path = self._locator.find(spelling, reference.path)
                if path and path.suffix.lower() in (PDF, *WEB_PAGES, *NOTES) and self._permits(path, path, [reference]):
                    self._texts[reference.key].append(path)

    def _link(self, loose: dict[Path, Path], own: OwnWork) -> dict[Path, Document]:
        """Returns the PDFs that belong to no entry."""
        strays = {}
        for path, real in loose.items():
            document = self._documents[real]
            certain = self._linker.by_name(path) or self._linker.by_doi(document)
            # A thesis may well cite the paper that one of its chapters was, so a certain link outweighs shared text.
            is_copy = (not certain or own.is_named_like_one(path)) and own.shares_text(document)
            if is_copy or own.includes(path) or (document.is_figure and not certain):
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
        ranked = sorted(self._texts.get(key, ()), key=_preference)
        return next((path for path in ranked if path not in self._documents or self._documents[path].content), None)

    def _result(self, strays: dict[Path, Document]) -> Library:
        holdings = {key: self._holding(key) for key in {**self._texts, **self._notes}}
        newcomers = joined(strays, self._library)
        holdings |= {one.key: Holding(one.path, strays[one.path].extracted) for one in newcomers}
        for path in strays:
            self._report_fault(path, [])
        texts = {key: held.file for key, held in holdings.items() if held.file}
        references = (*self._library.references, *newcomers)
        return replace(
            self._library,
            references=tuple(replace(one, full_text=texts[one.key]) if one.key in texts else one for one in references),
            findings=(*self._library.findings, *self._findings),
            holdings=holdings,
            attachments=frozenset(
                path for paths in (*self._texts.values(), *self._notes.values(), strays) for path in paths
            ),
            without_entry=frozenset(one.key for one in newcomers),
        )

    def _holding(self, key: str) -> Holding:
        notes, best = self._notes.get(key, {}), self._best(key)
        passed_over = () if best and best.suffix.lower() == PDF else self._texts.get(key, ())
        for path in dict.fromkeys([*passed_over, *notes]):
            if document := self._documents.get(path):
                self._report_fault(path, self._linker.by_key(key))
                if path in notes and document.content:
                    notes[path] = self._extracted(path)
        if best and self._documents[best].is_preview:  # As a full text, its silence would count against a claim.
            notes, best = {**notes, best: self._extracted(best)}, None
        return Holding(best, best and self._documents[best].extracted, "\n".join(notes.values()), tuple(notes))

    def _extracted(self, path: Path) -> str:
        return "\n".join(page.text for page in read_pages(self._documents[path].extracted))

    def _permits(self, path: Path, real: Path, references: Sequence[Reference]) -> bool:
        if not (allowed := self._locator.allowed(real)):
            self._findings += untrusted(path, references or self._linker.by_name(path))
        return allowed

    def _report_fault(self, path: Path, references: Sequence[Reference]) -> None:
        if fault := self._documents[path].fault:
            self._findings += unreadable(path, references, f"{path.name} {fault}.")

    def _text(self, path: Path) -> str:
        with suppress(Problem):
            return self._files.read(path)
        return ""


def _preference(path: Path) -> tuple[bool, bool]:
    return path.suffix.lower() != PDF, bool(_SUPPLEMENT.search(path.name))
