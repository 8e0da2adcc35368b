from typing import Annotated

from multilo_ls.agents import excerpts
from multilo_ls.agents.access import Access
from multilo_ls.agents.sources import Sources
from multilo_ls.agents.tool import about, tool
from multilo_ls.claims.coverage import Coverage
from multilo_ls.claims.verdict import Reason
from multilo_ls.core.span import Span
from multilo_ls.models.gate import Gate


@tool("Checking the claims in {path} {section}")
async def check_claims(
    access: Access,
    sources: Sources,
    gate: Gate,
    path: Annotated[str, about("")],
    section: Annotated[str, about("A heading, to check only that section")] = "",
    deep: Annotated[bool, about("Have a language model read each source too; costs tokens")] = False,
) -> str:
    """Compare each cited sentence with its source. Your own edits get this check anyway when you finish."""
    file, research = access.path(path), sources.research
    spans = None
    if section:
        whole = excerpts.section_named(file, access.project.files.read(file), section)
        spans = [Span(whole.start, whole.end - 1)]
    citations, lines = await research.check(file, spans), []
    if deep:
        lines.append(await research.judge_deeply(citations, gate))
        citations = await research.check(file, spans)
    in_doubt = [cited for cited in citations if cited.is_flagged or (cited.verdict and cited.verdict.mismatches)]
    if len(citations) <= sources.passages * 2:
        undecided = (Reason.UNDECIDED, Reason.ABSTRACT_ONLY)
        in_doubt += (
            one for one in citations if one.verdict and one.verdict.reason in undecided and one not in in_doubt
        )
    return "\n".join([f"{Coverage.of(citations)}.", *lines, *await sources.describe(in_doubt)])
