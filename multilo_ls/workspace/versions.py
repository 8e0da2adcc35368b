"""History and trash, as every front end offers them."""

from collections.abc import Collection
from pathlib import Path

from multilo_ls.core.problem import Problem
from multilo_ls.editing.desk import Desk
from multilo_ls.editing.version import Cause, Version


def label(version: Version) -> str:
    author = version.author
    if author.run_id:
        return f"before {author.agent} (run {author.run_id}{', undone' * version.undone})"
    causes = {Cause.SAVE: "saved", Cause.DELETE: "deleted", Cause.EDIT: "before an edit", Cause.UNDO: "before an undo"}
    return causes.get(version.cause, "before a restore")


def last_run(desk: Desk, among: Collection[str] | None = None) -> str:
    runs = (version.author.run_id for version in desk.history.versions() if not version.undone)
    if not (run_id := next((run for run in runs if run and (among is None or run in among)), None)):
        raise Problem("No run has edits left to undo.")
    return run_id


def text(desk: Desk, id_: str) -> str:
    """Of a version, or of an item in the trash."""
    if any(item.id == id_ for item in desk.trash.items()):
        return content.text if (content := desk.trash.record(id_).before) and not content.form.binary else ""
    return desk.history.text(id_)


async def restore(desk: Desk, id_: str) -> Path:
    """A version, or an item of the trash."""
    if any(item.id == id_ for item in desk.trash.items()):
        return await desk.restore_deleted(id_)
    return await desk.restore(id_)
