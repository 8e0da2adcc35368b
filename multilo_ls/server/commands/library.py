import asyncio
from collections import Counter
from functools import cache

from multilo_ls.core.finding import Severity
from multilo_ls.library.library import Library
from multilo_ls.server import protocol
from multilo_ls.server.client import Client
from multilo_ls.server.server import Server


async def list_library(server: Server, arguments: protocol.InProject) -> list[protocol.Source]:
    """The most cited first."""
    workspace = (await server.project(arguments.uri)).workspace
    path = server.path(arguments.uri) if arguments.uri else None
    if not workspace.shelf(path).has_texts:
        await workspace.read_texts([path], index=False)
    members = workspace.documents[path].members if path in workspace.documents else workspace.manuscript_paths()
    cited = Counter(citation.key for chapter in workspace.chapters(members) for _, citation in chapter.citations())
    return await asyncio.to_thread(_sources, server.client, workspace.shelf(path).library, cited)


def _sources(client: Client, library: Library, cited: Counter[str]) -> list[protocol.Source]:
    positions = cache(lambda file, has_entry: client.positions(file, None if has_entry else ""))
    uri = cache(client.uri)
    return [
        protocol.Source(
            key=one.key,
            title=one.title,
            byline=one.byline,
            text=source.extent,
            cited=cited[one.key],
            uri=uri(one.path),
            range=protocol.Range.of(positions(one.path, bool(one.span.end)).range(one.span)),
            file=source.file.as_uri() if source.file else None,
        )
        for one in sorted(library.references, key=lambda reference: (-cited[reference.key], reference.key))
        if (source := library.source(one.key))
    ]


async def import_references(server: Server, arguments: protocol.ImportReferences) -> list[str]:
    """`items` are identifiers, and the URIs of exports and PDFs. Returns the keys that were added."""
    from multilo_ls.workspace.sources.importing import import_items

    project = await server.project(arguments.uri)
    path = server.path(arguments.uri) if arguments.uri else None
    items = [server.path(item) if item.startswith("file:") else item for item in arguments.items]
    imported = await import_items(project.workspace, path, items)
    faults = [*imported.warnings, *imported.failures, *(finding.message for finding in imported.findings)]
    told = " ".join([imported.summary(project.workspace), *faults[:5]])
    server.client.tell(told, Severity.WARNING if faults else Severity.INFO)
    project.live.refresh()
    return [reference.key for reference in imported.entries.added]
