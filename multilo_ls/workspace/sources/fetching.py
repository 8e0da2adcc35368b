"""Claim Check fetches its own sources. Nothing in the project changes: the texts go to the cache."""

from collections import Counter
from collections.abc import Awaitable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from multilo_ls.claims.verdict import Reason
from multilo_ls.core.plural import counted
from multilo_ls.core.reference import Reference
from multilo_ls.core.span import Span
from multilo_ls.library.library import Library
from multilo_ls.workspace.sources.several import several_at_once
from multilo_ls.workspace.workspace import Workspace

FETCH = "Fetch missing sources"
FETCHING_HELPS = (Reason.NO_TEXT, Reason.ABSTRACT_ONLY)


@dataclass(frozen=True, slots=True)
class CitedWork:
    entry: Reference
    library: Library
    path: Path
    """A manuscript that cites it."""

    @property
    def has_full_text(self) -> bool:
        return bool((held := self.library.holdings.get(self.entry.key)) and held.extracted)

    @property
    def lacks_any_text(self) -> bool:
        source = self.library.source(self.entry.key)
        return not (source and (source.extracted or source.abstract or source.notes))

    @property
    def is_untried(self) -> bool:
        held = self.library.holdings.get(self.entry.key)
        return not self.has_full_text and not (held and held.fetched and held.fetched.is_settled)


@dataclass(frozen=True, slots=True)
class Haul:
    key: str
    extent: str
    note: str


def cited_works(workspace: Workspace, paths: Iterable[Path], span: Span | None = None) -> list[CitedWork]:
    """The most cited first, and none that a query would give away from a local-only folder."""
    counts: Counter[tuple[Library, str]] = Counter()
    works: dict[tuple[Library, str], CitedWork] = {}
    for chapter in workspace.chapters(path for path in paths if workspace.web.may_tell_of([path])):
        for _, citation in chapter.citations(span) if chapter.cites else ():
            if entry := chapter.resolver.reference(citation.key) or chapter.resolver.unlisted(
                citation.key, chapter.path
            ):
                library = chapter.resolver.library
                counts[library, entry.key] += 1
                works.setdefault((library, entry.key), CitedWork(entry, library, chapter.path))
    ranked = (works[name] for name, _ in counts.most_common())
    return [work for work in ranked if workspace.web.may_tell_of(work.library.paths_of(work.entry.key))]


def fetch_question(works: Sequence[CitedWork]) -> str:
    lacking = sum(not work.has_full_text for work in works)
    if not lacking:
        return "Look up on the web whether a cited work has been retracted?"
    some = "One cited work has" if lacking == 1 else f"{lacking} cited works have"
    return f"{some} no full text to check your claims against. Fetch abstracts and open full texts from the web?"


async def fetch_sources(workspace: Workspace, works: Sequence[CitedWork], question: str | None) -> list[Haul]:
    """A work that has its full text is only looked up, in case it has been retracted."""
    from multilo_ls.library.lookup.fetching import fetch

    if not works:
        return []
    async with workspace.web.visit(question) as scholar:

        def get(work: CitedWork) -> Awaitable[object]:
            return fetch(scholar, workspace.workers.reader, work.entry, wants_text=not work.has_full_text)

        await several_at_once(workspace.emit, "Fetching sources", works, get)
    await workspace.read_texts([work.path for work in works], index=False)
    return [_haul(workspace.shelf(work.path).library, work.entry.key) for work in works]


def fetch_summary(hauls: Sequence[Haul]) -> str:
    if not hauls:
        return "There is no cited work to look up."
    counts = Counter(haul.extent for haul in hauls)
    parts = ", ".join(f"{counts[extent]} with {extent}" for extent in ("full text", "an abstract or notes", "no text"))
    return f"{counted(len(hauls), 'cited work')} looked up: {parts}."


def gaps(hauls: Sequence[Haul]) -> list[str]:
    return [f"{haul.key}: {haul.note}" for haul in hauls if haul.extent == "no text"]


def _haul(library: Library, key: str) -> Haul:
    source, held = library.source(key), library.holdings.get(key)
    return Haul(key, source.extent if source else "no text", held.fetched.note if held and held.fetched else "")
