"""Keeping a hard-wrapped paragraph's line breaks while its words change."""

import re

from multilo_ls.core.edit import Edit
from multilo_ls.core.span import Span
from multilo_ls.editing.passages import PARAGRAPH_BREAK

_BREAK = re.compile(r"[ \t]*(?:\r\n?|\n)[ \t>]*")
_STARTS_STRUCTURE = re.compile(r"[-*+#|>=:%`\s]|\d+[.)]\s|\\(?:item|begin|end|\w*section|par)|\$\$|$")
_OWNS_ITS_LINE = re.compile(r"^\s*(?:[#|=]|```|\\(?:begin|end|\w*section))|(?<!\\)%|//|<-|[\\{};]\s*$")


def is_soft_break(text: str, space: Span) -> bool:
    """True where a space and a line break mean the same: between two words of running prose."""
    line = text[max(text.rfind("\n", 0, space.start) + 1, space.start - 500) : space.start]
    return bool(line.strip()) and not _OWNS_ITS_LINE.search(line) and not _STARTS_STRUCTURE.match(text, space.end)


def with_line_breaks(text: str, edits: list[Edit]) -> list[Edit]:
    """The edits, changed so that they keep those soft line breaks that they can."""
    kept: list[Edit] = []
    for index, edit in enumerate(edits):
        room = Span(
            kept[-1].span.end if kept else 0,
            edits[index + 1].span.start if index + 1 < len(edits) else len(text),
        )
        kept.append(_rewrapped(text, edit) if edit.text else _sparing_break(text, edit.span, room))
    return kept


def _soft_breaks(text: str, span: Span) -> list[Span]:
    breaks = (Span(*found.span()) for found in _BREAK.finditer(text, span.start, span.end))
    return [space for space in breaks if is_soft_break(text, space)]


def _sparing_break(text: str, span: Span, room: Span) -> Edit:
    """A deletion has a space on either side and takes one along. Let that be the plain one."""
    for space in _soft_breaks(text, span):
        if space.end == span.end and space.start > span.start > room.start and text[span.start - 1] == " ":
            return Edit(Span(span.start - 1, space.start), "")
        if space.start == span.start and space.end < span.end < room.end and text[span.end] == " ":
            return Edit(Span(space.end, span.end + 1), "")
    return Edit(span, "")


def _rewrapped(text: str, edit: Edit) -> Edit:
    """A replacement on one line gets the breaks of the words that it replaces, each at about the same column."""
    if "\n" in edit.text or "\r" in edit.text or PARAGRAPH_BREAK.search(edit.span.of(text)):
        return edit
    spaces = [
        found.start()
        for found in re.finditer(r"(?<=\S) (?=\S)", edit.text)
        if is_soft_break(edit.text, Span(*found.span()))
    ]
    new = list(edit.text)
    for space in _soft_breaks(text, edit.span):
        if spaces:
            wanted = space.start - edit.span.start
            nearest = min(spaces, key=lambda offset: abs(offset - wanted))
            new[nearest] = space.of(text)
            spaces = spaces[spaces.index(nearest) + 1 :]
    return Edit(edit.span, "".join(new))
