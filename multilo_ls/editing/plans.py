"""What each kind of change makes of a file, given the file as it is at that moment."""

from pathlib import Path

from multilo_ls.core.edit import Revision
from multilo_ls.core.problem import Problem
from multilo_ls.core.word_diff import word_edits
from multilo_ls.editing.content import Content
from multilo_ls.editing.landing import Target
from multilo_ls.editing.rebase import rebase


def revise(revision: Revision, current: Content | None) -> Target:
    name = revision.path.name
    if current is None and revision.base:
        raise Problem(f"{name} has been deleted or renamed, so the edit was not made.")
    if current and current.form.binary:
        raise Problem(f"{name} is binary, or can't be saved back in its encoding without damage. Save it as UTF-8.")
    if any("\0" in edit.text for edit in revision.edits):
        raise Problem(f"The new text for {name} holds a NUL character, so the edit was not made.")
    current = current or Content("")
    rebased = rebase(revision, current.text)
    return Target(current.with_text(rebased.result), rebased.edits)


def delete(path: Path, current: Content | None) -> Target:
    if current is None:
        raise Problem(f"{path.name} does not exist.")
    return Target(None)


def restore(path: Path, old: Content, seen: Content | None, current: Content | None) -> Target:
    """`seen` is the file as it was when the writer asked. What they have typed since then stays."""
    if current is None or seen is None or any(content.form.binary for content in (old, seen, current)):
        return Target(old.savable())
    return revise(Revision(path, seen.text, word_edits(seen.text, old.text)), current)


def recreate(path: Path, old: Content, current: Content | None) -> Target:
    if current:
        raise Problem(f"There is a new {path.name}, which stays. Rename it, then restore the deleted one.")
    return Target(old.savable())
