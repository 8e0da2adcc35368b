"""Findings as a compiler prints them, then what was and was not checked."""

import shutil
import textwrap
from collections import Counter

from multilo_ls.claims.coverage import Coverage
from multilo_ls.cli.output import Style, say
from multilo_ls.cli.reports.evidence import evidence_by_finding
from multilo_ls.core.finding import Severity
from multilo_ls.core.plural import counted
from multilo_ls.workspace.report import Place, Report

_STYLES: dict[Severity, Style] = {Severity.ERROR: "red", Severity.WARNING: "yellow"}
_MOST_LISTED = 8


def write(report: Report) -> None:
    width = min(shutil.get_terminal_size().columns, 120)
    evidence = evidence_by_finding(report)
    for finding in report.findings:
        place = report.place(finding.path, finding.span)
        kind: tuple[str, Style] = finding.severity, _STYLES.get(finding.severity, "cyan")
        say(
            (f"{place.file}:{place.line}:{place.column}: ", "bold"),
            kind,
            f": {finding.message} ",
            (f"[{finding.code}]", "dim"),
        )
        if place.text.strip():
            _source_line(place, width, kind[1])
        for passage in evidence.get(finding, ()):
            text = f"{passage.origin}: “{passage.text}”"
            say((textwrap.fill(text, width, initial_indent="      = ", subsequent_indent=" " * 8), "dim"))
        say()
    _summary(report)


def _source_line(place: Place, width: int, style: Style) -> None:
    """A paragraph is often one long line, so show the part that leads up to the finding."""
    room, start = width - 10, place.column - 1
    end = min(place.end_column - 1 if place.end_line == place.line else len(place.text), start + room // 2)
    left = max(0, min(end + 10, len(place.text)) - room)
    shown = "…" * bool(left) + place.text[left + bool(left) : left + room] + "…" * (left + room < len(place.text))
    say((f"{place.line:>5} | ", "dim"), shown.replace("\t", " "))
    say(("      | ", "dim"), (" " * (start - left) + "^" * max(1, end - start), style))


def _summary(report: Report) -> None:
    counts = Counter(finding.severity for finding in report.findings)
    faults = " and ".join(counted(counts[severity], severity) for severity in _STYLES if counts[severity])
    where = f" in {counted(len(report.manuscripts), 'file')}" if report.manuscripts else ""
    say((f"{faults or 'No warnings'}{where}.", "bold"))
    if not report.citations:
        say("No citations were found.")
        return
    if not any(cited.verdict for cited in report.citations):
        say(f"{counted(len(report.citations), 'citation')}: the keys were checked, and no claim was.")
        return
    coverage = Coverage.of(report.citations)
    say(f"{coverage}.")
    if coverage.without_text:
        say(coverage.sources_without_text(_MOST_LISTED))
        say("`multilo-ls check --fetch` looks for them on the web.")
