"""The one door through which a project's files are changed."""

import asyncio
from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

from multilo_ls.core.edit import Revision
from multilo_ls.core.editor import Editor
from multilo_ls.core.problem import Problem
from multilo_ls.editing import plans
from multilo_ls.editing.ai_log import Action, AiLog
from multilo_ls.editing.author import WRITER, Author
from multilo_ls.editing.changes import FileChange, file_change
from multilo_ls.editing.content import Content
from multilo_ls.editing.history import History
from multilo_ls.editing.landing import Landed, Landing, Plan, Target, current_content
from multilo_ls.editing.locks import Locks
from multilo_ls.editing.reading import sections_of
from multilo_ls.editing.run_record import without_run
from multilo_ls.editing.shelf import Place, now
from multilo_ls.editing.trash import Trash
from multilo_ls.editing.undo import UndoneFile, UndoReport, undo_in_file
from multilo_ls.editing.version import Cause, Version
from multilo_ls.project.files import Files
from multilo_ls.project.folders import state_folder


class Desk:
    """The methods that aren't async read or write whole files, and may be called from a thread."""

    def __init__(self, files: Files, editor: Editor, in_project: bool, clock: Callable[[], datetime] = now) -> None:
        self.files = files
        self._editor = editor
        self._place = Place(files, in_project, clock)
        self.history, self.trash, self.ai_log = History(self._place), Trash(self._place), AiLog(self._place)
        self._landing = Landing(editor, self.history, self.trash)
        self._locks = Locks(self._place)

    def keeps_history(self, path: Path) -> bool:
        """If not, a change to the file can be undone only while this process lives."""
        return self._place.keeps(path)

    async def apply(self, revision: Revision, author: Author) -> Revision:
        """Make an edit, rebased onto the current text, and return it as it was made."""
        return (await self._change(revision.path, partial(plans.revise, revision), author, Cause.EDIT)).revision

    async def write_bytes(self, path: Path, data: bytes, author: Author) -> None:
        """Create a file, or replace one whole."""
        await self._change(path, lambda _current: Target(Content.of(data)), author, Cause.EDIT)

    async def delete(self, path: Path, author: Author) -> None:
        await self._change(path, partial(plans.delete, path), author, Cause.DELETE)

    async def restore(self, version: Version | str) -> Path:
        """Bring a file back to a version of the history. What that replaces becomes a version too."""
        record = await asyncio.to_thread(self.history.record, version)
        path = self.history.path(record.version)
        if record.before is None:
            raise Problem(f"{record.version.name} did not exist yet in that version. Undo the run that created it.")
        await self._change(
            path, partial(plans.restore, path, record.before, self._current(path)), WRITER, Cause.RESTORE
        )
        return path

    async def restore_deleted(self, item: Version | str) -> Path:
        """Put a file back from the trash."""
        record = await asyncio.to_thread(self.trash.record, item)
        path, content = self.history.path(record.version), record.before or Content("")
        plan = partial(plans.recreate, path, content)
        await self._locks.holding(path, partial(self._landing.land, path, plan, WRITER, Cause.RESTORE, on_disk=True))
        await asyncio.to_thread(self.trash.discard, path, content)
        return path

    async def undo(self, run_id: str) -> UndoReport:
        """Take a run's edits back in every file. Trouble with one file doesn't stop the others."""
        await self.settle()
        if not (versions := await asyncio.to_thread(self.history.of_run, run_id)):
            raise Problem(f"Run {run_id} changed no file, or its history has expired.")
        return UndoReport(tuple([await self._undo(version) for version in versions]))

    async def settle(self) -> None:
        """A change that had begun when its caller was cancelled is still finished. Wait for those."""
        await self._locks.settle()

    def changes(self, run_id: str) -> list[FileChange]:
        paths = {self.history.path(version): version for version in self.history.of_run(run_id)}
        found = (file_change(path, self.history.record(paths[path]), self._current(path)) for path in paths)
        return [change for change in found if change]

    def text_without(self, run_id: str, path: Path, text: str) -> str:
        """A file's current `text` less what the run has written: all that the guard has to protect."""
        if not (record := self.history.run_record(path, run_id)):
            return text
        content = without_run(record, (record.written or Content("")).with_text(text)).content
        return content.text if content else ""

    def record_save(self, path: Path, text: str) -> None:
        if self._is_recording(path) and (content := current_content(path, text)):
            self.history.keep_save(path, content)

    def record_deletion(self, path: Path, last_text: str) -> None:
        """Put a manuscript that the writer deleted in the trash."""
        if self._is_recording(path):
            self.trash.add(path, Content(last_text), WRITER)

    def _is_recording(self, path: Path) -> bool:
        return self._place.keeps(path) and state_folder(self.files.root).is_dir()

    def _current(self, path: Path) -> Content | None:
        return current_content(path, self._editor.buffer(path))

    async def _change(self, path: Path, plan: Plan, author: Author, cause: Cause) -> Landed:
        async def work() -> Landed:
            if author.model:
                self.ai_log.check()
            landed = await self._landing.land(path, plan, author, cause)
            if author.model and landed.before != landed.after:
                await asyncio.to_thread(self._log, landed, author)
            return landed

        return await self._locks.holding(path, work)

    def _log(self, landed: Landed, author: Author) -> None:
        action: Action = "deleted" if landed.after is None else "created" if landed.before is None else "edited"
        sections = sections_of(landed.revision) if action == "edited" else [""]
        self.ai_log.add(landed.revision.path, author, action, sections)

    async def _undo(self, version: Version) -> UndoneFile:
        path = self.history.path(version)
        try:
            undone = await self._locks.holding(path, partial(undo_in_file, self._landing, version))
        except Problem as problem:
            return UndoneFile(path, version.name, changed=False, kept=(str(problem),))
        if undone.changed:
            self.ai_log.add(path, version.author, "partly undone" if undone.kept else "undone")
        return undone
