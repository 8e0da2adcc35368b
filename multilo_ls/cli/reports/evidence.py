from collections.abc import Mapping

from multilo_ls.claims.cited import Cited
from multilo_ls.claims.findings import verdict_findings
from multilo_ls.claims.verdict import Passage
from multilo_ls.core.finding import Finding
from multilo_ls.workspace.report import Report


def evidence_by_finding(report: Report) -> Mapping[Finding, list[Passage]]:
    return {finding: _passages(cited) for cited in report.citations for finding in verdict_findings(cited)}


def _passages(cited: Cited) -> list[Passage]:
    verdict = cited.verdict
    return [*verdict.evidence[:1], *filter(None, [verdict.stronger])] if verdict else []
