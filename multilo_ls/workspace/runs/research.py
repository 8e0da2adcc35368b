"""The workspace as agents see it."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from multilo_ls.claims.cited import Cited
from multilo_ls.core.problem import Problem
from multilo_ls.core.span import Span
from multilo_ls.editing.author import Author
from multilo_ls.library.index import Hit
from multilo_ls.library.ledger import Ledger
from multilo_ls.library.library import Library
from multilo_ls.library.lookup.candidate import Candidate
from multilo_ls.library.source import CacheLost, read_pages
from multilo_ls.manuscript.citation import Citation
from multilo_ls.manuscript.macros import CiteMacros
from multilo_ls.manuscript.manuscript import Manuscript
from multilo_ls.models.gate import Gate
from multilo_ls.workspace.citations.chapter import Chapter
from multilo_ls.workspace.citations.resolver import Resolver
from multilo_ls.workspace.sources import accepting
from multilo_ls.workspace.sources.finding_sources import Search, find_for
from multilo_ls.workspace.structure.document import Document
from multilo_ls.workspace.verdicts import judge_jobs
from multilo_ls.workspace.verdicts.deep_judging import judge_deeply
from multilo_ls.workspace.verdicts.judging import judge_all, judge_paragraph
from multilo_ls.workspace.workspace import Workspace


@dataclass(frozen=True)
class ProjectResearch:
    workspace: Workspace

    def files(self) -> Sequence[Path]:
        return self.workspace.survey.listing.files

    def is_bibliography(self, path: Path) -> bool:
        """One that a manuscript names counts even before it exists."""
        return path in self.workspace.survey.bibliographies or any(
            path in document.bibliographies or any(Path(gap.name).name == path.name for gap in document.missing)
            for document in self.workspace.documents.values()
        )

    def macros(self, path: Path) -> CiteMacros:
        return self._document(path).macros

    def resolves(self, path: Path, citation: Citation) -> bool:
        resolver = Resolver(self._document(path), self.workspace.shelf(path).library)
        found = resolver.citation(citation)
        if found is None and citation.typed is None:
            return resolver.is_label(citation.key)
        reference = resolver.reference(found.key) if found and not found.tentative else None
        return reference is not None and resolver.library.has_entry(reference.key)

    async def refresh(self) -> None:
        await self.workspace.refresh()

    async def library(self, path: Path | None) -> Library:
        if not self.workspace.shelf(path).has_texts:
            await self.workspace.read_texts([path], index=False)
        return self.workspace.shelf(path).library

    async def text_of(self, path: Path) -> str:
        workspace = self.workspace
        document = (await Ledger(workspace.root, workspace.workers.reader, workspace.emit).read([path]))[path]
        if not document.content:
            raise Problem(f"{path.name} {document.fault}.")
        return "\n\n".join(page.text for page in await asyncio.to_thread(read_pages, document.extracted))

    async def search(self, path: Path | None, query: str, limit: int) -> list[Hit]:
        shelf = self.workspace.shelf(path)
        try:
            if shelf.searcher:
                return await asyncio.to_thread(shelf.searcher.search, query, limit)
        except CacheLost:
            pass
        await self.workspace.read_texts([path])
        searcher = self.workspace.shelf(path).searcher
        return await asyncio.to_thread(searcher.search, query, limit) if searcher else []

    async def check(self, path: Path, spans: Sequence[Span] | None = None) -> list[Cited]:
        await self.workspace.refresh(walk=False)
        return await judge_all(self.workspace, [path], spans)

    async def check_earlier(self, path: Path, text: str) -> list[Cited]:
        if not (now := self.workspace.chapter(path)):
            return []
        manuscript = Manuscript.read(text, now.manuscript.format, now.manuscript, now.manuscript.macros)
        earlier, still_there = Chapter.read(path, manuscript, now.resolver, None), set(now.manuscript.blocks)
        gone = [(start, one) for start, one in earlier.placed() if one.citations and one.written not in still_there]
        for _, paragraph in gone:
            await judge_paragraph(self.workspace, earlier, paragraph)
        return [cited for start, paragraph in gone for cited in paragraph.cited(path, start)]

    async def judge_deeply(self, citations: Sequence[Cited], gate: Gate) -> str:
        return await judge_deeply(self.workspace, citations, gate, self.workspace.emit)

    async def find_sources(
        self, path: Path | None, query: str, run_id: str, *, is_private: bool
    ) -> tuple[list[Candidate], str]:
        found = await find_for(self.workspace, [Search(query, path, is_private=is_private)], run_id=run_id)
        return found.candidates[0], found.note

    async def add_source(self, path: Path | None, name: str, author: Author) -> str:
        return accepting.describe(self.workspace, path, await accepting.add_source(self.workspace, path, name, author))

    async def drifts(self, rewrites: Sequence[tuple[str, str]]) -> list[str | None]:
        return await self.workspace.workers.judge.run(judge_jobs.drifts, rewrites)

    def _document(self, path: Path) -> Document:
        return self.workspace.documents.get(path) or Document((path,))
