from lsprotocol import types

from multilo_ls.server.routes import command_name
from multilo_ls.server.server import Server


async def code_lens(server: Server, params: types.CodeLensParams) -> list[types.CodeLens]:
    """The line that says how much of a document was checked."""
    if not (found := await server.chapter(params.text_document.uri)):
        return []
    _, buffer, chapter = found
    server.project_of(buffer.path).shows_lenses = True
    top = types.Range(types.Position(0, 0), types.Position(0, 0))
    command = types.Command(str(chapter.coverage()), command_name("show_coverage"), arguments=[{"uri": buffer.uri}])
    return [types.CodeLens(top, command)] if chapter.cites else []
