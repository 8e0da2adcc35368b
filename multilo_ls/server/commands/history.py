import asyncio

from multilo_ls.editing.desk import Desk
from multilo_ls.editing.version import Version
from multilo_ls.server import protocol
from multilo_ls.server.server import Server
from multilo_ls.workspace import versions


async def list_history(server: Server, arguments: protocol.InProject) -> list[protocol.Version]:
    """Of that file, or of the whole project. Newest first."""
    desk = await _desk(server, arguments)
    path = server.path(arguments.uri) if arguments.uri else None
    kept = await asyncio.to_thread(desk.history.versions, None if path in server.projects else path)
    return [_version(desk, version) for version in kept]


async def list_trash(server: Server, arguments: protocol.InProject) -> list[protocol.Version]:
    desk = await _desk(server, arguments)
    return [_version(desk, item) for item in desk.trash.items()]


async def show_version(server: Server, arguments: protocol.ById) -> str:
    """The text of a version, or of an item in the trash."""
    return versions.text(await _desk(server, arguments), arguments.id)


async def restore(server: Server, arguments: protocol.ById) -> str:
    desk = await _desk(server, arguments)
    path = await versions.restore(desk, arguments.id)
    server.client.tell(f"Restored {desk.files.name(path)}.")
    return server.client.uri(path)


async def export_log(server: Server, arguments: protocol.ExportLog) -> str:
    log = (await _desk(server, arguments)).ai_log
    return log.as_csv() if arguments.format == "csv" else log.as_markdown()


async def _desk(server: Server, arguments: protocol.InProject) -> Desk:
    return (await server.project(arguments.uri)).workspace.desk


def _version(desk: Desk, version: Version) -> protocol.Version:
    return protocol.Version(
        id=version.id,
        uri=(desk.files.root / version.name).as_uri(),
        name=version.name,
        time=version.time.astimezone().isoformat(timespec="seconds"),
        label=versions.label(version),
        run_id=version.author.run_id or None,
    )
