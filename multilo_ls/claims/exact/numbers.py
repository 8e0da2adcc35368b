"""Whether the numbers of a claim are those of its source."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from multilo_ls.claims.claim import Statement
from multilo_ls.claims.exact.likeness import agrees, fit, is_compatible
from multilo_ls.claims.exact.quantities import COUNT, YEAR, Quantity, quantities
from multilo_ls.claims.reading import Reading
from multilo_ls.claims.terms import terms
from multilo_ls.claims.verdict import Mismatch, MismatchKind, Passage
from multilo_ls.manuscript.block import HIDDEN

_PASSAGES = 14
_MOST_NUMBERS = 24  # More than this is a table, not a sentence.
# How well a number in the source fits the place of the claim's, from 0 to 1.
_BY_CHANCE, _AT_ALL, _FAIRLY, _WELL, _VERY_WELL, _BEYOND_DOUBT, _WORD_FOR_WORD = 0.07, 0.12, 0.2, 0.33, 0.5, 0.65, 0.8
_TIMES_BETTER, _BETTER_BY = 1.7, 0.2
_PLAUSIBLE_FACTOR = 4
_NUMBERED_NAME = re.compile(r"\b([^\W\d_]{2,})[-‐ ]?(?<! )(\d+)\b")


@dataclass(frozen=True, slots=True)
class Numbers:
    confirmed: bool
    """The source states every one of them."""
    conflicts: tuple[tuple[Mismatch, Passage], ...]


@dataclass(frozen=True, slots=True)
class _Candidate:
    fit: float
    quantity: Quantity
    passage: Passage


@dataclass(frozen=True, slots=True)
class _Comparison:
    ours: Quantity
    agreement: float
    """The best fit of the same number in the source."""
    rival: _Candidate | None
    """The other number that fits best."""

    @property
    def is_confirmed(self) -> bool:
        rivalry = self.rival.fit if self.rival else 0
        least = max(_FAIRLY + _BY_CHANCE, rivalry - _BY_CHANCE) if rivalry >= _AT_ALL else _AT_ALL
        return self.agreement >= least or (rivalry < _AT_ALL and _is_incidental(self.ours))


def compare_numbers(statement: Statement, reading: Reading, partial: bool) -> Numbers:
    """`partial` says that a number may come from another source, so that it takes more to call it wrong."""
    text = re.sub(rf"[{HIDDEN}\r\n]", " ", statement.prose)
    claimed = quantities(text)
    if len(claimed) > _MOST_NUMBERS:
        return Numbers(False, ())
    queries = [statement.text, *(text[max(ours.span.start - 30, 0) : ours.span.end + 40] for ours in claimed)]
    passages = dict.fromkeys(passage for query in queries if claimed for passage in reading.ranked(query, _PASSAGES))
    stated = [(quantity, passage) for passage in passages for quantity in quantities(passage.text)]
    comparisons = [_compare(ours, claimed, text, stated) for ours in claimed]
    strangers = Counter(
        found.ours.dimension for found in comparisons if not (found.agreement or _is_incidental(found.ours))
    )
    conflicts = tuple(
        (_mismatch(found.ours, text, found.rival, statement.span.start), found.rival.passage)
        for found in comparisons
        if found.rival
        and not (partial and found.ours.in_range)  # Its ends are likely two sources' figures.
        and found.rival.fit >= _least_fit(strangers[found.ours.dimension], partial)
        and found.rival.fit >= _fit_needed(found, found.rival, text, reading)
    )
    confirmed = all(found.is_confirmed for found in comparisons) and _names_agree(statement.text, reading)
    return Numbers(confirmed and not conflicts, conflicts)


def _compare(
    ours: Quantity, claimed: Sequence[Quantity], text: str, stated: list[tuple[Quantity, Passage]]
) -> _Comparison:
    same, rivals = [], []
    for theirs, passage in stated:
        if agrees(ours, theirs):
            same.append(fit(ours, text, theirs, passage.text))
        elif theirs.dimension == ours.dimension and not is_compatible(ours, theirs):
            rival = _Candidate(fit(ours, text, theirs, passage.text), theirs, passage)
            rivals += [] if _is_taken(rival, claimed, text) else [rival]
    return _Comparison(ours, max(same, default=0), max(rivals, key=lambda rival: rival.fit, default=None))


def _is_taken(rival: _Candidate, claimed: Sequence[Quantity], text: str) -> bool:
    """Whether the claim has this number too, in a place that suits it about as well."""
    theirs, passage = rival.quantity, rival.passage.text
    return any(
        other.dimension == theirs.dimension
        and agrees(other, theirs)
        and fit(other, text, theirs, passage) > rival.fit - _BETTER_BY
        for other in claimed
    )


def _least_fit(strangers: int, partial: bool) -> float:
    """One strange number is a slip. Several of a kind are more likely from a table or figure, which we can't read."""
    if strangers > 1:
        return _WORD_FOR_WORD if strangers > 2 else _BEYOND_DOUBT
    return _FAIRLY if partial else _AT_ALL


