import asyncio
from argparse import Namespace
from importlib import import_module
from pathlib import Path

from multilo_ls.cli import COULD_NOT_RUN
from multilo_ls.cli.opening import existing, open_project
from multilo_ls.cli.terminal import Terminal
from multilo_ls.core.events import Notice
from multilo_ls.core.finding import Severity
from multilo_ls.core.problem import Problem
from multilo_ls.workspace.report import check_project
from multilo_ls.workspace.workspace import Workspace


def main(arguments: Namespace) -> int:
    paths = [existing(name) for name in arguments.paths]
    with open_project(Terminal(arguments.yes), paths) as workspace:
        steps = _Steps(workspace, arguments)
        judge, fetch = None if arguments.no_claims else steps.judge, steps.fetch if arguments.fetch else None
        report = asyncio.run(check_project(workspace, paths or [workspace.root], judge, fetch))
    import_module(f"multilo_ls.cli.reports.{arguments.format}_report").write(report)
    return COULD_NOT_RUN if steps.fell_short else int(report.has_faults)


class _Steps:
    def __init__(self, workspace: Workspace, arguments: Namespace) -> None:
        self._workspace, self._arguments = workspace, arguments
        self.fell_short = False

    async def fetch(self, paths: list[Path]) -> None:
        from multilo_ls.workspace.sources.fetching import cited_works, fetch_sources, fetch_summary, gaps

        try:
            hauls = await fetch_sources(self._workspace, cited_works(self._workspace, paths), None)
        except Problem as problem:
            self._fall_short(f"{problem} Sources were not fetched.")
        else:
            self._workspace.emit(Notice("\n".join([*gaps(hauls), fetch_summary(hauls)])))

    async def judge(self, paths: list[Path]) -> None:
        from multilo_ls.models import ondevice
        from multilo_ls.workspace.verdicts.judging import judge_all, needs_judge

        workspace, emit = self._workspace, self._workspace.emit
        if any(map(needs_judge, workspace.chapters(paths))) and not ondevice.is_installed():
            emit(Notice(f"Installing the on-device judge, once: {ondevice.DOWNLOAD_MEGABYTES} MB from huggingface.co."))
            try:
                await workspace.workers.judge.run(ondevice.install, emit=emit)
            except Problem as problem:
                self._fall_short(f"{problem} Keys were checked, but no claim was judged.")
        citations = await judge_all(workspace, paths, emit=emit)
        if self._arguments.deep:
            from multilo_ls.workspace.runs.gates import open_gate
            from multilo_ls.workspace.verdicts.deep_judging import judge_deeply

            try:
                gate = await open_gate(workspace, emit, self._arguments.model, "claim-check")
                emit(Notice(f"{await judge_deeply(workspace, citations, gate, emit)} {gate.budget.spent}."))
            except Problem as problem:
                self._fall_short(str(problem))
            await judge_all(workspace, paths)

    def _fall_short(self, message: str) -> None:
        self.fell_short = True
        self._workspace.emit(Notice(message, Severity.ERROR))
