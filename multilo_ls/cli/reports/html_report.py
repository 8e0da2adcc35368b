"""One page to send to a co-author, with each claim beside its passage. It loads nothing and runs no script."""

import sys
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from multilo_ls.claims.cited import Cited
from multilo_ls.claims.coverage import Coverage
from multilo_ls.claims.findings import verdict_findings
from multilo_ls.claims.verdict import Label
from multilo_ls.cli.reports.evidence import evidence_by_finding
from multilo_ls.workspace.report import Report


def write(report: Report) -> None:
    groups: dict[str, list[Cited]] = {
        name: [] for name in ("Flagged", "Not checked", "Checked by the author", "Supported")
    }
    for cited in report.citations:
        groups[_group(cited)].append(cited)
    of_claims = evidence_by_finding(report)
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    page = environment.from_string(files(__package__).joinpath("report.html").read_text(encoding="utf-8")).render(
        project=report.files.root.name,
        coverage=Coverage.of(report.citations),
        groups=groups,
        others=[finding for finding in report.findings if finding not in of_claims],
        place=report.place,
    )
    sys.stdout.buffer.write(page.encode(errors="replace"))


def _group(cited: Cited) -> str:
    verdict = cited.verdict
    if cited.checked:
        return "Checked by the author"
    if any(finding.severity == "warning" for finding in verdict_findings(cited)):
        return "Flagged"
    return "Supported" if verdict and verdict.label is Label.SUPPORTED else "Not checked"