def _fit_needed(found: _Comparison, rival: _Candidate, text: str, reading: Reading) -> float:
    """The more that speaks for the claim's number, the better a rival has to fit."""
    ours, digits = found.ours, found.ours.number.of(text)
    outweighing = min(_TIMES_BETTER * found.agreement, max(_WORD_FOR_WORD, found.agreement + _BETTER_BY))
    if any(agrees(ours, theirs) and theirs.dimension == ours.dimension for theirs in quantities(rival.passage.text)):
        return max(_BEYOND_DOUBT, outweighing)
    # A table gives its numbers no words to fit by, but three digits are seldom there by chance.
    is_distinctive = ours.value / ours.grain > 100 and ours.dimension != YEAR
    spelling = re.compile(rf"(?<![\d.]){'[.·]'.join(map(re.escape, digits.split('.')))}(?!\.?\d)")
    if is_distinctive and any(spelling.search(page.text) for page in reading.pages):
        return max(_BEYOND_DOUBT, outweighing)
    is_plausible = ours.amount / _PLAUSIBLE_FACTOR <= rival.quantity.amount <= ours.amount * _PLAUSIBLE_FACTOR
    if ours.dimension == COUNT:  # Without a unit, it may count something else.
        return max(outweighing, _BEYOND_DOUBT if _is_incidental(ours) else _FAIRLY if is_plausible else _VERY_WELL)
    is_stranger = found.agreement < _AT_ALL and not _is_incidental(ours)
    return max(outweighing, 0 if is_plausible and is_stranger else _WELL)


def _is_incidental(quantity: Quantity) -> bool:
    """Writers date and count what they cite ("in 2019", "two trials") without the source's saying so."""
    return quantity.dimension == YEAR or (quantity.in_words and quantity.dimension == COUNT and quantity.value < 10)


def _names_agree(claim: str, reading: Reading) -> bool:
    """IL-6 is not IL-8, though the judge hardly tells them apart."""
    return all(
        reading.mentions(number) or not any(map(reading.mentions, terms(name)))
        for name, number in _NUMBERED_NAME.findall(claim)
    )


def _mismatch(ours: Quantity, text: str, rival: _Candidate, offset: int) -> Mismatch:
    theirs, source = rival.quantity, rival.passage.text
    # "A third" and "twice" are number and unit in one.
    only_number = ours.size == theirs.size and not any(
        one.in_words and one.number == one.span for one in (ours, theirs)
    )
    wrong, right = (ours.number, theirs.number) if only_number else (ours.span, theirs.span)
    key, claimed, stated = rival.passage.key, " ".join(ours.span.of(text).split()), theirs.span.of(source)
    if rival.fit < _WELL:
        message = f"{key} does not give {claimed} for this; its nearest figure is {stated}."
    else:
        message = f"{key} gives {stated}, not {claimed}."
    return Mismatch(MismatchKind.NUMBER, wrong.shifted(offset), message, right.of(source))
