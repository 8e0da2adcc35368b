import re

import sentencex

from multilo_ls.core.span import Span

_SURROGATE = re.compile("[\ud800-\udfff]")
_PARAGRAPH_END = re.compile(r"\n[^\S\n]*\n|\u2029")
_LEADS_ON = re.compile(
    r"(?:\b(?:e\.\s?g|i\.\s?e|cf|vs|viz|approx|ca|incl|resp)|\b(?-i:Dr|Prof|Mrs?|Ms|St|Mt))\.$", re.IGNORECASE
)
_NUMBERED = re.compile(
    r"\b(?:figs?|tabs?|eqs?|eqns?|refs?|secs?|sect|chaps?|ch|vols?|nos?|pp?|suppl?|app|art|para|al)\.$", re.IGNORECASE
)
_NUMBER = re.compile(r"[(\[]|[A-Z]?\d|[IVX]+\b|\ufffc")
_SHORT_FORM = re.compile(r"(?:\b(?:al|etc|spp?|var|ed|eds|[A-Z])|\.[a-zA-Z])\.$|[?!][\"”’)]*$")
_LOWER_CASE_WORD = re.compile(r"[a-z]+\b")
_INITIAL = re.compile(r"(?:\b(?:by|and|of|from|to)|\b[A-Z]\.|^) ?[A-Z]\.$")


def sentences(text: str) -> list[Span]:
    """The sentences of a text, without the space around them. A line may wrap inside one; a blank line ends it."""
    text = _SURROGATE.sub("\ufffd", text)
    found: list[Span] = []
    start = 0
    for end in [*(match.end() for match in _PARAGRAPH_END.finditer(text)), len(text)]:
        found += [span.shifted(start) for span in _in_paragraph(re.sub(r"\s", " ", text[start:end]))]
        start = end
    return found


def _in_paragraph(text: str) -> list[Span]:
    found: list[Span] = []
    for boundary in sentencex.get_sentence_boundaries("en", text):
        piece = text[boundary["start_index"] : boundary["end_index"]]
        if not (words := piece.strip()):
            continue
        start = boundary["start_index"] + len(piece) - len(piece.lstrip())
        end = start + len(words)
        if found and _runs_on(text[max(found[-1].start, found[-1].end - 12) : found[-1].end], words):
            start = found.pop().start
        found.append(Span(start, end))
    return found


def _runs_on(before: str, after: str) -> bool:
    return bool(
        _LEADS_ON.search(before)
        or _INITIAL.search(before)
        or (_NUMBERED.search(before) and _NUMBER.match(after))
        or (_SHORT_FORM.search(before) and _LOWER_CASE_WORD.match(after))
        or after[0] in ",;:"
    )
