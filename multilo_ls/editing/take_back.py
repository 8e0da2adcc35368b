"""Taking a run's edits out of a text that has been typed in since."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from multilo_ls.core.edit import Edit
from multilo_ls.core.lines import LineIndex
from multilo_ls.core.span import Span
from multilo_ls.core.word_diff import word_edits
from multilo_ls.editing.drift import Drift, extent, rewrites
from multilo_ls.editing.passages import SENTENCE_BREAK, cite_place, stripped


@dataclass(frozen=True, slots=True)
class Inverse:
    edits: tuple[Edit, ...]
    """They take the run's work out of the current text."""
    kept: tuple[Span, ...] = ()
    """Where its work has to stay, because the same words were changed since."""

    def describe_kept(self, current: str) -> tuple[str, ...]:
        lines = LineIndex(current)
        return tuple(dict.fromkeys(cite_place(lines, span) for span in self.kept))


def take_back(written: str, without: str, current: str) -> Inverse:
    """`written` is the text as the run left it, and `without` is that text had the run done nothing."""
    inverse = word_edits(written, without)
    if current == written:
        return Inverse(inverse)
    drift = Drift(written, current)
    edits: list[Edit] = []
    kept: list[Span] = []
    # Half of a rewritten phrase would be nonsense, so each goes back whole or not at all.
    for rewrite in rewrites(written, (edit for edit in inverse if not drift.is_made(edit))):
        if carried := _carried(drift, rewrite):
            edits += carried
        elif len(rewrite) == 1 and not rewrite[0].text:
            _remove_untouched(drift, rewrite[0].span, edits, kept)
        else:
            kept.append(drift.around(extent(rewrite)))
    apart: list[Edit] = []
    for edit in sorted(edits, key=lambda edit: edit.span):
        if apart and edit.span.start < apart[-1].span.end:
            kept.append(edit.span)
        else:
            apart.append(edit)
    return Inverse(tuple(apart), tuple(kept))


def _carried(drift: Drift, rewrite: list[Edit]) -> list[Edit]:
    for carry in (drift.carry, drift.carry_moved):
        carried = [moved for edit in rewrite if (moved := carry(edit))]
        if len(carried) == len(rewrite):
            return carried
    return []


def _remove_untouched(drift: Drift, added: Span, edits: list[Edit], kept: list[Span]) -> None:
    """Of a passage that the run added, only the sentences that were typed in stay, each with the space beside it."""
    sentences = list(_sentences(drift.base, added))
    for sentence in sentences:
        if removal := drift.carry(Edit(sentence, "")):
            edits.append(removal)
        elif drift.around(sentence).of(drift.current).strip():
            kept.append(stripped(drift.current, drift.around(sentence)))


def _sentences(text: str, span: Span) -> Iterator[Span]:
    stops = SENTENCE_BREAK.finditer(text, span.start, span.end)
    leads_with_space = text[span.start].isspace()
    cuts = {stop.start() + len(stop[0].rstrip()) if leads_with_space else stop.end() for stop in stops}
    return (Span(*pair) for pair in pairwise(sorted({span.start, *cuts, span.end})))
