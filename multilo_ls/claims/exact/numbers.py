"""Whether the numbers of a claim are those of its source."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from multilo_ls.claims.claim import Statement
from multilo_ls.claims.exact.quantities import COUNT, YEAR, Hedge, Quantity, quantities
from multilo_ls.claims.exact.units import PERCENT, RATIO
from multilo_ls.claims.reading import Reading
from multilo_ls.claims.terms import terms
from multilo_ls.claims.verdict import Mismatch, MismatchKind, Passage
from multilo_ls.manuscript.block import HIDDEN

_PASSAGES = 20
_NEIGHBOURS = 4
# How well a number in the source has to fit the place of the claim's, from 0 to 1, to be the same one.
_BY_CHANCE, _FITS_AT_ALL, _FITS, _FITS_IN_A_GROUP, _FITS_WELL, _FITS_VERY_WELL = 0.07, 0.12, 0.2, 0.28, 0.33, 0.45
_FITS_BETTER_BY = 0.3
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


def compare_numbers(statement: Statement, reading: Reading, partial: bool) -> Numbers:
    """`partial` says that a number may come from another source, so that it takes more to call it wrong."""
    text = re.sub(rf"[{HIDDEN}\r\n]", " ", statement.prose)
    claimed = quantities(text)
    passages = reading.ranked(statement.text, _PASSAGES) if claimed else []
    stated = [(quantity, passage) for passage in passages for quantity in quantities(passage.text)]
    confirmed, conflicts = _names_agree(statement.text, reading), []
    for ours in claimed:
        candidates = [_Candidate(_fit(ours, text, theirs, passage.text), theirs, passage) for theirs, passage in stated]
        same = max((candidate.fit for candidate in candidates if _agrees(ours, candidate.quantity)), default=0)
        rival = max(_rivals(ours, claimed, candidates), key=lambda candidate: candidate.fit, default=None)
        fit = rival.fit if rival else 0
        needed = _FITS_WELL if _is_incidental(ours) else _FITS_IN_A_GROUP if partial else _FITS
        if same > _BY_CHANCE:
            needed = max(_FITS_VERY_WELL, same + _FITS_BETTER_BY)
        if rival and fit >= needed:
            conflicts.append((_mismatch(ours, text, rival, statement.span.start), rival.passage))
        elif same < max(_FITS_AT_ALL, fit - _BY_CHANCE) and (fit >= _FITS_AT_ALL or not _is_incidental(ours)):
            confirmed = False
    return Numbers(confirmed and not conflicts, tuple(conflicts))


def _is_incidental(quantity: Quantity) -> bool:
    """Writers date and count what they cite ("in 2019", "two trials") without the source's saying so."""
    return quantity.dimension == YEAR or (quantity.in_words and quantity.dimension == COUNT and quantity.value < 10)


def _names_agree(claim: str, reading: Reading) -> bool:
    """IL-6 is not IL-8, though the judge hardly tells them apart."""
    return all(
        reading.mentions(number) or not any(map(reading.mentions, terms(name)))
        for name, number in _NUMBERED_NAME.findall(claim)
    )


def _rivals(ours: Quantity, claimed: list[Quantity], candidates: list[_Candidate]) -> Iterator[_Candidate]:
    for candidate in candidates:
        theirs = candidate.quantity
        is_taken = any(other.dimension == theirs.dimension and _agrees(other, theirs) for other in claimed)
        if theirs.dimension == ours.dimension and not is_taken and not _is_compatible(ours, theirs):
            yield candidate


