"""What a run did, in words that code vouches for."""

from collections.abc import Sequence

from multilo_ls.agents.research import Research
from multilo_ls.core.plural import counted
from multilo_ls.core.suggestion import Suggestion
from multilo_ls.editing.changes import FileChange
from multilo_ls.manuscript.block import plain
from multilo_ls.manuscript.formats import format_of
from multilo_ls.manuscript.manuscript import Manuscript


def summary(changes: Sequence[FileChange], waiting: Sequence[Suggestion]) -> str:
    done = [
        f"{'Created' if change.created else 'Deleted' if change.deleted else 'Changed'} {change.name}"
        + ("." if change.created or change.deleted else f" in {counted(len(change.pairs), 'place')}.")
        for change in changes
    ]
    suggestions = sum(bool(one.revision.edits) for one in waiting)
    left = [
        counted(count, noun)
        for count, noun in ((suggestions, "suggestion"), (len(waiting) - suggestions, "comment"))
        if count
    ]
    return " ".join([*(done or ["No file was changed."]), *([f"Left {' and '.join(left)} for you."] if left else [])])


async def shifts_of_meaning(changes: Sequence[FileChange], research: Research) -> list[str]:
    rewrites = []
    for change in changes:
        if syntax := format_of(change.path):
            for pair in change.pairs:
                before, after = (
                    plain("".join(block.prose for block in Manuscript.read(text, syntax).blocks)) for text in pair
                )
                rewrites += [(before, after)] if before and after else []
    drifts = await research.drifts(rewrites) if rewrites else []
    return [
        f"This rewrite seems to {drift.removesuffix('s')} the claim: “{before}” became “{after}”"
        for (before, after), drift in zip(rewrites, drifts, strict=True)
        if drift
    ]
