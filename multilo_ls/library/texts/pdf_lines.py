"""The lines of a page and where they stand. Asking pdfium about every character would be four times slower."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from pypdfium2 import raw

from multilo_ls.library.words import composed

BROKEN_WORD = "\ufffe"
"""pdfium's mark for a hyphen at the end of a line."""

_LINE = re.compile(rf"[^\s{BROKEN_WORD}](?:[^\r\n{BROKEN_WORD}]*[^\s{BROKEN_WORD}])?{BROKEN_WORD}?")
_WORD = re.compile(r"[^\W\d]{2,}")
_POWER = re.compile(r"(?<![\d.])10(?=[−–-]?\d)")
_ACCENTS = dict(zip("¨´`ˆ˜ˇ˚¸", "\u0308\u0301\u0300\u0302\u0303\u030c\u030a\u0327", strict=True))
_LOOSE_ACCENT = re.compile(r"([¨ˆ˜ˇ˚¸]|´(?=[aeiıouycnAEIOU])|(?<=\w)`(?=[aeiou])) ?([A-Za-zı])")
_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
_ODD = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufb00-\ufb06\uffff]|\xad(?!$)")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


@dataclass(slots=True)
class Line:
    text: str
    left: float
    right: float
    y: float
    """Of its baseline, down from the top of the page."""
    size: float


@dataclass(slots=True)
class Sheet:
    lines: list[Line]
    width: float
    height: float
    label: str | None = None


def read_sheet(page: Any) -> Sheet:
    left, bottom, right, top = page.get_bbox()
    text_page = page.get_textpage()
    pieces = list(_Characters(text_page, top, right - left).lines())
    upright = [line for line, is_upright in pieces if is_upright]
    # Turned text is a stamp in the margin or the label of an axis, unless the whole page is turned.
    lines = (
        upright
        if len(upright) * 2 >= len(pieces)
        else [Line(one.text, 0, 0, (top - bottom) / 2, 10) for one, _ in pieces]
    )
    text_page.close()
    return Sheet(_mended(lines), right - left, top - bottom)


class _Characters:
    def __init__(self, text_page: Any, top: float, width: float) -> None:
        self._page, self._top, self._width = text_page.raw, top, width
        self._text: str = text_page.get_text_range(errors="replace")
        self._has_astral = bool(_ASTRAL.search(self._text))
        self._is_aligned = not self._has_astral and len(self._text) == text_page.count_chars()
        self._numbers = [ctypes.c_double() for _ in range(4)]
        self._matrix = raw.FS_MATRIX()

    def lines(self) -> Iterator[tuple[Line, bool]]:
        """Each with whether it is upright. Where a file draws its columns row by row, pdfium's lines are whole rows."""
        rows = [(found.span(), *self._line(*found.span())) for found in _LINE.finditer(self._text)]
        wide = [
            (span, line) for span, line, is_upright in rows if is_upright and line.right - line.left > self._width * 0.4
        ]
        cells = {span: self._cells(*span, line.size) for span, line in wide}
        # A table has gaps too, but not with prose on both sides.
        prose = [row for row in cells.values() if all(len(_WORD.findall(cell.text)) > 2 for cell in row)]
        edges = Counter(round(cell.left) for row in prose for cell in row[1:])
        gutters = [x for x in edges if edges[x - 1] + edges[x] + edges[x + 1] >= 3]
        for span, line, is_upright in rows:
            row = cells.get(span, [])
            is_split = any(-3 < cell.left - x < 20 for cell in row[1:] for x in gutters)
            yield from ((part, is_upright) for part in (row if is_split else [line]))

    def _line(self, start: int, end: int) -> tuple[Line, bool]:
        end = start + len(self._text[start:end].rstrip())
        middle = self._ink((start + end) // 2)
        size, (x, y) = self._size(middle), self._numbers[:2]
        is_upright = abs(self._matrix.b) <= abs(self._matrix.a)
        raw.FPDFText_GetCharOrigin(self._page, self._index(middle), x, y)
        baseline, text = self._top - y.value, self._text[start:end]
        if "10" in text:  # Or a thousand, as 10³, would read as 103.
            text = _POWER.sub(
                lambda ten: "10^" if self._size(start + ten.end()) < self._size(start + ten.start()) * 0.9 else "10",
                text,
            )
        return Line(_printable(text), self._edges(start)[0], self._edges(end - 1)[1], baseline, size), is_upright

    def _cells(self, start: int, end: int, size: float) -> list[Line]:
        """The parts of a line that one or two wide gaps divide."""
        first = self._index(start)
        count = raw.FPDFText_CountRects(self._page, first, self._index(end - 1) - first + 1)
        left, top, right, bottom = self._numbers
        runs = []
        for at in range(count if count > 1 else 0):
            raw.FPDFText_GetRect(self._page, at, left, top, right, bottom)
            runs.append((left.value, right.value))
        gaps = [after[0] for before, after in pairwise(runs) if after[0] - before[1] > size * 1.1]
        if not 1 <= len(gaps) <= 2:
            return []
        starts = [at for at in range(start + 1, end) if self._text[at - 1] == " " != self._text[at]]
        cuts = sorted({cut for x in gaps if (cut := next((at for at in starts if self._edges(at)[0] >= x - 1), 0))})
        return [self._line(*part)[0] for part in pairwise([start, *cuts, end])]

    def _ink(self, at: int) -> int:
        return at - 1 if self._text[at].isspace() else at

    def _index(self, at: int) -> int:
        if self._is_aligned:
            return at
        units = at + (len(_ASTRAL.findall(self._text, 0, at)) if self._has_astral else 0)
        return int(raw.FPDFText_GetCharIndexFromTextIndex(self._page, units))

    def _edges(self, at: int) -> tuple[float, float]:
        raw.FPDFText_GetCharBox(self._page, self._index(at), *self._numbers)
        return self._numbers[0].value, self._numbers[1].value

    def _size(self, at: int) -> float:
        raw.FPDFText_GetMatrix(self._page, self._index(at), self._matrix)
        return (
            abs(float(raw.FPDFText_GetFontSize(self._page, self._index(at))))
            * math.hypot(self._matrix.c, self._matrix.d)
            or 10.0
        )


def _printable(text: str) -> str:
    text = _ODD.sub(lambda odd: _LIGATURES.get(odd[0], " " if odd[0] == "\t" else ""), text)
    if not text.isascii():
        text = composed(_LOOSE_ACCENT.sub(lambda loose: loose[2].replace("ı", "i") + _ACCENTS[loose[1]], text))
    return " ".join(text.split())


def _mended(pieces: list[Line]) -> list[Line]:
    """pdfium starts a new line after a raised or lowered character."""
    lines: list[Line] = []
    for piece in pieces:
        if not piece.text:
            continue
        last = lines[-1] if lines else None
        size = max(last.size, piece.size) if last else 0
        if last and piece.right and abs(piece.y - last.y) < size * 0.6 and -size < piece.left - last.right < size:
            is_apart = piece.left - last.right > size * 0.2 and piece.text[0] not in ",.;:)]"
            if len(piece.text) > len(last.text):
                last.y, last.size = piece.y, piece.size
            last.text, last.right = last.text + " " * is_apart + piece.text, piece.right
        else:
            lines.append(piece)
    return lines
