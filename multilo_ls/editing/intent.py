"""Which differences between a model's old and new text it means, and which come from quoting loosely."""

import re
from collections.abc import Iterator

from multilo_ls.core.edit import Edit
from multilo_ls.core.span import Span
from multilo_ls.core.word_diff import word_edits
from multilo_ls.editing.drift import growth
from multilo_ls.editing.matching import Match
from multilo_ls.editing.passages import LINE_BREAK
from multilo_ls.editing.typography import flattened
from multilo_ls.editing.wrapping import is_soft_break

_STARTS_ITEM = re.compile(r"[-*+#] |\d+[.)] |\\item\b")
_OPENS_COMMENT = re.compile(r"(?<![\\\d])%|(?<!:)//|#+ ")
_LINE_LENGTH = 80


def intended_changes(text: str, match: Match, old: str, new: str) -> list[Edit]:
    """Beside a change of words, a moved line break or a straightened quote is a slip. Alone, it is the point."""
    changes = word_edits(old, new)
    breaks = [("\n" in here.of(old), bool(LINE_BREAK.search(there.of(text)))) for here, there in match.pieces()]
    wraps_anew, is_one_line = (True, False) in breaks, not any(in_file for _, in_file in breaks)
    is_loose = wraps_anew or (False, True) in breaks
    meant, shift, added_mark = [], 0, -1
    for change in (part for whole in changes for part in _spaces_apart(old, whole)):
        was, start = change.span.of(old), change.span.start + shift
        shift += growth(change)
        if {was, change.text} == {"\n", " "}:
            is_soft = is_soft_break(old, change.span) and is_soft_break(new, Span(start, start + 1))
            ends_added_comment = added_mark > new.rfind("\n", 0, start)
            if not (is_soft or is_loose) or ends_added_comment or _moves_item(old, change, new, start):
                meant.append(change)
        elif flattened(was) != change.text:
            for mark in _OPENS_COMMENT.finditer(new, start, start + len(change.text)):
                added_mark = mark.start()
            is_short = len(change.text) < _LINE_LENGTH
            if (wraps_anew and (is_short or is_one_line)) or (is_short and is_one_line):
                change = Edit(change.span, _unwrapped(new, Span(start, start + len(change.text)), wraps_anew))
            meant.append(change)
    return meant or list(changes)


def _moves_item(old: str, change: Edit, new: str, start: int) -> bool:
    """A list item gets a line of its own, or new words that look like one must not get one."""
    was_item = change.text == " " and _STARTS_ITEM.match(old, change.span.end)
    return bool(_STARTS_ITEM.match(new, start + 1)) and not was_item


def _spaces_apart(old: str, change: Edit) -> Iterator[Edit]:
    """A space that became a line break next to a changed word is a change of its own."""
    was, (start, end), text = change.span.of(old), (change.span.start, change.span.end), change.text
    if min(len(was), len(text)) > 1 and {was[0], text[0]} == {"\n", " "}:
        yield Edit(Span(start, start + 1), text[0])
        was, start, text = was[1:], start + 1, text[1:]
    if was and text and {was[-1], text[-1]} == {"\n", " "} and (was + text).strip():
        yield from (Edit(Span(start, end - 1), text[:-1]), Edit(Span(end - 1, end), text[-1]))
    else:
        yield Edit(Span(start, end), text)


def _unwrapped(new: str, added: Span, between_sentences_too: bool) -> str:
    def joined(found: re.Match[str]) -> str:
        at = added.start + found.start()
        is_wrapping = is_soft_break(new, Span(at, at + 1)) and (between_sentences_too or new[at - 1] not in ".!?:")
        return " " if is_wrapping else "\n"

    return re.sub("\n", joined, added.of(new))
