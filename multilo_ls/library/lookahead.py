"""Finds references by the first letters of their key, authors, year or title."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import islice, takewhile
from operator import attrgetter
from typing import NamedTuple

from multilo_ls.core.reference import Reference
from multilo_ls.library.words import folded, words

_KEY = attrgetter("key")


class _Row(NamedTuple):
    key: str
    names: str
    """Like `everything`, it has a space before each word."""
    everything: str
    reference: Reference


class Lookahead:
    def __init__(self, references: Iterable[Reference]) -> None:
        self._rows = sorted(map(_row, references), key=_KEY)

    def matching(self, query: str, limit: int) -> list[Reference]:
        """Each word of the query starts a word of the reference, or lies inside its key.

        Keys that start with the query come first, then authors who do.
        """
        typed, terms, rows = folded(query), words(query) or [""], self._rows
        start = bisect_left(rows, typed, key=_KEY)
        found = list(takewhile(lambda row: row.key.startswith(typed), islice(rows, start, start + limit)))
        if len(found) < limit:
            for term in terms:
                word = f" {term}"
                rows = [row for row in rows if word in row.everything or term in row.key]
            others = (row for row in rows if not row.key.startswith(typed))
            found += sorted(others, key=lambda row: f" {terms[0]}" not in row.names)
        return [row.reference for row in found[:limit]]


def _row(reference: Reference) -> _Row:
    people = reference.authors or reference.editors
    names = " ".join(["", *words(" ".join([name.family for name in people]))])
    return _Row(
        folded(reference.key), names, f"{names} {reference.year or ''} {' '.join(words(reference.title))}", reference
    )
