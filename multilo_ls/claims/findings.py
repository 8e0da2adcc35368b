from collections.abc import Iterator

from multilo_ls.claims.cited import Cited
from multilo_ls.claims.verdict import MismatchKind
from multilo_ls.core.finding import Finding, Severity

_MISMATCHES = {
    MismatchKind.QUOTATION: ("misquoted", Severity.WARNING),
    MismatchKind.PAGE: ("wrong-page", Severity.WARNING),
    MismatchKind.SECOND_HAND: ("second-hand", Severity.HINT),
}


def verdict_findings(cited: Cited) -> Iterator[Finding]:
    if not (verdict := cited.verdict) or cited.checked:
        return
    path, key, better = cited.path, cited.key, verdict.stronger
    if verdict.label.is_warning:
        message = verdict.explanation + (f" {better.key} supports the claim." if better else "")
        yield Finding(path, cited.span, Severity.WARNING, verdict.label, message, key)
    elif better:
        message = f"{better.key} supports this claim more clearly than {key} does."
        yield Finding(path, cited.span, Severity.HINT, "stronger-source", message, key)
    for mismatch in verdict.mismatches:
        if mismatch.kind in _MISMATCHES:  # A wrong number is already the verdict.
            code, severity = _MISMATCHES[mismatch.kind]
            yield Finding(path, mismatch.span.shifted(cited.start), severity, code, mismatch.message, key)
