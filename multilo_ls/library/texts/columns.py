"""Puts the columns of a page in reading order."""

from bisect import bisect_right
from collections import defaultdict
from itertools import pairwise
from statistics import median

from multilo_ls.library.texts.pdf_lines import Line

_PROSE = 20
_INDENT = 6.0


def in_reading_order(lines: list[Line]) -> list[Line]:
    """Most files draw their text in that order already, and know better than geometry does, so those are left alone."""
    starts = _column_starts(lines)
    if len(starts) < 2:
        return lines

    def column(line: Line) -> int:
        return max(0, bisect_right(starts, line.left + _INDENT) - 1)

    def spans(line: Line) -> bool:
        return column(line) + 1 < len(starts) and line.right > starts[column(line) + 1] + _INDENT

    rules = sorted(line.y for line in lines if spans(line))

    def place(line: Line) -> tuple[int, int, float]:
        return bisect_right(rules, line.y), -1 if spans(line) else column(line), line.y

    prose = [line for line in lines if len(line.text) >= _PROSE and not spans(line)]
    size = median(line.size for line in prose) if prose else 0
    places = [place(line) for line in prose if abs(line.size - size) < 0.3]
    backwards = sum(one[0] == following[0] and one[1] > following[1] for one, following in pairwise(places))
    starts_on_the_right = bool(places) and places[0][1] > places[-1][1]
    return sorted(lines, key=place) if backwards >= 2 or starts_on_the_right else lines


def _column_starts(lines: list[Line]) -> list[float]:
    by_edge: defaultdict[int, list[Line]] = defaultdict(list)
    for line in lines:
        if len(line.text) >= _PROSE:
            by_edge[round(line.left / _INDENT)].append(line)
    columns: list[tuple[float, float]] = []
    for aligned in sorted(by_edge.values(), key=len, reverse=True):
        left, right = min(line.left for line in aligned), median(line.right for line in aligned)
        if len(aligned) >= 3 and all(right < start or left > end for start, end in columns):
            columns.append((left, right))
    return sorted(left for left, _ in columns)
