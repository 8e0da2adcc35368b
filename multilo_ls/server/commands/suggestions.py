from multilo_ls.core.plural import counted
from multilo_ls.core.problem import Problem
from multilo_ls.core.suggestion import Suggestion
from multilo_ls.server import protocol
from multilo_ls.server.open_project import OpenProject
from multilo_ls.server.server import Server


async def suggest(server: Server, arguments: protocol.AtPlace) -> int:
    """For the selection, the paragraph at the cursor, or the whole file."""
    from multilo_ls.agents.pen import Selection

    project, path = await server.project(arguments.uri), server.path(arguments.uri)
    span = server.span(path, arguments.range) if arguments.range else None
    selection = Selection(path, project.workspace.files.read(path), span) if span and span.start < span.end else None
    if not (paragraphs := project.suggester.paragraphs(path, span)):
        raise Problem("There is no paragraph of prose here to make suggestions for.")
    with server.bars.stoppable("Multilo: suggesting"):
        count = await project.suggester.suggest(path, paragraphs, within=selection)
    server.client.tell(f"{counted(count, 'new suggestion')}." if count else "No new suggestions.")
    return count


async def accept_suggestions(server: Server, arguments: protocol.AboutSuggestions) -> int:
    """The one with that id, those in the range, or all. One that loses something is never accepted among others."""
    project, chosen = await _chosen(server, arguments)
    singled_out = arguments.id or (arguments.range and len(chosen) == 1)
    chosen = [one for one in chosen if one.revision.edits and (singled_out or not one.losses)]
    try:
        for suggestion in chosen:
            await project.workspace.suggestions.accept(suggestion.id)
    finally:
        project.publish()
    return len(chosen)


async def reject_suggestions(server: Server, arguments: protocol.AboutSuggestions) -> int:
    project, chosen = await _chosen(server, arguments)
    for suggestion in chosen:
        project.workspace.suggestions.reject(suggestion.id)
    project.publish()
    return len(chosen)


async def _chosen(server: Server, arguments: protocol.AboutSuggestions) -> tuple[OpenProject, list[Suggestion]]:
    project, path = await server.project(arguments.uri), server.path(arguments.uri)
    span = server.span(path, arguments.range) if arguments.range else None
    chosen = [
        one
        for one in project.suggestions(path)
        if arguments.id in (None, one.id) and one.span.touches(span or one.span)
    ]
    if arguments.id and not chosen:
        raise Problem("That suggestion is no longer waiting: its sentence has changed.")
    return project, chosen
