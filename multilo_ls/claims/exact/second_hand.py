"""A passage that has the claim only on someone else's authority."""

import re

from multilo_ls.claims.claim import Statement
from multilo_ls.claims.evidence import Evidence
from multilo_ls.claims.terms import coverage
from multilo_ls.claims.verdict import Mismatch, MismatchKind

_CITATION = re.compile(
    r"(?<![\w=] [=∈] )\[[1-9]\d{0,2}(?:\s?[,–-]\s?[1-9]\d{0,2})*\]"
    r"|\((?:see |e\.g\.,? )?[A-Z][^\W\d]+(?: et al\.?| (?:and|&) [A-Z][^\W\d]+|,),? (?:19|"
    r"20)\d\d[a-z]?(?:[;,][^()]*)?\)"
    r"|\b[A-Z][^\W\d]+(?: et al\.?| (?:and|&) [A-Z][^\W\d]+)? \((?:19|20)\d\d[a-z]?\)"
    r"|(?<=[a-z]{3}\.)\d{1,3}(?:[,–]\d{1,3})*$"
)
_FIRST_HAND = re.compile(r"\b(?:we|our|here|this (?:study|paper|work))\b", re.IGNORECASE)
_ABOUT_AS_CLOSE = 0.8


def second_hand(statement: Statement, evidence: Evidence) -> Mismatch | None:
    overlap = {passage.text: coverage(statement.text, passage.text) for passage in evidence.passages}
    closest = [text for text, share in overlap.items() if share >= _ABOUT_AS_CLOSE * max(overlap.values())]
    cited = [match[0] for text in closest if not _FIRST_HAND.search(text) and (match := _CITATION.search(text))]
    if len(cited) < len(closest):
        return None
    message = f"{evidence.reading.key} cites another work for this: {cited[0]}. Consider citing the original."
    return Mismatch(MismatchKind.SECOND_HAND, statement.span, message)
