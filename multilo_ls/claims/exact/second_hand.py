"""A passage that has the claim only on someone else's authority."""

import re

from multilo_ls.claims.claim import Statement
from multilo_ls.claims.evidence import Evidence
from multilo_ls.claims.patterns import joined
from multilo_ls.claims.terms import coverage
from multilo_ls.claims.verdict import Mismatch, MismatchKind

_AUTHORS = r"[A-Z][^\W\d]+(?: et al\.?| (?:and|&) [A-Z][^\W\d]+)"
_YEAR = r"(?:19|20)\d\d[a-z]?"
_CITATION = re.compile(
    joined(rf"""
    (?<![=∈] )\[[1-9]\d?\d?(?:\s?[,–-]\s?[1-9]\d?\d?)*\]  # [3, 7]
    |\((?:see |e\.g\.,? )?(?:{_AUTHORS},?|[A-Z][^\W\d]+,) {_YEAR}(?:[;,][^()]*)?\)  # (Lee, 2020)
    |\b{_AUTHORS}? \({_YEAR}\)  # Lee (2020)
    |(?<=[a-z][a-z][a-z]\.)\d\d?\d?(?:[,–]\d\d?\d?)*$  # Once raised, after the full stop.
    """)
)
_FIRST_HAND = re.compile(r"\b(?:we|our|here|this (?:study|paper|work))\b", re.IGNORECASE)
_ABOUT_AS_CLOSE = 0.8
_ITS_OWN_SUBJECT = 0.6


def second_hand(statement: Statement, evidence: Evidence) -> Mismatch | None:
    overlap = {passage.text: coverage(statement.text, passage.text) for passage in evidence.passages}
    closest = [text for text, share in overlap.items() if share >= _ABOUT_AS_CLOSE * max(overlap.values())]
    cited = [match[0] for text in closest if not _FIRST_HAND.search(text) and (match := _CITATION.search(text))]
    is_its_subject = coverage(statement.text, evidence.reading.title) >= _ITS_OWN_SUBJECT
    if is_its_subject or len(cited) < len(closest):
        return None
    message = f"{evidence.reading.key} cites another work for this: {cited[0]}. Consider citing the original."
    return Mismatch(MismatchKind.SECOND_HAND, statement.span, message)
