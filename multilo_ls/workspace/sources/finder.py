"""Finds sources for a claim or a topic: in the library, then in its papers' reference lists, then on the web."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from multilo_ls.claims.verdict import Label
from multilo_ls.core.digest import digest
from multilo_ls.core.reference import Reference
from multilo_ls.core.span import Span
from multilo_ls.library.library import Library
from multilo_ls.library.lookup.candidate import Candidate
from multilo_ls.library.lookup.identifying import identify, stated_ids
from multilo_ls.library.lookup.work import Work, ids_of, merged
from multilo_ls.library.source import Source
from multilo_ls.library.works import Works
from multilo_ls.scholar.scholar import Scholar
from multilo_ls.workspace.verdicts import judge_jobs
from multilo_ls.workspace.workspace import Workspace

if TYPE_CHECKING:
    from multilo_ls.claims.prospects import Prospect

_LIBRARY = "your library"
_HITS = 40
_FEWEST_FROM_A_SERVICE = 10


@dataclass(frozen=True)
class Finder:
    workspace: Workspace
    path: Path | None
    scholar: Scholar | None
    """None where the web is not allowed, or the query must stay on this machine."""
    limit: int

    async def find(self, query: str, skipped: Collection[str]) -> list[Candidate]:
        """Those that support the query come first, and among equals the nearer to home. Retracted ones come last."""
        if not self.workspace.shelf(self.path).searcher:
            await self.workspace.read_texts([self.path])
        searcher = self.workspace.shelf(self.path).searcher
        hits = await asyncio.to_thread(searcher.search, query, _HITS) if searcher else []
        sources = list(dict.fromkeys(hit.source for hit in hits))
        found = await self._weighed(query, [self._own(source.key) for source in sources], sources)
        found += await self._from_reference_lists(query, sources)
        found += await self._from_services(query, self.scholar) if self.scholar else []
        ranked = sorted((one for one in _distinct(found) if one.id not in skipped), key=_rank)
        # A library that is full of near misses must not crowd out what it lacks.
        own, new = ([one for one in ranked if bool(one.key) is is_own][: self.limit] for is_own in (True, False))
        return sorted([*own, *new], key=_rank)

    @property
    def _library(self) -> Library:
        return self.workspace.shelf(self.path).library

    def _own(self, key: str) -> Candidate:
        library = self._library
        reference = library.get(key) or Reference(key, Path(), Span(0, 0))
        return Candidate(key, reference, _LIBRARY, library.retraction(key), library.paths_of(key))

    async def _from_reference_lists(self, query: str, sources: Sequence[Source]) -> list[Candidate]:
        library = self._library
        listed = await asyncio.to_thread(lambda: {line: one.key for one in sources for line in one.reference_list()})
        lines = list(listed)
        closest = await self.workspace.workers.judge.run(judge_jobs.closest_entries, query, lines, self.limit)
        leads = [self._lead(lines[at], listed[lines[at]]) for at in closest if not library.by_entry_text(lines[at])]
        return await self._weighed_by_abstract(query, await asyncio.gather(*leads))

    async def _lead(self, line: str, key: str) -> Candidate:
        printed, paths = Reference("", Path(), Span(0, 0), title=line), self._library.paths_of(key)
        is_open = self.workspace.web.may_tell_of(paths)
        name = str(stated_ids(printed)) if is_open else ""
        lead = Candidate(name, printed, f"the reference list of {key}", paths=paths)
        if self.scholar and is_open:
            work = (await identify(self.scholar, printed)).work
            return replace(self._candidate(work), origin=lead.origin, paths=paths) if work else lead
        return lead

    async def _from_services(self, query: str, scholar: Scholar) -> list[Candidate]:
        words = await self.workspace.workers.judge.run(judge_jobs.keywords, query)
        works = merged(await scholar.search(words, max(self.limit, _FEWEST_FROM_A_SERVICE)))
        candidates = [candidate for work in works if (candidate := self._candidate(work)).id]
        found = await self._weighed_by_abstract(query, candidates)

        async def with_standing(candidate: Candidate) -> Candidate:
            """The service that found it may not be one that knows of retractions."""
            work = None if candidate.retraction else (await identify(scholar, candidate.reference)).work
            return replace(candidate, retraction=work.retraction) if work else candidate

        return await asyncio.gather(*map(with_standing, found))

    def _candidate(self, work: Work) -> Candidate:
        if key := self._library.key_of(work.reference):
            own = self._own(key)
            abstract = own.reference.abstract or work.reference.abstract
            retraction = own.retraction or work.retraction
            return replace(own, reference=replace(own.reference, abstract=abstract), retraction=retraction)
        return Candidate(str(ids_of(work.reference)), work.reference, work.services, work.retraction)

    async def _weighed_by_abstract(self, query: str, candidates: Sequence[Candidate]) -> list[Candidate]:
        texts = ((one.reference.title, one.reference.abstract) for one in candidates)
        sources = [Source("", title, digest(title, abstract), abstract) for title, abstract in texts]
        return await self._weighed(query, candidates, sources)

    async def _weighed(self, query: str, candidates: Sequence[Candidate], sources: Sequence[Source]) -> list[Candidate]:
        if not sources:
            return []
        found: list[Prospect] = await self.workspace.workers.judge.run(
            judge_jobs.prospects, query, sources, 2 * self.limit
        )
        return [
            replace(
                candidates[one.index],
                passage=one.passage,
                supports=one.label is Label.SUPPORTED,
                contradicts=one.label is Label.CONTRADICTED,
            )
            for one in found
        ]


def _distinct(candidates: Sequence[Candidate]) -> list[Candidate]:
    """A work keeps the place where it was first found, and any retraction that came to light later."""
    kept: dict[str, Candidate] = {}
    seen = Works()
    for candidate in candidates:
        same = seen.same_as(candidate.reference)
        name = same[0].key if same else candidate.id or candidate.reference.title
        first = kept.setdefault(name, candidate)
        kept[name] = replace(first, retraction=first.retraction or candidate.retraction)
        seen.add(replace(candidate.reference, key=name))
    return list(kept.values())


def _rank(candidate: Candidate) -> tuple[bool, ...]:
    return candidate.is_retracted, not candidate.supports, candidate.contradicts, not candidate.passage
