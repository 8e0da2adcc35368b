"""SARIF 2.1.0, which code-review tools show beside the changed lines."""

import os
from pathlib import Path
from urllib.parse import quote

from multilo_ls import __version__
from multilo_ls.claims.verdict import Passage
from multilo_ls.cli.output import say_json
from multilo_ls.cli.reports.evidence import evidence_by_finding
from multilo_ls.core.finding import Finding, Severity
from multilo_ls.workspace.report import Report

_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning"}
_ROOT = "PROJECT"


def write(report: Report) -> None:
    evidence = evidence_by_finding(report)
    rules = [{"id": code} for code in sorted({finding.code for finding in report.findings})]
    run = {
        "tool": {"driver": {"name": "multilo-ls", "version": __version__, "rules": rules}},
        "originalUriBaseIds": {_ROOT: {"uri": report.files.root.as_uri().rstrip("/") + "/"}},
        "columnKind": "unicodeCodePoints",
        "results": [_result(report, finding, evidence.get(finding, [])) for finding in report.findings],
    }
    say_json({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]})


def _result(report: Report, finding: Finding, passages: list[Passage]) -> dict[str, object]:
    place = report.place(finding.path, finding.span)
    text = "\n".join([finding.message, *(f"{passage.origin}: “{passage.text}”" for passage in passages)])
    outside = Path(place.file).is_absolute()
    artifact = (
        {"uri": finding.path.as_uri()} if outside else {"uri": quote(os.fsencode(place.file)), "uriBaseId": _ROOT}
    )
    region = {
        "startLine": place.line,
        "startColumn": place.column,
        "endLine": place.end_line,
        "endColumn": place.end_column,
    }
    return {
        "ruleId": finding.code,
        "level": _LEVELS.get(finding.severity, "note"),
        # In a SARIF message, square brackets make a link and braces a placeholder.
        "message": {"text": text.translate({ord("["): "\\[", ord("]"): "\\]", ord("{"): "{{", ord("}"): "}}"})},
        "locations": [{"physicalLocation": {"artifactLocation": artifact, "region": region}}],
    }
