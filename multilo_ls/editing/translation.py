"""A translation may respell a number in ways that would be a change in any other rewrite."""

import re

_WORD = re.compile(r"[^\W\d_]{2,}")
_ENGLISH = frozenset(
    re.findall(r"\w+", "the of and to is are were has have had that this these with from by for it its we our their at")
)
_MOST_WORDS_KEPT = 0.35
_SAID_IN_A_WORD = re.compile(r"\s*(?:per ?cent|thousand|million|billion)$|(?<=^\d{3}0)s$")
_OTHER_SEPARATORS = str.maketrans(".,", ",.")


def is_translation(old: str, new: str) -> bool:
    """From English or into it."""
    before, after = (set(_WORD.findall(text.casefold())) for text in (old, new))
    is_rewritten = len(before & after) <= _MOST_WORDS_KEPT * len(before)
    return is_rewritten and before.isdisjoint(_ENGLISH) != after.isdisjoint(_ENGLISH)


def is_respelling(old: str, new: str) -> bool:
    """As 1.125 is 1,125 in German, and the 2 of "2 Millionen" is that of "2 million"."""
    old, new = ("".join(_SAID_IN_A_WORD.sub("", number).split()) for number in (old, new))
    return new in (old, old.translate(_OTHER_SEPARATORS))
