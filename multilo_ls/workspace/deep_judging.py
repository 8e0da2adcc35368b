"""Claim Check with the writer's model, on command."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from multilo_ls.claims import deep, opinions
from multilo_ls.claims.cited import Cited
from multilo_ls.claims.verdict import Label, Reason
from multilo_ls.core.editor import Question
from multilo_ls.core.events import Emit, Progress
from multilo_ls.core.problem import Problem
from multilo_ls.library.source import Source
from multilo_ls.models.exchange import Request
from multilo_ls.models.gate import Gate
from multilo_ls.workspace import judge_jobs
from multilo_ls.workspace.workspace import Workspace

GO_AHEAD, CANCEL = "Go ahead", "Cancel"
_LARGE_JOB = 10
_ANSWER_TOKENS = 150
_AT_ONCE = 4


@dataclass(frozen=True, slots=True)
class _Case:
    claim: str
    source: Source
    request: Request


async def judge_deeply(workspace: Workspace, citations: Sequence[Cited], gate: Gate, emit: Emit) -> str:
    """Keep the model's opinion on each citation, the undecided ones first, and say what came of it."""
    cases, withheld = await _cases(workspace, citations, gate)
    if len(cases) >= _LARGE_JOB:
        await _confirm(workspace, cases, gate)
    settled = done = 0
    waiting = iter(cases)

    async def work() -> None:
        nonlocal settled, done
        for case in waiting:
            was_settled = await _ask(workspace, case, gate)
            settled, done = settled + was_settled, done + 1
            emit(Progress("Judging with your model", done, len(cases)))

    try:
        async with asyncio.TaskGroup() as group:
            for _ in range(1 if gate.model.local else _AT_ONCE):
                group.create_task(work())
    except* Problem as problems:
        raise problems.exceptions[0] from None
    finally:
        workspace.judge_again()
        if done < len(cases):
            emit(Progress("Judging with your model", len(cases), len(cases)))
    summary = f"{gate.model.name} settled {settled} of {len(cases)} citations that it had not yet judged."
    if settled < len(cases):
        summary += " For the rest it was unsure, or its quotation was not in the source."
    return summary + (f" {withheld} were left out, as their text is local-only." if withheld else "")


async def _cases(workspace: Workspace, citations: Sequence[Cited], gate: Gate) -> tuple[list[_Case], int]:
    cases: dict[tuple[str, str], _Case] = {}
    withheld = 0
    for cited in sorted(citations, key=_urgency):
        verdict, claim, chapter = cited.verdict, cited.claim, workspace.chapter(cited.path)
        source = chapter and chapter.resolver.source(cited.key)
        if not (chapter and source and verdict) or verdict.reason in (Reason.NO_TEXT, Reason.NO_CLAIM) or cited.checked:
            continue
        local_only = any(
            map(workspace.project.is_local_only, (cited.path, *chapter.resolver.library.paths_of(source.key)))
        )
        if local_only and not gate.model.local:
            withheld += 1
        elif not opinions.opinion_on(claim.text, source.fingerprint):
            passages = await workspace.workers.judge.run(judge_jobs.passages_for, claim.text, source, deep.PASSAGES)
            request = deep.question(claim, source.title, passages, verdict.read, local_only)
            cases[claim.text, source.fingerprint] = _Case(claim.text, source, request)
    return list(cases.values()), withheld


def _urgency(cited: Cited) -> int:
    label = cited.verdict.label if cited.verdict else Label.UNVERIFIED
    return 0 if label is Label.UNVERIFIED else 1 if label.is_warning else 2


async def _confirm(workspace: Workspace, cases: Sequence[_Case], gate: Gate) -> None:
    read, written = sum(case.request.tokens for case in cases), len(cases) * _ANSWER_TOKENS
    cost = gate.model.cost(read, written)
    price = "at an unknown price" if cost is None else f"for about ${cost:.2f}"
    text = f"Judging {len(cases)} citations with {gate.model.name} takes about {read + written:,} tokens, {price}."
    if await workspace.editor.ask(Question(text, (GO_AHEAD, CANCEL), routine=GO_AHEAD)) != GO_AHEAD:
        raise Problem(f"{text} The writer did not confirm that, so nothing was sent.")


async def _ask(workspace: Workspace, case: _Case, gate: Gate) -> bool:
    if not (answer := deep.answer_in((await gate.reply(case.request)).text)):
        return False
    if passage := await workspace.workers.judge.run(judge_jobs.find_quotation, answer.quotation, case.source):
        explanation = " ".join(answer.explanation.split())
        opinion = opinions.Opinion(Label(answer.verdict), explanation, passage, gate.model.name)
        opinions.keep(case.claim, case.source.fingerprint, opinion)
    return passage is not None
