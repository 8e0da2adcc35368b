"""The end of a run in the terminal: its diff, its summary, and the suggestions that it left."""

import sys

from multilo_ls.agents.summary import summary
from multilo_ls.agents.task import Outcome, Status
from multilo_ls.cli.output import Style, say, say_diff
from multilo_ls.cli.terminal import Terminal
from multilo_ls.core.editor import Question
from multilo_ls.core.lines import LineIndex
from multilo_ls.editing.diffs import unified
from multilo_ls.workspace.workspace import Workspace

ACCEPT, REJECT = "Accept", "Reject"


async def conclude(outcome: Outcome, workspace: Workspace, terminal: Terminal) -> None:
    terminal.pause()
    for change in outcome.changes:
        say_diff(change.diff)
    is_just_an_answer = outcome.status is Status.DONE and outcome.summary == summary((), ())
    style: Style = "red" if outcome.status is Status.FAILED else "dim" if is_just_an_answer else "bold"
    say((outcome.summary, style), file=sys.stderr)
    await _decide_suggestions(workspace, terminal)
    can_undo = any(
        workspace.desk.keeps_history(path)
        for path in map(workspace.desk.history.path, workspace.desk.history.of_run(outcome.run_id))
    )
    undo = f" {terminal.undo_advice.format(run_id=outcome.run_id)}" if can_undo else ""
    if outcome.usage.tokens:
        say((f"{outcome.usage}.{undo}", "dim"), file=sys.stderr)


async def _decide_suggestions(workspace: Workspace, terminal: Terminal) -> None:
    """Nothing can wait in a terminal, so each is asked about at once."""
    suggestions = workspace.suggestions
    for path in suggestions.paths():
        name = workspace.files.name(path)
        while waiting := suggestions.waiting(path):
            first, revision = waiting[0], waiting[0].revision
            if not revision.edits:
                line = LineIndex(revision.base).position(first.span.start)[0] + 1
                say(
                    (f"{name}:{line}: ", "bold"),
                    ("comment", "cyan"),
                    f": {first.reason}\n",
                    (f"      | {first.old}", "dim"),
                )
                suggestions.drop(first.id)
                continue
            text, diff = " ".join([first.reason, *first.losses]), unified(name, revision.base, revision.result)
            answer = await terminal.ask(
                Question(text, (ACCEPT, REJECT), diff, routine=None if first.losses else ACCEPT)
            )
            if answer == ACCEPT:
                await suggestions.accept(first.id)
                say(f"Accepted a suggestion in {name}: {first.reason}", file=sys.stderr)
            else:
                (suggestions.reject if answer == REJECT else suggestions.drop)(first.id)
