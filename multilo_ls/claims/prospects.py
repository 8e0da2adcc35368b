"""How well each of several works would serve as a source for a claim or a topic. It runs in the judging worker."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from multilo_ls.claims.assessment import assess
from multilo_ls.claims.claim import Statement
from multilo_ls.claims.cutting.openers import content
from multilo_ls.claims.reading import reading_of
from multilo_ls.claims.terms import coverage, terms
from multilo_ls.claims.verdict import Label
from multilo_ls.core.span import Span
from multilo_ls.library.source import Source

_MOST_KEYWORDS = 8
_WORDS_IN_A_CLAIM = 5
_ON_TOPIC = 0.4


@dataclass(frozen=True, slots=True)
class Prospect:
    index: int
    """Of the source among those given."""
    closeness: float
    passage: str = ""
    label: Label = Label.UNVERIFIED


def keywords(query: str) -> list[str]:
    """The longest first, as those tend to tell the most. No number is among them: it may be an unpublished result."""
    found = {terms(word): word for word in re.findall(r"[^\W\d_][^\W_]+", query.lower()) if terms(word)}
    acronyms = {word.lower() for word in re.findall(r"\b\w+[A-Z]\w*", query)}
    return sorted(found.values(), key=lambda word: (word not in acronyms, -len(word)))[:_MOST_KEYWORDS]


def closest_entries(query: str, entries: Sequence[str], limit: int) -> list[int]:
    """Which lines of reference lists share enough of the query's words."""
    shares = [coverage(query, entry) for entry in entries]
    close = (index for index, share in enumerate(shares) if share >= _ON_TOPIC)
    return sorted(close, key=lambda index: -shares[index])[:limit]


def prospects(query: str, sources: Sequence[Source], limit: int) -> list[Prospect]:
    """Up to `limit`, the closest first. Only those go to the judge, and only for a query that can be a claim."""
    text = content(query)
    found = []
    for index, source in enumerate(sources):
        passages = reading.ranked(text, 2) if (reading := reading_of(source)) else []
        closeness = coverage(text, " ".join([source.title, *(passage.text for passage in passages)]))
        if closeness >= _ON_TOPIC:
            found.append(Prospect(index, closeness, passages[0].text if passages else ""))
    found = sorted(found, key=lambda one: (not one.passage, -one.closeness))[:limit]
    if len(query.split()) >= _WORDS_IN_A_CLAIM:
        found = [_judged(text, one, sources[one.index]) for one in found]
    return [one for one in found if one.label is not Label.UNRELATED]


def _judged(claim: str, prospect: Prospect, source: Source) -> Prospect:
    if not (prospect.passage and (reading := reading_of(source))):
        return prospect
    judged = assess(Statement(claim, Span(0, len(claim)), claim), reading)
    return Prospect(prospect.index, prospect.closeness, judged.evidence.passages[0].text, judged.label)
