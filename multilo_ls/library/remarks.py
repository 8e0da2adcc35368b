"""Findings about attachments."""

from collections.abc import Sequence
from pathlib import Path

from multilo_ls.core.finding import Finding, Severity
from multilo_ls.core.reference import Reference
from multilo_ls.core.span import Span


def untrusted(path: Path, references: Sequence[Reference]) -> list[Finding]:
    message = f"{path.name} was not read: it is outside the project, or private. Trust the project, or copy it in."
    return _placed(path, references, "attachment-untrusted", message)


def unreadable(path: Path, references: Sequence[Reference], message: str) -> list[Finding]:
    return _placed(path, references, "unreadable-source", message)


def _placed(path: Path, references: Sequence[Reference], code: str, message: str) -> list[Finding]:
    """At the entry where there is one, since an editor can't show a diagnostic inside a PDF."""
    at_entries = [
        Finding(one.path, one.span, Severity.INFO, code, f'"{one.key}": {message}', one.key) for one in references
    ]
    return at_entries or [Finding(path, Span(0, 0), Severity.INFO, code, message)]
