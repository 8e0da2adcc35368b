"""Whether two quantities have the same value, and whether they stand for the same thing."""

from multilo_ls.claims.exact.quantities import COUNT, YEAR, Hedge, Quantity
from multilo_ls.claims.exact.units import PERCENT, RATIO
from multilo_ls.claims.terms import terms

_NEIGHBOURS = 4


def agrees(ours: Quantity, theirs: Quantity) -> bool:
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
    is_rounder = ours.grain * ours.size > theirs.grain * theirs.size
    if ours.hedge is Hedge.ABOUT:
        slack = 0.12 * (is_rounder or theirs.hedge is not Hedge.ABOUT)
    elif ours.hedge:
        slack = 0.2 * (
            _within_bound(ours, value) and (is_rounder or ours.value % 5 == 0) and ours.hedge is not theirs.hedge
        )
    else:
        slack = 0.05 * (is_rounder and gap <= ours.grain / 2)
    is_cut_short = 0 < value - ours.value < 0.99 * ours.step < 0.1 * value
    return gap <= max(0.5001 * ours.step, slack * ours.value) or is_cut_short


def is_compatible(ours: Quantity, theirs: Quantity) -> bool:
    """Not the same number, and yet both may be right."""
    is_rest = ours.dimension == PERCENT and abs(ours.value + theirs.value - 100) <= ours.step / 2
    gap = abs(ours.amount - theirs.amount)
    is_finer = ours.step < theirs.step and gap <= min(theirs.step * theirs.size / 2, theirs.amount / 20)
    # "Over 1,000" and "p < 0.05" only set a bound, where "up to 70%" says that it was reached.
    is_bound = ours.in_words or ours.value < 1 or (ours.hedge is Hedge.OVER and theirs.hedge is not Hedge.OVER)
    return is_rest or is_finer or (is_bound and _within_bound(ours, theirs.amount / ours.size))


def _within_bound(ours: Quantity, value: float) -> bool:
    return (ours.hedge is Hedge.OVER and value >= ours.value) or (ours.hedge is Hedge.UNDER and value <= ours.value)


def fit(ours: Quantity, claim: str, theirs: Quantity, passage: str) -> float:
    """How alike the two sentences are, and above all the words next to the two numbers."""
    (our_left, our_right), (their_left, their_right) = _sides(claim, ours), _sides(passage, theirs)
    wanted, near = {*our_left, *our_right}, {*our_left[-_NEIGHBOURS:], *our_right[:_NEIGHBOURS]}
    sentence = len(wanted & {*their_left, *their_right}) / min(max(len(wanted), 4), 14)
    nearby = len(near & {*their_left[-_NEIGHBOURS - 1 :], *their_right[: _NEIGHBOURS + 1]}) / max(len(near), 4)
    follows = bool(our_right) and our_right[0] in their_right[:2]
    precedes = bool(our_left) and our_left[-1] in their_left[-2:]
    fit = 0.4 * sentence + 0.35 * nearby + 0.15 * follows + 0.1 * precedes
    if ours.dimension != COUNT or agrees(ours, theirs):
        return fit
    # A bare number could be a count of anything, unless it counts the same thing or is of the same form.
    is_alike = ours.step == theirs.step and 0.1 < ours.value / (theirs.value or 1) < 10
    return fit * (
        1 if is_alike and (follows or precedes) else 0.7 if follows or (is_alike and ours.value > 99) else 0.4
    )


def _sides(text: str, quantity: Quantity) -> tuple[tuple[str, ...], tuple[str, ...]]:
    return terms(text[: quantity.span.start]), terms(text[quantity.span.end :])
