"""Telling a run's work in a file from the writer's."""

from dataclasses import dataclass

from multilo_ls.core.edit import Edit, apply_edits
from multilo_ls.editing.content import Content
from multilo_ls.editing.take_back import take_back
from multilo_ls.editing.version import Record


@dataclass(frozen=True, slots=True)
class WithoutRun:
    content: Content | None
    """The file as it would be now had the run done nothing. None if it wouldn't exist."""
    edits: tuple[Edit, ...] | None = None
    """From the current text to that, where the two were merged."""
    kept: tuple[str, ...] = ()


def without_run(record: Record, current: Content | None) -> WithoutRun:
    written, without = record.written, record.without
    if record.version.undone or current == without:
        return WithoutRun(current)
    if current == written:
        return WithoutRun(without)
    if current is None:
        return WithoutRun(None, kept=("the file has been deleted or renamed since",))
    if written is None:
        return WithoutRun(current, kept=("the run deleted it, but there is a new file of that name",))
    if any(content and content.form.binary for content in (current, written, without)):
        return WithoutRun(current, kept=("the file has been replaced since",))
    inverse = take_back(written.text, without.text if without else "", current.text)
    text = apply_edits(current.text, inverse.edits)
    content = current.with_text(text) if text or without else None
    return WithoutRun(content, inverse.edits, inverse.describe_kept(current.text))
