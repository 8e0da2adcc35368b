"""Claim Check with the writer's model, on command."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from multilo_ls.claims import deep, opinions
from multilo_ls.claims.cited import Cited
from multilo_ls.claims.verdict import Label
from multilo_ls.core.events import Emit
from multilo_ls.library.source import Source
from multilo_ls.models.exchange import Request
from multilo_ls.models.gate import Gate
from multilo_ls.workspace.runs.batch import confirm_if_large, work_through
from multilo_ls.workspace.verdicts import judge_jobs
from multilo_ls.workspace.workspace import Workspace


@dataclass(frozen=True, slots=True)
class _Case:
    claim: str
    source: Source
    request: Request


async def judge_deeply(workspace: Workspace, citations: Sequence[Cited], gate: Gate, emit: Emit) -> str:
    """Keep the model's opinion on each citation, the undecided ones first, and say what came of it."""
    cases, withheld = await _cases(workspace, citations, gate)
    requests = [case.request for case in cases]
    await confirm_if_large(workspace.editor, f"Judging {len(cases)} citations", requests, gate.model)
    try:
        ask = partial(_ask, workspace, gate=gate)
        settled = sum(await work_through("Judging with your model", cases, ask, gate.model, emit))
    finally:
        workspace.judge_again()
    summary = f"{gate.model.name} settled {settled} of the {len(cases)} citations that were put to it."
    if not cases:
        summary = "No citation with a source's text was waiting for a second opinion."
    if settled < len(cases):
        summary += " For the rest it was unsure, or its quotation was not in the source."
    return summary + (f" {withheld} were left out, as their text is local-only." if withheld else "")


async def _cases(workspace: Workspace, citations: Sequence[Cited], gate: Gate) -> tuple[list[_Case], int]:
    cases: dict[tuple[str, str], _Case] = {}
    withheld = 0
    for cited in sorted(citations, key=_urgency):
        verdict, claim, chapter = cited.verdict, cited.claim, workspace.chapter(cited.path)
        source = chapter and chapter.resolver.source(cited.key)
        if not (chapter and source and verdict) or cited.checked or not opinions.is_open(verdict):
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


async def _ask(workspace: Workspace, case: _Case, gate: Gate) -> bool:
    if not (answer := deep.answer_in((await gate.reply(case.request)).text)):
        return False
    if passage := await workspace.workers.judge.run(judge_jobs.find_quotation, answer.quotation, case.source):
        explanation = " ".join(answer.explanation.split())
        opinion = opinions.Opinion(Label(answer.verdict), explanation, passage, gate.model.name)
        opinions.keep(case.claim, case.source.fingerprint, opinion)
    return passage is not None
