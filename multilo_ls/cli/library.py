import asyncio
import sys
from argparse import Namespace
from textwrap import indent

from multilo_ls.claims.verdict import Passage
from multilo_ls.cli import COULD_NOT_RUN
from multilo_ls.cli.opening import existing, open_project, real_path
from multilo_ls.cli.output import Style, say, say_json
from multilo_ls.cli.terminal import Terminal
from multilo_ls.core.finding import Finding
from multilo_ls.core.problem import Problem
from multilo_ls.library.csl import to_csl
from multilo_ls.workspace.report import Report
from multilo_ls.workspace.workspace import Workspace


def main(arguments: Namespace) -> int:
    async def run(workspace: Workspace) -> int:
        await workspace.refresh()
        await workspace.read_texts([None], index=arguments.action == "search")
        actions = {"list": _list, "search": _search, "import": _import, "find": _find, "verify": _verify}
        return await actions[arguments.action](workspace, arguments)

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
    shelf = workspace.shelf(None)
    searcher = shelf.searcher
    _warn(workspace, [finding for finding in shelf.library.findings if finding.code.startswith("unreadable")])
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
    from multilo_ls.library.lookup.unlisted import named_by
    from multilo_ls.workspace.sources.importing import import_items

    items = [item if named_by(item) and not real_path(item).is_file() else existing(item) for item in arguments.items]
    result = await import_items(workspace, None, items)
    imported, findings = result.entries, result.findings
    _warn(workspace, findings)
    for message in (*result.failures, *result.warnings):
        say((message, "yellow"), file=sys.stderr)
    for reference in imported.added:
        say(("added    ", "green"), f"{reference.key}  {reference.title}")
    for duplicate in imported.skipped:
        say(("skipped  ", "dim"), f"{duplicate.reference.title} (already there as {duplicate.of})")
    say(result.summary(workspace))
    is_unread = any(not finding.span.end and finding.code != "broken-entry" for finding in findings)
    return COULD_NOT_RUN if is_unread or result.failures else 0


async def _find(workspace: Workspace, arguments: Namespace) -> int:
    from multilo_ls.models import ondevice
    from multilo_ls.workspace.sources.finding_sources import Search, find_for, flagged_claims

    if not (arguments.query or ondevice.is_installed()):
        raise Problem("Give a topic or a sentence, or run `multilo-ls check` first, which installs the judge.")
    paths = filter(workspace.is_in_use, workspace.manuscript_paths())
    searches = [Search(" ".join(arguments.query), None)] if arguments.query else await flagged_claims(workspace, paths)
    found = await find_for(workspace, searches, max(arguments.limit, 1), consented=arguments.fetch)
    results = list(zip(searches, found.candidates, strict=True))
    if note := found.note if searches else "No claim is flagged.":
        say((note, "yellow"), file=sys.stderr)
    if arguments.format == "json":
        say_json([one.fields | {"claim": search.query} for search, candidates in results for one in candidates])
        return 0
    for search, candidates in results:
        say((search.query, "bold"), "\n" if candidates else "\n  No source was found.\n")
        for candidate in candidates:
            say("  ", (candidate.id or "(no identifier)", "cyan"), "\n", indent(str(candidate), "    "), "\n")
    if any(one.id and not one.key for candidates in found.candidates for one in candidates):
        say(("`multilo-ls library import ID` adds one to your bibliography.", "dim"))
    return 0


async def _verify(workspace: Workspace, arguments: Namespace) -> int:
    from multilo_ls.library.lookup.verifying import Status
    from multilo_ls.workspace.sources.verifying import verify_references, verify_summary

    found = await verify_references(workspace, None, consented=arguments.fetch)
    report = Report(workspace.files, [], [], [])
    placed = [(one, report.place(one.entry.path, one.entry.span)) for one in found]
    if arguments.format == "json":
        say_json(
            [
                {"file": at.file, "line": at.line, "key": one.entry.key, "status": one.status, "message": one.message}
                for one, at in placed
            ]
        )
    else:
        for one, at in placed:
            style: Style = "yellow" if one.status.is_warning else "dim"
            say((f"{at.file}:{at.line}: ", "bold"), (one.status, style), f": {one.message}")
        say(verify_summary(found))
    if found and all(one.status is Status.UNCHECKED for one in found):
        return COULD_NOT_RUN
    return int(any(one.status.is_warning for one in found))


def _warn(workspace: Workspace, findings: list[Finding]) -> None:
    report = Report(workspace.files, [], [], findings)
    for finding in findings:
        place = report.place(finding.path, finding.span)
        say((f"{place.file}:{place.line}: {finding.message}", "yellow"), file=sys.stderr)
