"""Finds a paper's own list of references, whose titles would pass for things that the paper says."""

import re
from statistics import median

from multilo_ls.library.texts.pdf_lines import Line, Sheet
from multilo_ls.library.texts.reference_entries import entries

HEADING = re.compile(
    r"(?:[\dIVX]{1,4}\.?|■)?\s*(?:references?(?: and notes| list| cited)?|notes and references|bibliograph(?:y|ie)"
    r"|literature(?: cited)?|works cited|literatur(?:verzeichnis)?|références|refer[eê]ncias"
    r"|bibliograf[ií]a|参考文献):?",
    re.I,
)
_SEQUEL = re.compile(
    r"(?:[A-Z\d]\.? )?(?:Appendi|APPENDI|(?i:(?:online )?methods|acknowledge?ments?|supplementary \w+)$)"
)
_DATED = re.compile(r"(?<![\d.])(?:1[6-9]|20)\d\d(?!\d)|https?:|\bdoi\b", re.I)
_NUMBERED = re.compile(r"\[?(\d{1,3})[\].]? ?(?:[A-Z]\.|[^\W\d][\w'’-]+,? [A-Z]{1,3}[.,])")
_LONGEST_ENTRY = 1000
"""Characters."""


def take_reference_lists(sheets: list[Sheet]) -> list[str]:
    """Moves their entries out of the sheets. A book may have a list after each chapter; an appendix stays."""
    lines = [line for sheet in sheets for line in sheet.lines]
    listed: set[int] = set()
    taken: list[str] = []
    at = 0
    while at < len(lines):
        end = _end_of_list(lines, at) if _starts_list(lines, at) else at
        listed.update(map(id, lines[at:end]))
        taken += entries(lines[at if _NUMBERED.match(lines[at].text) else at + 1 : end])
        at = max(end, at + 1)
    for sheet in sheets:
        sheet.lines = [line for line in sheet.lines if id(line) not in listed]
    return taken


def _starts_list(lines: list[Line], at: int) -> bool:
    text = lines[at].text
    if len(text) < 30 and not text[0].islower() and HEADING.fullmatch(re.sub(r"(?<=\b[A-Z]) (?=[A-Z])", "", text)):
        # In a table of contents, or at the head of a table's column, no entries follow.
        return any(_DATED.search(line.text) for line in lines[at + 1 : at + 10])
    if (first := _NUMBERED.match(text)) and first[1] == "1":  # Physics journals print no heading.
        following = lines[at : at + 20]
        numbers = [found[1] for line in following if (found := _NUMBERED.match(line.text))]
        return numbers[:3] == ["1", "2", "3"] and sum(bool(_DATED.search(line.text)) for line in following) >= 3
    return False


def _end_of_list(lines: list[Line], start: int) -> int:
    size = median(line.size for line in lines[start + 1 : start + 7])
    last_dated, undated = start, 0
    for at in range(start + 1, len(lines)):
        line = lines[at]
        if _SEQUEL.match(line.text) or (
            line.size > size * 1.15 and len(line.text) > 3 and not _DATED.search(line.text)
        ):
            break
        if undated > _LONGEST_ENTRY:
            break
        last_dated, undated = (at, 0) if _DATED.search(line.text) else (last_dated, undated + len(line.text))
    else:
        at = len(lines)
    if at - last_dated <= 5:
        return at
    return next((end + 1 for end in range(last_dated, last_dated + 5) if lines[end].text.endswith(".")), last_dated + 1)