def _agrees(ours: Quantity, theirs: Quantity) -> bool:
    """Whether ours is theirs, converted, rounded or loosely put."""
    if ours.dimension == theirs.dimension:
        value = theirs.amount / ours.size
    elif {ours.dimension, theirs.dimension} == {PERCENT, COUNT}:
        value = theirs.value * (100 if ours.dimension == PERCENT else 0.01)
        return min(ours.value, theirs.value) < 1 and abs(value - ours.value) <= ours.step / 2
    elif COUNT in (ours.dimension, theirs.dimension):
        return ours.value == theirs.value or (
            ours.dimension == RATIO and abs(ours.value - theirs.value) < ours.step / 2
        )
    else:
        return False
    gap = abs(value - ours.value)
    if ours.dimension == YEAR or gap < 1e-9:
        return gap < 1e-9
    is_round = ours.grain * ours.size > theirs.grain * theirs.size and gap <= ours.grain / 2
    slack = {Hedge.ABOUT: 0.12, None: 0.05 * is_round}.get(ours.hedge, 0.2 * _within_bound(ours, value))
    slack *= ours.hedge is None or ours.hedge is not theirs.hedge
    return gap <= max(0.5001 * ours.step, slack * ours.value) or (
        0 < value - ours.value < 0.99 * ours.step < 0.1 * value
    )


def _is_compatible(ours: Quantity, theirs: Quantity) -> bool:
    """Not the same number, and yet both may be right."""
    is_rest = ours.dimension == PERCENT and abs(ours.value + theirs.value - 100) <= ours.step / 2
    is_finer = ours.step < theirs.step and abs(ours.amount - theirs.amount) <= min(
        theirs.step * theirs.size / 2, theirs.amount / 20
    )
    return is_rest or is_finer or (ours.in_words and _within_bound(ours, theirs.amount / ours.size))


def _within_bound(ours: Quantity, value: float) -> bool:
    return (ours.hedge is Hedge.OVER and value >= ours.value) or (ours.hedge is Hedge.UNDER and value <= ours.value)


def _fit(ours: Quantity, claim: str, theirs: Quantity, passage: str) -> float:
    """How alike the two sentences are, and above all the words next to the two numbers."""
    (our_left, our_right), (their_left, their_right) = _sides(claim, ours), _sides(passage, theirs)
    wanted, near = {*our_left, *our_right}, {*our_left[-_NEIGHBOURS:], *our_right[:_NEIGHBOURS]}
    sentence = len(wanted & {*their_left, *their_right}) / min(max(len(wanted), 4), 14)
    nearby = len(near & {*their_left[-_NEIGHBOURS - 1 :], *their_right[: _NEIGHBOURS + 1]}) / max(len(near), 4)
    follows = bool(our_right) and our_right[0] in their_right[:2]
    precedes = bool(our_left) and our_left[-1] in their_left[-2:]
    fit = 0.4 * sentence + 0.35 * nearby + 0.15 * follows + 0.1 * precedes
    if ours.dimension != COUNT or _agrees(ours, theirs):
        return fit
    # A bare number could be a count of anything, unless it counts the same thing or is of the same form.
    is_alike = ours.step == theirs.step and 0.1 < ours.value / (theirs.value or 1) < 10
    return fit * (
        1 if is_alike and (follows or precedes) else 0.7 if follows or (is_alike and ours.value > 99) else 0.4
    )


def _sides(text: str, quantity: Quantity) -> tuple[tuple[str, ...], tuple[str, ...]]:
    return terms(text[: quantity.span.start]), terms(text[quantity.span.end :])


def _mismatch(ours: Quantity, text: str, rival: _Candidate, offset: int) -> Mismatch:
    theirs, source = rival.quantity, rival.passage.text
    only_number = (
        ours.size == theirs.size
        and (ours.number != ours.span or not ours.in_words)
        and (theirs.number != theirs.span or not theirs.in_words)
    )
    wrong, right = (ours.number, theirs.number) if only_number else (ours.span, theirs.span)
    key, claimed, stated = rival.passage.key, " ".join(ours.span.of(text).split()), theirs.span.of(source)
    if rival.fit < _FITS_WELL:
        message = f"{key} does not give {claimed} for this; its nearest figure is {stated}."
    else:
        message = f"{key} gives {stated}, not {claimed}."
    return Mismatch(MismatchKind.NUMBER, wrong.shifted(offset), message, right.of(source))
