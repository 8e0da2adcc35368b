"""Getting one change into a file: history first, then the editor or the disk."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from multilo_ls.core.edit import Edit, Revision
from multilo_ls.core.editor import Editor
from multilo_ls.core.problem import Problem
from multilo_ls.core.word_diff import word_edits
from multilo_ls.editing.author import Author
from multilo_ls.editing.content import Content, Form, read_content
from multilo_ls.editing.history import History
from multilo_ls.editing.rebase import Conflict, rebase
from multilo_ls.editing.trash import Trash
from multilo_ls.editing.version import Cause
from multilo_ls.project.atomic import remove_leftovers, write_atomically

ATTEMPTS = 20


@dataclass(frozen=True, slots=True)
class Target:
    """What a file should become. No content deletes it."""

    content: Content | None
    edits: tuple[Edit, ...] | None = None
    """The way there from the current text, if it is known."""


@dataclass(frozen=True, slots=True)
class Landed:
    before: Content | None
    after: Content | None
    revision: Revision
    """Without edits if either side is binary."""


Plan = Callable[[Content | None], Target]
"""Given the file as it is now. It is asked again whenever the file changes before the change lands."""


@dataclass(frozen=True)
class Landing:
    editor: Editor
    history: History
    trash: Trash

    async def land(self, path: Path, plan: Plan, author: Author, cause: Cause, on_disk: bool = False) -> Landed:
        """The caller holds the file's lock. `on_disk` looks past a buffer that outlived its file."""
        for _ in range(ATTEMPTS):
            buffer = None if on_disk else self.editor.buffer(path)
            change = await asyncio.to_thread(_prepare, path, buffer, plan)
            if change.before == change.after:
                return change
            if buffer is not None and self.editor.buffer(path) != buffer:
                continue
            forget = await asyncio.to_thread(self.history.keep, path, change.before, change.after, author, cause)
            try:
                landed = await self._put(change, buffer, author, on_disk)
            except Problem:
                await asyncio.to_thread(forget)
                raise
            if landed:
                await asyncio.to_thread(self.history.prune, path)
                return change
            await asyncio.to_thread(forget)
        raise Problem(f"{path.name} kept changing, so the edit was not made. Try again.")

    async def _put(self, change: Landed, buffer: str | None, author: Author, on_disk: bool) -> bool:
        path = change.revision.path
        if not on_disk and self.editor.buffer(path) != buffer:
            return False
        if buffer is not None and change.after:
            return await self._edit_buffer(change.revision)
        return await asyncio.to_thread(self._write, change, author, check=buffer is None)

    async def _edit_buffer(self, revision: Revision) -> bool:
        if not revision.edits or await self.editor.apply(revision):
            return True
        now = self.editor.buffer(revision.path)
        if now == revision.base:
            raise Problem(f"The editor did not take the edit to {revision.path.name}. It may be read-only.")
        # The edit may have landed together with a keystroke. Sending it again would make it twice.
        with suppress(Conflict):
            return now is not None and not (await asyncio.to_thread(rebase, revision, now)).edits
        return False

    def _write(self, change: Landed, author: Author, check: bool) -> bool:
        path, before, after = change.revision.path, change.before, change.after
        if after is None:
            assert before
            self.trash.add(path, before, author)
        remove_leftovers(path)
        # Another program may have saved the file while its history was being written.
        if check and read_content(path) != before:
            return False
        if after:
            write_atomically(path, after.encode(path.name), keep_links=True)
            if before is None and after.form.mode is not None:
                with suppress(OSError):
                    path.chmod(after.form.mode & 0o777)
            return True
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise Problem(f"{path.name} can't be deleted: {error.strerror}.") from error
        return True


def current_content(path: Path, buffer: str | None) -> Content | None:
    saved = read_content(path)
    if buffer is None:
        return saved
    return Content(buffer, saved.form if saved and not saved.form.binary else Form())


def _prepare(path: Path, buffer: str | None, plan: Plan) -> Landed:
    before = current_content(path, buffer)
    target = plan(before)
    after, base = target.content, before.text if before else ""
    if after and buffer is None:
        after.encode(path.name)  # Refuses a character that the file can't hold before any record is made.
    if any(content and content.form.binary for content in (before, after)):
        if buffer is not None:
            raise Problem(f"{path.name} is open as text, and can't take binary data. Close it and try again.")
        return Landed(before, after, Revision(path, "", ()))
    edits = word_edits(base, after.text if after else "") if target.edits is None else target.edits
    return Landed(before, after, Revision(path, base, edits))
