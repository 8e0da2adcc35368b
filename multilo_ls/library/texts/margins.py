"""What the margins hold: running heads, page numbers and line numbers."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from multilo_ls.library.texts.pdf_lines import Line, Sheet

_MARGIN = 0.15
_OUTER_ROWS = 3
_NUMBER = re.compile(r"(?<![\w.,:/-])\d{1,5}(?![\w:-]|[.,]\d)")
_BARE_NUMBER = re.compile(r"(?:page\s*)?[-–|\s]*(\d{1,5})[-–|\s]*", re.I)
_LINE_NUMBER = (re.compile(r"^(\d{1,4})(?: |$)"), re.compile(r" (\d{1,4})$"))


def clear_margins(sheets: list[Sheet]) -> list[str]:
    """Takes them out of the sheets, labels each sheet with its printed number, and returns the running heads."""
    for sheet in sheets:
        _drop_line_numbers(sheet)
    outer = [_outer_lines(sheet) for sheet in sheets]
    pages_with: defaultdict[tuple[str, int], set[int]] = defaultdict(set)
    for at, lines in enumerate(outer):
        for line in lines:
            for near in (-1, 0, 1):
                pages_with[_shape(line), round(line.y / 4) + near].add(at)
    offset = _numbering(outer)
    heads = []
    for at, (sheet, lines) in enumerate(zip(sheets, outer, strict=True)):
        if offset is not None and at + offset > 0:
            sheet.label = str(at + offset)
        repeated = [
            one for one in lines if len(pages_with[_shape(one), round(one.y / 4)]) >= (3 if len(sheets) > 6 else 2)
        ]
        running = [line for line in lines if line in repeated or _has_page_number(line, sheet, lines)]
        sheet.lines = [line for line in sheet.lines if line not in running] if running else sheet.lines
        heads += [line.text for line in running]
    return list(dict.fromkeys(heads))


def _outer_lines(sheet: Sheet) -> list[Line]:
    """The rows at either edge that a gap sets off from the body."""
    outer: list[Line] = []
    for edge in (0.0, sheet.height):
        inwards = sorted(sheet.lines, key=lambda line: line.y, reverse=edge > 0)
        rows = count = 0
        for seen, line in enumerate(inwards, 1):
            if abs(line.y - edge) > sheet.height * _MARGIN or rows >= _OUTER_ROWS:
                break
            gap = abs(inwards[seen].y - line.y) if seen < len(inwards) else sheet.height
            rows += gap > 3
            count = seen if gap > line.size * 1.6 else count
        outer += inwards[:count]
    return outer


def _shape(line: Line) -> str:
    """Only the numbers at its ends may change from page to page."""
    return re.sub(r"(?:^|(?<=page ))[\d\W]+|[\d\W]+$", "", line.text.lower()) or re.sub(r"\d+", "0", line.text)


def _numbering(outer: list[list[Line]]) -> int | None:
    """What to add to a page's index to get its printed number, where enough pages agree."""
    if len(outer) == 1:
        return next((int(bare[1]) for line in outer[0] if (bare := _BARE_NUMBER.fullmatch(line.text))), None)
    votes = Counter(
        offset
        for at, lines in enumerate(outer)
        for offset in {int(number) - at for line in lines for number in _NUMBER.findall(line.text)}
    )
    offset, pages = votes.most_common(1)[0] if votes else (0, 0)
    return offset if pages >= max(2, len(outer) * 0.4) else None


def _has_page_number(line: Line, sheet: Sheet, outer: list[Line]) -> bool:
    """A head that names the section may stand on one page only, but in a row with that page's number."""
    row = [word for one in outer if abs(one.y - line.y) < 2 for word in one.text.split()]
    is_top = line.y < sheet.height * 0.1 and line.size < 12 and sheet.label != "1"
    return line.text == sheet.label or (is_top and sheet.label in (row[0], row[-1]))


def _drop_line_numbers(sheet: Sheet) -> None:
    """A preprint numbers every line, which would put a stray number into every sentence."""
    for pattern in _LINE_NUMBER:
        numbered = [(line, found) for line in sheet.lines if (found := pattern.search(line.text))]
        counting = sum(int(following[1]) == int(one[1]) + 1 for (_, one), (_, following) in pairwise(numbered))
        if counting >= max(9, len(numbered) * 0.7, len(sheet.lines) * 0.4):
            for line, _ in numbered:
                line.text = pattern.sub("", line.text, count=1)
            sheet.lines = [line for line in sheet.lines if line.text]
            return
