from lsprotocol import types

from multilo_ls.core.finding import Finding, Severity
from multilo_ls.core.suggestion import Suggestion
from multilo_ls.server.positions import Positions

SOURCE = "multilo"
_SEVERITIES = {
    Severity.ERROR: types.DiagnosticSeverity.Error,
    Severity.WARNING: types.DiagnosticSeverity.Warning,
    Severity.INFO: types.DiagnosticSeverity.Information,
    Severity.HINT: types.DiagnosticSeverity.Hint,
}


def of_finding(finding: Finding, positions: Positions) -> types.Diagnostic:
    severity = _SEVERITIES[finding.severity]
    return types.Diagnostic(positions.range(finding.span), finding.message, severity, str(finding.code), source=SOURCE)


def of_suggestion(suggestion: Suggestion, positions: Positions) -> types.Diagnostic:
    if suggestion.revision.edits:
        new = " ".join(suggestion.new.split())
        code, lines = "suggestion", [f"Suggested: “{new}”" if new else "Suggested: delete this.", suggestion.reason]
    else:
        code, lines = "comment", [suggestion.reason]
    message = "\n".join([*lines, *suggestion.losses])
    return types.Diagnostic(positions.range(suggestion.span), message, _SEVERITIES[Severity.INFO], code, source=SOURCE)
