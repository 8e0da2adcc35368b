"""Brings paragraphs to the judge, and its verdicts back."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from multilo_ls.claims.cited import Cited
from multilo_ls.claims.claim import Claim
from multilo_ls.claims.opinions import opinion_on
from multilo_ls.claims.verdict import Passage, Reason, Verdict
from multilo_ls.core.events import Emit, Progress
from multilo_ls.core.span import Span
from multilo_ls.library.source import CacheLost
from multilo_ls.workspace.citations.chapter import Chapter
from multilo_ls.workspace.citations.paragraph import Judged, Paragraph
from multilo_ls.workspace.citations.resolver import Resolver
from multilo_ls.workspace.verdicts import judge_jobs
from multilo_ls.workspace.workspace import Workspace

CHECKING = "Checking claims"


async def judge_paragraph(workspace: Workspace, chapter: Chapter, paragraph: Paragraph) -> None:
    keys = {citation.key for citation in paragraph.citations}
    sources = {key: source for key in keys if (source := paragraph.resolver.source(key))}
    arguments = paragraph.claims, sources, workspace.shelf(chapter.path).searcher
    try:
        verdicts = await workspace.workers.judge.run(judge_jobs.check, *arguments)
    except CacheLost:
        await workspace.read_texts([chapter.path])
        verdicts = await workspace.workers.judge.run(judge_jobs.check, *arguments)
    judged = [verdict for of_claim in verdicts for verdict in of_claim]
    paragraph.settle(
        [
            [_final(workspace, paragraph.resolver, claim, verdict, judged) for verdict in of_claim]
            for claim, of_claim in zip(paragraph.claims, verdicts, strict=True)
        ]
    )


async def judge_all(
    workspace: Workspace, paths: Iterable[Path], spans: Sequence[Span] | None = None, emit: Emit = lambda _event: None
) -> list[Cited]:
    """The citations of these files with their verdicts: all, or those of the paragraphs that `spans` touch."""
    paths = list(paths)
    await workspace.read_texts(paths)
    placed = {
        (chapter, start): paragraph
        for chapter in workspace.chapters(paths)
        for span in ([None] if spans is None else spans)
        for start, paragraph in chapter.placed(span)
    }
    waiting = {paragraph: chapter for (chapter, _), paragraph in placed.items() if not paragraph.is_judged}
    total, done = sum(len(paragraph.citations) for paragraph in waiting), 0
    for paragraph, chapter in waiting.items():
        await judge_paragraph(workspace, chapter, paragraph)
        emit(Progress(CHECKING, done := done + len(paragraph.citations), total))
    return [cited for (chapter, start), paragraph in placed.items() for cited in paragraph.cited(chapter.path, start)]


async def supporters(workspace: Workspace, path: Path, sentence: str, limit: int = 5) -> list[Passage]:
    if not workspace.shelf(path).searcher:
        await workspace.read_texts([path])
    return await workspace.workers.judge.run(judge_jobs.supporters, sentence, workspace.shelf(path).searcher, limit)


def _final(workspace: Workspace, resolver: Resolver, claim: Claim, verdict: Verdict, judged: list[Verdict]) -> Judged:
    if not (source := resolver.source(verdict.key)):
        is_typo = verdict.stronger and verdict.stronger.key in resolver.guesses(verdict.key)  # It has its own finding.
        return replace(verdict, stronger=None) if is_typo else verdict, False
    if opinion := opinion_on(claim.text, source.fingerprint):
        verdict = opinion.over(
            verdict, [one for one in judged if one.key in claim.group and one.reason is not Reason.NO_CLAIM]
        )
    return verdict, workspace.decisions.holds(verdict.key, claim.text, source.fingerprint)


def needs_judge(chapter: Chapter) -> bool:
    """Whether any source that it cites has a text to judge against."""
    sources = (chapter.resolver.source(citation.key) for _, citation in chapter.citations())
    return any(source and (source.abstract or source.notes or source.extracted) for source in sources)
