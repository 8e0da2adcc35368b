"""Undoing a run in one file."""

import asyncio
from dataclasses import dataclass
from pathlib import Path

from multilo_ls.core.edit import Edit, Revision
from multilo_ls.core.span import Span
from multilo_ls.editing.author import WRITER
from multilo_ls.editing.content import Content
from multilo_ls.editing.landing import Landing, Target
from multilo_ls.editing.run_record import without_run
from multilo_ls.editing.version import Cause, Version


@dataclass(frozen=True, slots=True)
class UndoneFile:
    path: Path
    name: str
    changed: bool
    kept: tuple[str, ...] = ()
    """What had to be left as it is, each with its place or its reason."""


@dataclass(frozen=True, slots=True)
class UndoReport:
    files: tuple[UndoneFile, ...]

    @property
    def complete(self) -> bool:
        return not any(file.kept for file in self.files)

    @property
    def message(self) -> str:
        changed = ", ".join(file.name for file in self.files if file.changed)
        lines = [f"Undid the run in {changed}." if changed else "Nothing of the run was left to undo."]
        if not self.complete:
            lines = [lines[0] if changed else "Nothing was undone.", "Left as it is, so that no later work is lost:"]
            lines += (f"- {file.name}, {place}" for file in self.files for place in file.kept)
        return "\n".join(lines)


async def undo_in_file(landing: Landing, version: Version) -> UndoneFile:
    """The caller holds the file's lock."""
    history = landing.history
    path, record = history.path(version), await asyncio.to_thread(history.record, version)
    kept: tuple[str, ...] = ()

    def plan(current: Content | None) -> Target:
        nonlocal kept
        result = without_run(record, current)
        kept = result.kept if record.version.undone else record.kept + result.kept
        return Target(result.content.savable() if result.content and not current else result.content, result.edits)

    was_deleted = record.written is None and not await asyncio.to_thread(path.exists)
    landed = await landing.land(path, plan, WRITER, Cause.UNDO, on_disk=was_deleted)
    before, after = landed.before, landed.after
    if before and not after and landing.editor.buffer(path) == before.text:
        # Else the next save would bring the run's file back.
        await landing.editor.apply(Revision(path, before.text, (Edit(Span(0, len(before.text)), ""),)))
    if after and not before and record.written is None:
        await asyncio.to_thread(landing.trash.discard, path, after)
    # Where nothing changed, the run's edits may still be unsaved in another process's editor, to be undone there.
    if before != after:
        await asyncio.to_thread(history.mark_undone, record)
    return UndoneFile(path, version.name, before != after, kept)
