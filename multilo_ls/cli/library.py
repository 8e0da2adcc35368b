import asyncio
import sys
from argparse import Namespace

from multilo_ls.claims.verdict import Passage
from multilo_ls.cli import COULD_NOT_RUN
from multilo_ls.cli.opening import existing, open_project
from multilo_ls.cli.output import say, say_json
from multilo_ls.cli.terminal import Terminal
from multilo_ls.core.finding import Finding
from multilo_ls.library.csl import to_csl
from multilo_ls.workspace.report import Report
from multilo_ls.workspace.workspace import Workspace


def main(arguments: Namespace) -> int:
    async def run(workspace: Workspace) -> int:
        await workspace.refresh()
        await workspace.read_texts([None], index=arguments.action == "search")
        return await {"list": _list, "search": _search, "import": _import}[arguments.action](workspace, arguments)

    with open_project(Terminal()) as workspace:
        return asyncio.run(run(workspace))


async def _list(workspace: Workspace, arguments: Namespace) -> int:
    library = workspace.shelf(None).library
    _warn(workspace, list(library.findings))
    if arguments.format == "json":
        say_json([to_csl(reference) for reference in library.references])
        return 0
    for reference in library.references:
        source = library.source(reference.key)
        text = source.extent if source else "no text"
        say((reference.key, "bold"), f"  {reference.description} ", (f"[{text}]", "dim"))
    return 0


async def _search(workspace: Workspace, arguments: Namespace) -> int:
    searcher = workspace.shelf(None).searcher
    hits = searcher.search(" ".join(arguments.query), arguments.limit) if searcher else []
    if arguments.format == "json":
        say_json([{"key": hit.source.key, "page": hit.page, "text": hit.text, "score": hit.score} for hit in hits])
        return 0
    for hit in hits:
        origin = Passage(hit.source.key, hit.page, hit.text, hit.label).origin
        say((origin, "bold"), (f"  {hit.source.title}", "dim"), f"\n{hit.text}\n")
    if not hits:
        say("No passage in the library has those words.", file=sys.stderr)
    return 0


async def _import(workspace: Workspace, arguments: Namespace) -> int:
    from multilo_ls.workspace.additions import import_items, import_summary

    imported, findings = await import_items(workspace, None, [existing(item) for item in arguments.items])
    _warn(workspace, findings)
    for reference in imported.added:
        say(("added    ", "green"), f"{reference.key}  {reference.title}")
    for duplicate in imported.skipped:
        say(("skipped  ", "dim"), f"{duplicate.reference.title} (already there as {duplicate.of})")
    say(import_summary(workspace, imported))
    return COULD_NOT_RUN if any(not finding.span.end and finding.code != "broken-entry" for finding in findings) else 0


def _warn(workspace: Workspace, findings: list[Finding]) -> None:
    report = Report(workspace.files, [], [], findings)
    for finding in findings:
        place = report.place(finding.path, finding.span)
        say((f"{place.file}:{place.line}: {finding.message}", "yellow"), file=sys.stderr)
