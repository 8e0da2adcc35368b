"""Taking a run's edits out of a text that has been typed in since."""

from dataclasses import dataclass
from itertools import pairwise

from multilo_ls.core.edit import Edit
from multilo_ls.core.lines import LineIndex
from multilo_ls.core.span import Span
from multilo_ls.core.word_diff import word_edits
from multilo_ls.editing.drift import Drift, extent, rewrites
from multilo_ls.editing.passages import PARAGRAPH_BREAK, SENTENCE_BREAK, cite_place, stripped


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
            rest = _thin_out(drift, rewrite[0].span)
            edits += rest.edits
            kept += rest.kept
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


def _thin_out(drift: Drift, added: Span) -> Inverse:
    """Of a passage that the run added, only the sentences that were typed in stay."""
    text, region = drift.current, drift.around(added)
    moved = (drift.carry_moved(Edit(sentence, "")) for sentence in _sentences(drift.base, added))
    edits = [edit for edit in moved if edit and not edit.span.overlaps(region)]
    staying = [span for span in _sentences(text, region) if any(span.overlaps(typed) for typed in drift.typed_in)]
    if not staying:
        return Inverse((*edits, Edit(region, "")) if region.of(text).strip() else tuple(edits))
    words = stripped(text, region)
    edits += Edit(Span(words.start, staying[0].start), ""), Edit(Span(staying[-1].end, words.end), "")
    for one, other in pairwise(staying):
        if (between := Span(one.end, other.start)).of(text).strip():
            edits.append(Edit(between, _widest_space(between.of(text))))
    shared = [span for span in staying if not any(typed.contains(span) for typed in drift.typed_in)]
    return Inverse(tuple(edit for edit in edits if edit.span.start < edit.span.end), tuple(shared))


def _sentences(text: str, span: Span) -> list[Span]:
    cuts = {span.start, *(stop.end() for stop in SENTENCE_BREAK.finditer(text, span.start, span.end)), span.end}
    return [words for pair in pairwise(sorted(cuts)) if (words := stripped(text, Span(*pair))).start < words.end]


def _widest_space(text: str) -> str:
    """A paragraph break if the text holds one, or else the space that it starts with."""
    found = PARAGRAPH_BREAK.search(text)
    return found[0] if found else text[: len(text) - len(text.lstrip())]
