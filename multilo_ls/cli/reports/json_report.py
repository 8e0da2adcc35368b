from multilo_ls.claims.cited import Cited
from multilo_ls.cli.output import say_json
from multilo_ls.core.finding import Finding
from multilo_ls.workspace.report import Place, Report


def write(report: Report) -> None:
    say_json(
        {
            "citations": [_citation(cited, report.place(cited.path, cited.span)) for cited in report.citations],
            "findings": [_finding(finding, report.place(finding.path, finding.span)) for finding in report.findings],
        }
    )


def _citation(cited: Cited, place: Place) -> dict[str, object]:
    verdict = cited.verdict
    evidence = verdict.evidence if verdict else ()
    return _where(place) | {
        "key": cited.key,
        "claim": cited.claim.text,
        "verdict": verdict and verdict.label,
        "reason": verdict and verdict.reason,
        "evidence": [{"key": passage.key, "page": passage.page, "text": passage.text} for passage in evidence],
        "stronger": verdict and verdict.stronger and verdict.stronger.key,
    }


def _finding(finding: Finding, place: Place) -> dict[str, object]:
    about = {"severity": finding.severity, "code": finding.code, "key": finding.key, "message": finding.message}
    return _where(place) | about


def _where(place: Place) -> dict[str, object]:
    return {"file": place.file, "line": place.line, "column": place.column}
