"""Whether a rewrite changed what a sentence claims."""

import math
from typing import Literal

from multilo_ls.claims.exact import certainty
from multilo_ls.claims.judging.scores import entailment
from multilo_ls.claims.language import is_english
from multilo_ls.claims.terms import coverage
from multilo_ls.models import ondevice

_SURE_REVERSAL = 0.8
_SAME_STATEMENT = 0.5


def drift(before: str, after: str) -> Literal["reverses", "strengthens"] | None:
    """None also where the judge can't say: it is not installed, or the sentences are not English."""
    if before.split() == after.split() or not (ondevice.is_installed() and is_english(before) and is_english(after)):
        return None
    if all(math.exp(entailment(*pair)[-1]) > _SURE_REVERSAL for pair in ((before, after), (after, before))):
        return "reverses"
    # The judge hardly notices a lost "may", so strength goes by the words, as long as the subject is the same.
    is_stronger = (
        (certainty.is_guarded(before) and certainty.absolute(after, before))
        or certainty.causal(after, before)
        or certainty.drops_doubt(before, after)
    )
    return "strengthens" if is_stronger and coverage(before, after) >= _SAME_STATEMENT else None
