import asyncio
import sys
from argparse import Namespace
from collections.abc import Sequence

from multilo_ls.cli.opening import open_project, real_path
from multilo_ls.cli.output import say, say_diff
from multilo_ls.cli.terminal import Terminal
from multilo_ls.editing.desk import Desk
from multilo_ls.editing.version import Version
from multilo_ls.workspace import versions


def main(arguments: Namespace) -> int:
    paths = [real_path(arguments.file)] if getattr(arguments, "file", None) else []
    with open_project(Terminal(), paths) as workspace:
        desk = workspace.desk
        match arguments.action:
            case "diff":
                say_diff(desk.history.diff(arguments.id) or "The file is as it was in that version.")
            case "restore":
                say(f"Restored {desk.files.name(asyncio.run(versions.restore(desk, arguments.id)))}.")
            case "undo":
                return _undo(desk, arguments.id)
            case "trash":
                _list(desk.trash.items(), "The trash is empty.")
            case "log":
                log = desk.ai_log
                sys.stdout.buffer.write((log.as_csv() if arguments.format == "csv" else log.as_markdown()).encode())
            case _:
                _list(desk.history.versions(*paths), "No earlier version is kept yet.")
    return 0


def _undo(desk: Desk, run_id: str | None) -> int:
    report = asyncio.run(desk.undo(run_id or versions.last_run(desk)))
    say(report.message)
    return int(not report.complete)


def _list(kept: Sequence[Version], if_none: str) -> None:
    for version in kept:
        say(
            (version.id, "bold"),
            f"  {version.time.astimezone():%Y-%m-%d %H:%M}  {version.name}  {versions.label(version)}",
        )
    if not kept:
        say(if_none)
