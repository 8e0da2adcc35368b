from lsprotocol import types

from multilo_ls.server.server import Server


async def complete(server: Server, params: types.CompletionParams) -> types.CompletionList | None:
    if not (found := await server.chapter(params.text_document.uri)):
        return None
    _, buffer, chapter = found
    offer = server.project_of(buffer.path).completion.at(chapter, buffer.positions.offset(params.position))
    if not offer:
        return None
    typed, items = offer.typed.of(buffer.text), []
    typed_range = buffer.positions.range(offer.typed)
    for rank, reference in enumerate(offer.references):
        edit = chapter.manuscript.format.replace_key(buffer.text, offer.typed, reference.key)
        note = "supports this sentence · " * (reference.key in offer.supporting)
        item = types.CompletionItem(
            reference.key,
            kind=types.CompletionItemKind.Reference,
            detail=f"{note}{reference.description}",
            sort_text=f"{rank:03}",
            # The match may be on an author or a title word, which the editor's own filter would then drop.
            filter_text=buffer.text[edit.span.start : offer.typed.start] + f"{typed} {reference.key}",
            text_edit=types.TextEdit(
                typed_range if edit.span == offer.typed else buffer.positions.range(edit.span), edit.text
            ),
        )
        items.append(item)
    return types.CompletionList(is_incomplete=True, items=items)
