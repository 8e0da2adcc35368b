"""What the judging worker is asked to do. The imports wait, so that only that process loads the models' libraries."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from multilo_ls.claims.claim import Claim
from multilo_ls.claims.verdict import Passage, Verdict
from multilo_ls.library.index import Searcher
from multilo_ls.library.source import Source

if TYPE_CHECKING:
    from multilo_ls.claims.prospects import Prospect


def check(
    claims: Sequence[Claim], sources: Mapping[str, Source], searcher: Searcher | None
) -> list[tuple[Verdict, ...]]:
    from multilo_ls.claims import check

    return check.check(claims, sources, searcher)


def supporters(sentence: str, searcher: Searcher, limit: int) -> list[Passage]:
    from multilo_ls.claims import support

    return support.supporters(sentence, searcher, limit)


def prospects(query: str, sources: Sequence[Source], limit: int) -> "list[Prospect]":
    from multilo_ls.claims import prospects

    return prospects.prospects(query, sources, limit)


def keywords(query: str) -> list[str]:
    from multilo_ls.claims import prospects

    return prospects.keywords(query)


def closest_entries(query: str, entries: Sequence[str], limit: int) -> list[int]:
    from multilo_ls.claims import prospects

    return prospects.closest_entries(query, entries, limit)


def passages_for(claim: str, source: Source, limit: int) -> list[Passage]:
    from multilo_ls.claims import evidence

    return evidence.passages_for(claim, source, limit)


def find_quotation(quotation: str, source: Source) -> Passage | None:
    from multilo_ls.claims.exact import quotations

    return quotations.find_quotation(quotation, source)


def drifts(rewrites: Sequence[tuple[str, str]]) -> list[str | None]:
    from multilo_ls.claims.drift import drift

    return [drift(before, after) for before, after in rewrites]
