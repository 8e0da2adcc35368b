"""What became of a text while something else referred to it."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import accumulate

from multilo_ls.core.edit import Edit
from multilo_ls.core.lines import line_ending
from multilo_ls.core.span import Span
from multilo_ls.core.word_diff import WORD, word_edits
from multilo_ls.editing.passages import LINE_BREAK, PARAGRAPH_BREAK, SENTENCE_BREAK, sentences_around, stripped

_STRAY_WORDS = 2
"""So few shared words between two changes are taken for chance: both are part of one rewrite."""
_TELLING_WORDS = 4
"""A sentence this long that turns up elsewhere was moved there."""


class Drift:
    """Carries places and edits from `base` over the changes that led to `current`."""

    def __init__(self, base: str, current: str) -> None:
        self.base, self.current = base, current
        self._changes = word_edits(base, current)
        self._starts = [change.span.start for change in self._changes]
        self._ends = [change.span.end for change in self._changes]
        self._shifts = [0, *accumulate(growth(change) for change in self._changes)]
        typed = (change for change in self._changes if not _rewraps(change.span.of(base), change.text))
        self._typed = [extent(rewrite) for rewrite in rewrites(base, typed, _removes)]
        self._endings = line_ending(base), line_ending(current)

    @cached_property
    def typed_in(self) -> list[Span]:
        """The changes, as places in the current text. Rewrapping is no change."""
        return [
            Span(change.span.start + shift, change.span.start + shift + len(change.text))
            for change, shift in zip(self._changes, self._shifts, strict=False)
            if not _rewraps(change.span.of(self.base), change.text)
        ]

    def around(self, span: Span) -> Span:
        """Where the span now stands, grown to hold whatever replaced its edges."""
        first, last = bisect_right(self._ends, span.start), bisect_left(self._starts, span.end)
        if first > last:
            return span.shifted(self._shifts[first])
        start = min(span.start, self._starts[first]) if first < last else span.start
        end = max(span.end, self._ends[last - 1]) if first < last else span.end
        return Span(start + self._shifts[first], end + self._shifts[last])

    def is_made(self, edit: Edit) -> bool:
        index = bisect_left(self._starts, edit.span.start)
        return self._changes[index : index + 1] == (edit,)

    def carry(self, edit: Edit) -> Edit | None:
        """The same edit to the current text, or None if its words were changed."""
        index = bisect_right(self._typed, edit.span.start, key=lambda span: span.end)
        if (index < len(self._typed) and self._typed[index].overlaps(edit.span)) or self._repeats(edit):
            return None
        span = self.around(edit.span)
        if span.start == span.end and edit.text.endswith("\n") and not edit.text[0].isspace():
            # New lines go before whatever was typed at the same place, as that belongs to the line that follows.
            span = edit.span.shifted(self._shifts[bisect_left(self._ends, edit.span.start)])
            if self.current[span.start - 1 : span.start] not in ("", "\n"):
                span = self.around(edit.span)
        if edit.span.of(self.base).split() != span.of(self.current).split():
            return None
        return Edit(span, self._with_current_endings(edit.text))

    def carry_moved(self, edit: Edit) -> Edit | None:
        """The same edit, if its sentences were cut and pasted without a change."""
        passage = stripped(self.base, sentences_around(self.base, edit.span))
        passage = Span.covering(passage, edit.span)
        text = passage.of(self.base)
        if len(text.split()) < _TELLING_WORDS or self.base.count(text) != 1 or self.current.count(text) != 1:
            return None
        return None if self._repeats(edit) else edit.shifted(self.current.index(text) - passage.start)

    def _repeats(self, edit: Edit) -> bool:
        """Both added much the same words at one place. Keeping both would say it twice."""
        if _removes(edit):
            return False
        near = self._changes[bisect_left(self._ends, edit.span.start) : bisect_right(self._starts, edit.span.end)]
        words, theirs = set(WORD.findall(edit.text)), {word for change in near for word in WORD.findall(change.text)}
        return 2 * len(words & theirs) > len(words)

    def _with_current_endings(self, text: str) -> str:
        old, new = self._endings
        return LINE_BREAK.sub(new, text) if old != new and old in self.base and new in self.current else text


def rewrites(text: str, edits: Iterable[Edit], binds: Callable[[Edit], bool] = lambda _edit: True) -> list[list[Edit]]:
    """Sorted edits, grouped where they are parts of one rewrite. Of two neighbours, one must be an edit that binds."""
    groups: list[list[Edit]] = []
    for edit in edits:
        if groups and (binds(groups[-1][-1]) or binds(edit)) and _is_stray(text, groups[-1][-1].span, edit.span):
            groups[-1].append(edit)
        else:
            groups.append([edit])
    return groups


def extent(edits: list[Edit]) -> Span:
    return Span(edits[0].span.start, edits[-1].span.end)


def growth(edit: Edit) -> int:
    return len(edit.text) - (edit.span.end - edit.span.start)


def _is_stray(text: str, one: Span, other: Span) -> bool:
    if other.start - one.end > 100 or SENTENCE_BREAK.search(text[max(one.end - 1, 0) : other.start + 1]):
        return False
    return len(text[one.end : other.start].split()) <= _STRAY_WORDS


def _removes(edit: Edit) -> bool:
    return edit.span.start < edit.span.end


def _rewraps(old: str, new: str) -> bool:
    """A line break was moved or respelled. No word was touched."""
    return (
        old.isspace()
        and new.isspace()
        and bool(LINE_BREAK.search(old + new))
        and len(PARAGRAPH_BREAK.findall(old)) == len(PARAGRAPH_BREAK.findall(new))
    )
