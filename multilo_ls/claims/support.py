"""Finds the sources in the library that back a statement."""

from collections.abc import Collection, Iterator

from multilo_ls.claims.assessment import Assessment, assess
from multilo_ls.claims.claim import Statement
from multilo_ls.claims.cutting.openers import content
from multilo_ls.claims.reading import reading_of
from multilo_ls.claims.terms import coverage, terms
from multilo_ls.claims.verdict import Label, Passage
from multilo_ls.core.span import Span
from multilo_ls.library.index import Searcher
from multilo_ls.library.source import Source
from multilo_ls.models import ondevice

_HITS = 24
# Each candidate costs as much as the citation itself, so it first has to share this much of the claim's wording.
_WORTH_READING, _WORTH_A_SWAP, _WORTH_A_HINT = 0.3, 0.4, 0.7
_TRIES_FOR_A_WARNING = 2
_CLOSER_BY, _LIKELIER_BY = 0.25, 0.25


def supporters(sentence: str, searcher: Searcher, limit: int) -> list[Passage]:
    """For each source that supports a sentence, its passage; the best first. Empty without the judge."""
    text = content(sentence)
    found = _supporting(Statement(text, Span(0, len(text)), text), searcher, (), _WORTH_READING, limit + 3)
    return [backer.evidence.passages[0] for backer in sorted(found, key=lambda backer: -backer.support)[:limit]]


def stronger(
    statement: Statement, cited: Assessment | None, others: Collection[str], searcher: Searcher
) -> Passage | None:
    """A passage that backs the statement clearly better than `cited` does, from a source that is not among `others`."""
    if cited and cited.label.is_warning:
        overlap, tries, support = _WORTH_A_SWAP, _TRIES_FOR_A_WARNING, 0.0
    elif cited:
        overlap = max(_WORTH_A_HINT, coverage(statement.text, cited.evidence.text) + _CLOSER_BY)
        tries, support = 1, cited.support + _LIKELIER_BY
    else:
        overlap, tries, support = _WORTH_A_HINT, 1, 0.0
    found = _supporting(statement, searcher, others, overlap, tries) if overlap <= 1 else ()
    return next((backer.evidence.passages[0] for backer in found if backer.support >= support), None)


def _supporting(
    statement: Statement, searcher: Searcher, skipped: Collection[str], overlap: float, tries: int
) -> Iterator[Assessment]:
    if not ondevice.is_installed():
        return
    for source in _candidates(statement.text, searcher, skipped, overlap)[:tries]:
        if (reading := reading_of(source)) and (found := assess(statement, reading)).label is Label.SUPPORTED:
            yield found


def _candidates(claim: str, searcher: Searcher, skipped: Collection[str], overlap: float) -> list[Source]:
    """In the order of the search, but none that is far behind the closest."""
    shares: dict[Source, float] = {}
    for hit in searcher.search(claim, _HITS) if terms(claim) else ():
        if hit.source.key not in skipped and hit.part != "title":
            share = coverage(claim, f"{hit.source.title} {hit.text}")
            shares[hit.source] = max(share, shares.get(hit.source, 0))
    least = max(overlap, 0.7 * max(shares.values(), default=0))
    return [source for source, share in shares.items() if share >= least]
