from lsprotocol import types

from multilo_ls.server.server import Server


async def outline(server: Server, params: types.DocumentSymbolParams) -> list[types.DocumentSymbol]:
    if not (found := await server.chapter(params.text_document.uri)):
        return []
    _, buffer, chapter = found
    top: list[types.DocumentSymbol] = []
    above = [(0, top)]
    for heading, span in chapter.manuscript.sections:
        while above[-1][0] >= heading.level:
            above.pop()
        children: list[types.DocumentSymbol] = []
        ranges = buffer.positions.range(span), buffer.positions.range(heading.span)
        above[-1][1].append(
            types.DocumentSymbol(heading.title or "(untitled)", types.SymbolKind.String, *ranges, children=children)
        )
        above.append((heading.level, children))
    return top
