"""From a key to its entry and its uses, and renaming it in both."""

from lsprotocol import types

from multilo_ls.core.reference import Reference
from multilo_ls.core.span import Span
from multilo_ls.server.server import Server
from multilo_ls.workspace.citations import keys
from multilo_ls.workspace.workspace import Workspace

Params = types.DefinitionParams | types.ReferenceParams | types.PrepareRenameParams | types.RenameParams


async def definition(server: Server, params: types.DefinitionParams) -> types.Location | None:
    found = await _work_at(server, params)
    return found and server.client.location(found[2].path, found[2].span)


async def references(server: Server, params: types.ReferenceParams) -> list[types.Location] | None:
    if not (found := await _work_at(server, params)):
        return None
    workspace, _, work = found
    entry = [server.client.location(work.path, work.span)] if params.context.include_declaration else []
    return entry + [
        server.client.location(chapter.path, span, chapter.text) for chapter, span, _ in keys.uses(workspace, work)
    ]


async def prepare_rename(server: Server, params: types.PrepareRenameParams) -> types.Range | None:
    found = await _work_at(server, params)
    return found and server.client.positions(server.path(params.text_document.uri)).range(found[1])


async def rename(server: Server, params: types.RenameParams) -> types.WorkspaceEdit | None:
    found = await _work_at(server, params)
    return found and server.client.workspace_edit(
        keys.rename(found[0], found[2], params.new_name.strip().removeprefix("@"))
    )


async def _work_at(server: Server, params: Params) -> tuple[Workspace, Span, Reference] | None:
    path = server.path(params.text_document.uri)
    workspace = (await server.project(params.text_document.uri)).workspace
    await workspace.refresh(walk=False)  # An entry's place has to be exact, even if its file changed a moment ago.
    found = keys.reference_at(workspace, path, server.client.positions(path).offset(params.position))
    return found and (workspace, *found)
