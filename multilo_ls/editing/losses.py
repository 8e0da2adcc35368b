"""What an edit would lose or change of the writer's."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from multilo_ls.core.span import Span
from multilo_ls.core.word_diff import word_edits
from multilo_ls.editing.passages import quoted, sentences_around
from multilo_ls.editing.reading import differing_blocks
from multilo_ls.editing.swaps import swaps
from multilo_ls.editing.translation import is_respelling, is_translation
from multilo_ls.editing.valuables import CITATION, NUMBER, Valuable, valuables
from multilo_ls.manuscript.manuscript import Manuscript


class Comparison:
    """`original` is `before` without what the run has written."""

    def __init__(self, before: Manuscript, after: Manuscript, original: Manuscript) -> None:
        self.before, self.after, self.original = before, after, original
        self.gone, self.come = differing_blocks(before, after), differing_blocks(after, before)
        self.old, self.new = valuables(before, self.gone), valuables(after, self.come, every_quotation=True)
        self._edits = word_edits(before.text, after.text)

    @cached_property
    def surplus(self) -> Counter[tuple[str, str]]:
        """How many more of each thing the edited text has than the original. Negative where it has fewer."""
        original, after = self.original, self.after
        counts = Counter(item.key for item in valuables(after, differing_blocks(after, original), every_quotation=True))
        counts.subtract(item.key for item in valuables(original, differing_blocks(original, after)))
        return counts

    def added(self) -> list[Valuable]:
        return self._extra(self.new, self.old, [])

    def losses(self) -> Iterator[str]:
        lost = [item for item in self._extra(self.old, self.new, self._edited) if not self._is_excused(item)]
        added = self.added()
        for item in lost:
            if translated := next((new for new in added if self._is_translated(item, new)), None):
                added.remove(translated)
                continue
            successor = self._successor(item, added)
            if successor and _shown(successor, self.after) != _shown(item, self.before):
                yield f"The {item.kind} {_shown(item, self.before)} would become {_shown(successor, self.after)}."
            elif not item.droppable:
                yield f"The {item.kind} {_shown(item, self.before)} would be lost or changed."
        for one, other in swaps(self.before.text, self.after.text, self.old, self.new):
            if not (self._is_runs(one) and self._is_runs(other)):
                yield f"{_shown(one, self.before)} and {_shown(other, self.before)} would change places."

    @cached_property
    def _edited(self) -> list[Span]:
        return [edit.span for edit in self._edits]

    @cached_property
    def _runs_words(self) -> list[Span]:
        return [edit.span for edit in word_edits(self.before.text, self.original.text)]

    @cached_property
    def _flat_after(self) -> str:
        return " ".join(self.after.text.split())

    def _extra(self, these: list[Valuable], those: list[Valuable], edited: list[Span]) -> list[Valuable]:
        """What `these` have more of. Among equal things, those that the edit touches are the ones that went."""
        extra = Counter(item.key for item in these) - Counter(item.key for item in those)
        candidates = [item for item in these if extra[item.key]]
        found = []
        for item in sorted(candidates, key=lambda item: not any(item.span.overlaps(span) for span in edited)):
            if extra[item.key]:
                extra[item.key] -= 1
                found.append(item)
        return sorted(found, key=lambda item: item.span)

    def _is_runs(self, item: Valuable) -> bool:
        return any(item.span.overlaps(span) for span in self._runs_words)

    def _is_excused(self, item: Valuable) -> bool:
        """The run wrote it, or copied its sentence elsewhere to move it. Either way none of the writer's is missing."""
        if not self._runs_words or self.surplus[item.key] < 0:
            return False
        sentence = sentences_around(self.before.text, item.span).of(self.before.text)
        return self._is_runs(item) or " ".join(sentence.split()) in self._flat_after

    def _is_translated(self, old: Valuable, new: Valuable) -> bool:
        before, after = self.before.text, self.after.text
        return (
            old.kind == new.kind == NUMBER
            and is_respelling(old.span.of(before), new.span.of(after))
            and is_translation(
                sentences_around(before, old.span).of(before), sentences_around(after, new.span).of(after)
            )
        )

    def _successor(self, item: Valuable, added: list[Valuable]) -> Valuable | None:
        """The new thing of the same kind that stands where the lost one stood."""
        start, end = item.span.start, item.span.end
        for edit in self._edits:
            growth = len(edit.text) - (edit.span.end - edit.span.start)
            if edit.span.overlaps(item.span):
                start -= max(item.span.start - edit.span.start, 0)
                end += growth + max(edit.span.end - item.span.end, 0)
            elif edit.span.end <= item.span.start:
                start, end = start + growth, end + growth
        return next((new for new in added if new.kind == item.kind and new.span.overlaps(Span(start, end))), None)


def _shown(item: Valuable, manuscript: Manuscript) -> str:
    return quoted(item.value if item.kind == CITATION else item.span.of(manuscript.text), 80)
