"""Making an edit that was planned against older text."""

from itertools import pairwise

from multilo_ls.core.edit import Edit, Revision
from multilo_ls.core.problem import Problem
from multilo_ls.editing.drift import Drift
from multilo_ls.editing.passages import quoted, sentences_around


class Conflict(Problem):
    """The writer and an edit touched the same words. The writer's stay."""


def rebase(revision: Revision, current_text: str) -> Revision:
    """The same change to the current text: all of it, or a `Conflict`. Parts that are already there drop out."""
    if revision.base == current_text:
        return revision
    if revision.result == current_text:
        return Revision(revision.path, current_text, ())
    if not revision.base:
        raise Conflict(f"{revision.path.name} already has text, which stays. Read it, and edit it instead.")
    drift = Drift(revision.base, current_text)
    carried: list[Edit] = []
    for edit in sorted(revision.edits, key=lambda edit: edit.span):
        if drift.is_made(edit):
            continue
        moved = drift.carry(edit) or drift.carry_moved(edit)
        if moved is None:
            raise _conflict(revision, drift, edit)
        carried.append(moved)
    carried.sort(key=lambda edit: edit.span)
    if any(one.span.overlaps(other.span) for one, other in pairwise(carried)):
        raise _conflict(revision, drift, revision.edits[0])
    return Revision(revision.path, current_text, tuple(carried))


def _conflict(revision: Revision, drift: Drift, edit: Edit) -> Conflict:
    passage = sentences_around(drift.base, edit.span)
    was, now = passage.of(drift.base), sentences_around(drift.current, drift.around(passage)).of(drift.current)
    if drift.around(passage).of(drift.current).strip():
        change = f"{quoted(was, 400)} now reads {quoted(now, 400)}"
    else:
        change = f"they removed {quoted(was, 400)}"
    return Conflict(
        f"The writer changed the same words in {revision.path.name} meanwhile: {change}. "
        "Their wording stays, and this edit was not made. Read the passage again if it still needs a change."
    )
