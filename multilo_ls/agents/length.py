"""The length that a writer asks for in their own words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

_COUNT = r"(?P<count>\d{1,3}(?:[, ]\d{3})+|\d{1,7})"
_WORDS = re.compile(rf"(?:(?P<least>\d[\d,]{{0,8}}) ?(?:[-–]|to|and) ?)?(?<![\d.]){_COUNT}[ -]words?\b", re.IGNORECASE)
_UNDER = re.compile(r"(?:under|below|(?:fewer|less|shorter) than) $", re.IGNORECASE)
_AT_MOST = re.compile(
    r"(?:within|up to|at most|max(?:imum)?(?: of)?|limit(?: of| is)?|exceed|(?:no|not) (?:more|longer) than"
    r"|(?:cut|trim|shorten|reduce)\b[^.]{0,60}?\bto)[.:]? $",
    re.IGNORECASE,
)
_AT_MOST_AFTER = re.compile(r",? (?:or (?:less|fewer)|max|at most|limit)", re.IGNORECASE)
_ABOUT = re.compile(r"(?:\b(?:about|around|roughly|approximately|in|of|an?|to|it|write|draft) |[,:] |[(~]|^)$", re.I)
_PER_UNIT = re.compile(r"\b(?:sentences?|each|every|per|titles?|captions?)\b", re.IGNORECASE)
_TOLERANCE = 0.1


@dataclass(frozen=True, slots=True)
class Length:
    words: int
    is_ceiling: bool = False

    @classmethod
    def asked_in(cls, request: str) -> "Length | None":
        """None also where it names several lengths, as no one of them is that of the whole."""
        named = {length for found in _WORDS.finditer(request) if (length := _meant(found))}
        return named.pop() if len(named) == 1 else None

    @classmethod
    def latest_in(cls, requests: Sequence[str]) -> "Length | None":
        return next(filter(None, map(cls.asked_in, reversed(requests))), None)

    def __str__(self) -> str:
        return f"{'at most' if self.is_ceiling else 'about'} {self.words} words"

    def missed_by(self, words: int) -> str | None:
        """What to say of a text with so many words, if that won't do."""
        if self.is_ceiling:
            return f"The text has {words} words, and the limit is {self.words}." if words > self.words else None
        slack = int(self.words * _TOLERANCE)
        wanted = f"{self.words - slack} to {self.words + slack}" if slack else self.words
        return f"The text has {words} words, and should have {wanted}." if abs(words - self.words) > slack else None


def _meant(found: re.Match[str]) -> Length | None:
    before, after = found.string[max(0, found.start() - 80) : found.start()], found.string[found.end() :]
    words = int(re.sub(r"\D", "", found["count"]))
    if not words or _PER_UNIT.search(f"{before[-30:]} {after[:12]}"):
        return None
    if found["least"] or _AT_MOST.search(before) or _AT_MOST_AFTER.match(after):
        return Length(words, is_ceiling=True)
    if _UNDER.search(before):
        return Length(words - 1, is_ceiling=True)
    return Length(words) if _ABOUT.search(before) else None
