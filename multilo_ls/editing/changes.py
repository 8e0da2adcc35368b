"""What a run did to a file, without what the writer typed meanwhile."""

from dataclasses import dataclass
from pathlib import Path

from multilo_ls.core.edit import Edit, apply_edits
from multilo_ls.core.span import Span
from multilo_ls.core.word_diff import word_edits
from multilo_ls.editing.content import Content
from multilo_ls.editing.diffs import unified
from multilo_ls.editing.drift import Drift, growth
from multilo_ls.editing.passages import sentences_around
from multilo_ls.editing.version import Record


@dataclass(frozen=True, slots=True)
class FileChange:
    path: Path
    name: str
    diff: str
    pairs: tuple[tuple[str, str], ...] = ()
    """The changed sentences, before and after, with their markup. One side is empty where they came or went."""
    spans: tuple[Span, ...] = ()
    """Where the run's words stand in the current text. A span is empty where it only removed some."""
    created: bool = False
    deleted: bool = False


def file_change(path: Path, record: Record, current: Content | None) -> FileChange | None:
    """None if the run left the file as it found it."""
    name, without, written = record.version.name, record.without, record.written
    if without == written:
        return None
    if any(content and content.form.binary for content in (without, written)):
        return FileChange(path, name, f"Binary file {name} changed.\n", (), (), not without, not written)
    old, new = (content.text if content else None for content in (without, written))
    inverse = word_edits(new or "", old or "")
    spans: tuple[Span, ...] = ()
    if written and current and not record.version.undone:
        drift = Drift(written.text, current.text)
        places = (_place(drift, edit) for edit in inverse if not drift.is_made(edit))
        spans = tuple(sorted(place for place in places if place))
    return FileChange(path, name, unified(name, old, new), _pairs(new or "", inverse), spans, not without, not written)


def _place(drift: Drift, edit: Edit) -> Span | None:
    if carried := drift.carry(edit) or drift.carry_moved(edit):
        return carried.span
    span = drift.around(edit.span)
    return span if span.start < span.end else None


def _pairs(new: str, inverse: tuple[Edit, ...]) -> tuple[tuple[str, str], ...]:
    groups: list[tuple[Span, list[Edit]]] = []
    for edit in inverse:
        passage = _passage(new, edit)
        if groups and passage.start < groups[-1][0].end:
            earlier, edits = groups.pop()
            groups.append((Span(earlier.start, max(earlier.end, passage.end)), [*edits, edit]))
        else:
            groups.append((passage, [edit]))
    pairs = (
        (apply_edits(span.of(new), (edit.shifted(-span.start) for edit in edits)).strip(), span.of(new).strip())
        for span, edits in groups
    )
    return tuple((before, after) for before, after in pairs if before != after)


def _passage(new: str, edit: Edit) -> Span:
    """The sentences around an edit, far enough that they are whole on both sides of it."""
    passage = sentences_around(new, edit.span)
    head = new[passage.start : edit.span.start] + edit.text
    old = head + new[edit.span.end : passage.end + 80]
    end = passage.end + growth(edit) - passage.start
    if passage.end < len(new) and sentences_around(old, Span(end, end)).end != end:
        return sentences_around(new, Span(passage.start, passage.end + 1))
    return passage
