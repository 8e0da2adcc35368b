"""Which clause of a sentence a citation covers. There is no parser: when in doubt, the claim keeps more words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from multilo_ls.claims.cutting.flow import NOUN, spoken
from multilo_ls.claims.patterns import joined
from multilo_ls.core.span import Span
from multilo_ls.manuscript.block import HIDDEN

_VERB = re.compile(
    joined(r"""
    \b(?:is|are|was|were|has|have|had|can|could|may|might|will|would|should|must|do|does|did|cannot
    |found|led|made|took|grew|fell|rose|became|increases|decreases|causes
    |(?:occur|remain|show|suggest|play|lead|promote|reduce|inhibit|induce|improve|reveal|indicate|affect|enhance
    |regulate|contribute|require|depend|provide|prevent|predict|tend|appear|seem|alter|impair|allow|involve
    |activate|exhibit|represent|become|make|protect|lower|raise|grow|live)s?
    |(?<!the )(?<!an )(?<!of )(?<!in )(?<!with )[a-z]{3,}ed(?! (?:by|stud|works?\b))  # A past tense, not an adjective.
    )\b(?<!based)(?<!related)
    """)
)
_JOINT = re.compile(r"(?:;|,? (?=(?:while|whereas|but|although|though|yet)\b)|, (?=(?:and|however|so)\b))")
_PAUSE = re.compile(r"[\s)\]]*(?:[,;:–—A-Z]|(?:and|but|or|while|whereas|although|which|because|so|we|[a-z]+ing)\b)")
_LEADING = re.compile(
    rf"(?:[\s{HIDDEN},;:)\]–—.-]|\b(?:and|but|or|while|whereas|although|though|yet|as well as)\b)*", re.I
)
_NO_SUBJECT = re.compile(r"(?:which|who|that|where|it|they|this|these|to|in|with|by|thus|thereby|\w+ing|\w+ly)\b")
_LIST_OPENS = re.compile(r"\b(?:such as|including|includes?|like|both|namely|e\.g\.,?|ranging from)(?!\S)|:")
_RELATIVE = re.compile(r",?\s+(?:who|which|in whose|whose)\s")
_BACK_TO_THE_WRITER = re.compile(r"[,;]\s+(?:(?:and|but|whereas|while)\s+)?(?:we|our|I|the present|this)\b")
_CLAUSE_WORDS = 4
_LIST_ITEM_WORDS = 7


@dataclass(frozen=True, slots=True)
class Cover:
    own: Span
    """The words that this citation answers for."""
    lead: Span | None = None
    """The start of the sentence, where `own` can't be understood without it."""
    shared: bool = False
    """Another citation answers for some of these words."""
    reports: bool = False
    """As in "Lee, who found this": whatever led up to the name, the rest is the source's."""

    def words(self, prose: str) -> str:
        own = spoken(self.own.of(prose))
        if self.reports:
            return re.sub(r"^the authors,? (?:who|which|(in )?whose)\b", _as_main_clause, own)
        if not self.lead:
            return own
        lead = spoken(self.lead.of(prose)).rstrip(" ,;(")
        joint = " " if _LIST_OPENS.search(lead[-12:]) else ", " if _NO_SUBJECT.match(own) else ", and "
        return lead + joint + own


def _as_main_clause(relative: re.Match[str]) -> str:
    return f"{relative[1] or ''}their" if relative[0].endswith("whose") else "the authors"


def covers(prose: str, sentence: Span, places: Sequence[Span]) -> list[Cover]:
    """One for each place in the sentence where sources are cited."""
    found: list[Cover] = []
    start = sentence.start
    opening: Span | None = None
    for index, place in enumerate(places):
        limit = places[index + 1].start if index + 1 < len(places) else sentence.end
        end = min(max(place.start, start), sentence.end)
        if NOUN in place.of(prose):
            end = place.end
            if _RELATIVE.match(prose, end, limit):
                found.append(Cover(Span(place.start, _relative_end(prose, Span(end, sentence.end))), reports=True))
                start = end
                continue
        own = _last_clause(prose, Span(start, end)) if opening or NOUN in place.of(prose) else Span(start, end)
        own = Span(_LEADING.match(prose, own.start, end).end(), end)  # type: ignore[union-attr]
        whole = _is_clause(own.of(prose)) and NOUN not in place.of(prose)
        if opening and NOUN not in own.of(prose) and not (whole and _has_subject(own.of(prose))):
            # The rest of the sentence is the predicate of all the items before it, if they had none.
            predicate = not _is_clause(opening.of(prose)) and not whole
            found.append(Cover(Span(own.start, sentence.end if predicate else end), _stem(prose, opening), True))
        elif whole and (place.end >= limit or _PAUSE.match(_around(prose, own, place, limit))):
            found.append(Cover(opening := own))
        else:
            stop = _clause_end(prose, Span(min(place.end, sentence.end), sentence.end))
            found.append(Cover(Span(own.start, max(stop, end)), shared=stop > limit))
            opening = own
        start = place.start if NOUN in place.of(prose) else min(place.end, sentence.end)
    return found


def _around(prose: str, own: Span, place: Span, limit: int) -> str:
    """What follows the marker, after the comma that some styles put before it."""
    comma = "," if own.of(prose).rstrip(f"{HIDDEN} ").endswith((",", ";")) else ""
    return comma + prose[place.end : limit].replace(HIDDEN, "")


def _is_clause(prose: str) -> bool:
    words = spoken(prose)
    return len(words.split()) >= _CLAUSE_WORDS and bool(_VERB.search(words))


def _has_subject(prose: str) -> bool:
    words = spoken(prose)
    return not (_VERB.match(words) or _NO_SUBJECT.match(words))


def _last_clause(prose: str, span: Span) -> Span:
    for joint in reversed(list(_JOINT.finditer(prose, span.start, span.end))):
        rest = prose[joint.end() : span.end]
        if NOUN in rest or _is_clause(rest):
            return Span(joint.end(), span.end)
    return span


def _clause_end(prose: str, tail: Span) -> int:
    for joint in _JOINT.finditer(prose, tail.start, tail.end):
        rest = prose[joint.end() : tail.end]
        is_cited_apart = HIDDEN in rest.rstrip(HIDDEN) or NOUN in rest or re.search(r"\b(?:we|our)\b", rest)
        if is_cited_apart and _VERB.search(prose, tail.start, joint.start()) and _is_clause(rest):
            return joint.start()
    return tail.end


def _relative_end(prose: str, tail: Span) -> int:
    back = _BACK_TO_THE_WRITER.search(prose, tail.start, tail.end)
    return _clause_end(prose, Span(tail.start, back.start() if back else tail.end))


def _stem(prose: str, opening: Span) -> Span:
    """The opening without the first item of its list, for which the first citation answers."""
    for introducer in reversed(list(_LIST_OPENS.finditer(prose, opening.start, opening.end))):
        if len(spoken(prose[introducer.end() : opening.end]).split()) <= _LIST_ITEM_WORDS:
            return Span(opening.start, introducer.end())
    return opening
