"""What to find sources for, and whether the web may be asked about it."""

from collections.abc import Iterable, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path

from multilo_ls.core.span import Span
from multilo_ls.library.lookup.candidate import Candidate
from multilo_ls.workspace.citations.chapter import Chapter
from multilo_ls.workspace.sources.finder import Finder
from multilo_ls.workspace.sources.web import Refused
from multilo_ls.workspace.verdicts.judging import judge_all
from multilo_ls.workspace.workspace import Workspace

_QUESTION = "Search the web too? Up to eight words of each query are sent, and lines of papers' reference lists."
_LOCAL = "The web was not searched for what may come from a local-only folder."


@dataclass(frozen=True, slots=True)
class Search:
    query: str
    path: Path | None
    """The file in hand, which picks the library."""
    place: tuple[Chapter, Span] | None = None
    """Where a source would be cited."""
    is_private: bool = False

    @property
    def cited_already(self) -> set[str]:
        return (
            {key for cited in self.place[0].cited(self.place[1]) for key in cited.claim.group} if self.place else set()
        )


@dataclass(frozen=True, slots=True)
class Found:
    candidates: list[list[Candidate]]
    """For each search."""
    used_web: bool
    note: str
    """What was not searched, and why."""


async def flagged_claims(workspace: Workspace, paths: Iterable[Path]) -> list[Search]:
    flagged = {(one.path, one.claim.text): one for one in await judge_all(workspace, paths) if one.is_flagged}
    return [
        Search(cited.claim.text, cited.path, (chapter, cited.span))
        for cited in flagged.values()
        for chapter in workspace.chapters([cited.path])
    ]


async def find_for(
    workspace: Workspace, searches: Sequence[Search], limit: int = 5, *, consented: bool = False, run_id: str = ""
) -> Found:
    web, scholar = workspace.web, None
    is_open = [not one.is_private and web.may_tell_of(filter(None, [one.path])) for one in searches]
    notes = [] if all(is_open) else [_LOCAL]
    async with AsyncExitStack() as stack:
        try:
            if any(is_open):
                scholar = await stack.enter_async_context(web.visit(None if consented else _QUESTION, run_id))
        except Refused as refusal:
            notes.append(str(refusal))
        candidates = [
            await Finder(workspace, search.path, scholar if may_ask else None, limit).find(
                search.query, search.cited_already
            )
            for search, may_ask in zip(searches, is_open, strict=True)
        ]
    notes += [f"The results lack those of {', '.join(scholar.troubles)}."] if scholar and scholar.troubles else []
    return Found(candidates, scholar is not None, " ".join(notes))
