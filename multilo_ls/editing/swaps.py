"""Two numbers or citations that changed places are both still there, and both wrong."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator

from multilo_ls.core.span import Span
from multilo_ls.editing.valuables import CITATION, NUMBER, Valuable
from multilo_ls.manuscript.block import AtomKind

_NEIGHBOUR = re.compile(r"\w+(?:\.\d+)?|[=|&(),.;:–-]")
_NEIGHBOURS = 4
_INTERCHANGEABLE = ((NUMBER, AtomKind.MATH, AtomKind.CODE), (CITATION,))
_COMPARED = 40
"""How many of the numbers that follow each is compared with."""

_Setting = dict[tuple[str, bool], float]
"""The words around a number, each with whether it comes before, and more weight the nearer it is."""


def swaps(before: str, after: str, old: list[Valuable], new: list[Valuable]) -> Iterator[tuple[Valuable, Valuable]]:
    """Pairs in a new order that each fit the other's old words better than their own. Moving a clause is no swap."""
    for kinds in _INTERCHANGEABLE:
        had, have = (
            [(item, _setting(text, item.span)) for item in items if item.kind in kinds]
            for text, items in ((before, old), (after, new))
        )
        yield from _swapped(_unsettled(had, have), _unsettled(have, had))


def _swapped(
    had: list[tuple[Valuable, _Setting]], have: list[tuple[Valuable, _Setting]]
) -> Iterator[tuple[Valuable, Valuable]]:
    places: defaultdict[tuple[str, str], deque[Span]] = defaultdict(deque)
    for item, _ in have:
        places[item.key].append(item.span)
    moves = [(item, setting, places[item.key].popleft()) for item, setting in had if places[item.key]]
    settings = {item.span: setting for item, setting in have}
    for index, (one, one_was, one_span) in enumerate(moves):
        for other, other_was, other_span in moves[index + 1 : index + _COMPARED]:
            are_cited_together = one.marker is not None and one.marker is other.marker
            if one.key != other.key and other_span < one_span and not are_cited_together:
                one_is, other_is = settings[one_span], settings[other_span]
                if _fit(one_was, other_is) + _fit(other_was, one_is) > _fit(one_was, one_is) + _fit(
                    other_was, other_is
                ):
                    yield one, other
                    break


def _unsettled(
    these: list[tuple[Valuable, _Setting]], those: list[tuple[Valuable, _Setting]]
) -> list[tuple[Valuable, _Setting]]:
    """Leave out what stands among the same words on both sides, so that equal numbers aren't mixed up."""
    settled = {(item.key, *setting.items()) for item, setting in those}
    return [(item, setting) for item, setting in these if (item.key, *setting.items()) not in settled]


def _setting(text: str, span: Span) -> _Setting:
    left = _NEIGHBOUR.findall(text[max(span.start - 80, 0) : span.start].lower())[::-1]
    right = _NEIGHBOUR.findall(text[span.end : span.end + 80].lower())
    setting: _Setting = {}
    for is_before, words in ((True, left), (False, right)):
        for distance, word in enumerate(words[:_NEIGHBOURS], 1):
            setting.setdefault((word, is_before), (1 if word.isalpha() else 0.25) / distance)
            if word == ".":
                break
    return setting


def _fit(one: _Setting, other: _Setting) -> float:
    return sum(
        weight * (other.get((word, side), 0) + other.get((word, not side), 0) / 4)
        for (word, side), weight in one.items()
    )
