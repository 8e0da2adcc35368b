"""Which keys to offer at the cursor."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from multilo_ls.claims.claim import sentence_at
from multilo_ls.core.problem import Problem
from multilo_ls.core.reference import Reference
from multilo_ls.core.span import Span
from multilo_ls.library.lookahead import Lookahead
from multilo_ls.manuscript.block import AtomKind
from multilo_ls.workspace.citations.chapter import Chapter
from multilo_ls.workspace.verdicts.judging import supporters
from multilo_ls.workspace.workspace import Workspace

MOST_OFFERED = 50
_LOOK_BACK = 600
_SHORTEST_CLAIM = 5
_NOT_PROSE = (AtomKind.CODE, AtomKind.COMMENT, AtomKind.MATH)


@dataclass(frozen=True, slots=True)
class Offer:
    typed: Span
    references: list[Reference]
    supporting: list[str]


class KeyCompletion:
    """Sources that support the sentence come first. The judge is too slow to wait for, so until it has
    answered, those that share the sentence's words stand in."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._sentence = ""
        self._related: list[str] = []
        self._judged: asyncio.Task[list[str]] | None = None

    def at(self, chapter: Chapter, offset: int) -> Offer | None:
        manuscript, library = chapter.manuscript, chapter.resolver.library
        index = manuscript.index_at(offset)
        block, at = manuscript.blocks[index], offset - manuscript.starts[index]
        typed = manuscript.format.key_being_typed(block.text[max(0, at - _LOOK_BACK) : at], manuscript.macros)
        if typed is None or any(
            atom.kind in _NOT_PROSE and atom.span.start < at - len(typed) <= atom.span.end for atom in block.atoms
        ):
            return None
        found = sentence_at(block, max(0, at - len(typed) - 1))
        self._consider(chapter, found[1].strip(" [@;") if found else "")
        supporting = self._judged.result() if self._judged and self._judged.done() else []
        apt = list(filter(None, map(library.get, [*supporting, *self._related])))
        fitting = Lookahead(apt).matching(typed, len(apt))
        offered = [*(one for one in apt if one in fitting), *library.matching(typed, MOST_OFFERED)]
        references = list({one.key: one for one in offered}.values())[:MOST_OFFERED]
        return Offer(Span(offset - len(typed), offset), references, supporting)

    def _consider(self, chapter: Chapter, sentence: str) -> None:
        searcher = self._workspace.shelf(chapter.path).searcher
        if sentence == self._sentence or not searcher:
            return
        if self._judged:
            self._judged.cancel()
        self._sentence, self._related, self._judged = sentence, [], None
        if len(sentence.split()) >= _SHORTEST_CLAIM:
            with suppress(Problem):
                self._related = [hit.source.key for hit in searcher.search(sentence, 5)]
            self._judged = asyncio.create_task(self._judge(chapter, sentence))

    async def _judge(self, chapter: Chapter, sentence: str) -> list[str]:
        with suppress(Problem):
            return [passage.key for passage in await supporters(self._workspace, chapter.path, sentence, 3)]
        return []
