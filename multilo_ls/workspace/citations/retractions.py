from collections.abc import Iterator
from pathlib import Path

from multilo_ls.claims.claim import sentence_at
from multilo_ls.core.finding import Finding, Severity
from multilo_ls.manuscript.citation import Citation
from multilo_ls.workspace.citations.paragraph import Paragraph


def retraction_findings(path: Path, paragraph: Paragraph, citation: Citation) -> Iterator[Finding]:
    """A sentence that speaks of the retraction cites the work knowingly."""
    key, resolver = citation.key, paragraph.resolver
    if not ((reference := resolver.reference(key)) and (retraction := resolver.library.retraction(reference.key))):
        return
    _, sentence = sentence_at(paragraph.block, citation.span.start) or (None, "")
    if not any(word in sentence.lower() for word in ("retract", "was withdrawn", "expression of concern")):
        code, severity = ("retracted", Severity.WARNING) if retraction.is_final else ("concern", Severity.INFO)
        message = f'"{key}" {retraction}. Cite another source, or say so in this sentence.'
        yield Finding(path, citation.span, severity, code, message, key)
