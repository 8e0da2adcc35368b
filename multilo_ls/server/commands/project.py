import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import asdict
from functools import partial

from multilo_ls.core.editor import Question
from multilo_ls.core.problem import Problem
from multilo_ls.core.span import Span
from multilo_ls.manuscript.words import count_words
from multilo_ls.models.tokens import count_tokens
from multilo_ls.server import protocol
from multilo_ls.server.commands import claims, history, models, runs, sources
from multilo_ls.server.server import Server
from multilo_ls.workspace.doctor import examine
from multilo_ls.workspace.sources.fetching import FETCH

_MOST_VERSIONS = 10


async def count(server: Server, arguments: protocol.AtPlace) -> dict[str, int]:
    """Of the selection, or of the file. Words are a reader's: markup, comments and citation markers are none."""
    path, found = server.path(arguments.uri), await server.chapter(arguments.uri)
    whole = server.client.positions(path).text
    span = server.span(path, arguments.range) if arguments.range else Span(0, 0)
    span = span if span.start < span.end else Span(0, len(whole))
    text = span.of(whole)
    words = count_words(found[2].manuscript, span) if found else len(text.split())
    counts = {"characters": len(text), "words": words, "tokens": await asyncio.to_thread(count_tokens, text)}
    server.client.tell(", ".join(f"{number:,} {name}" for name, number in counts.items()))
    return counts


async def trust_project(server: Server, arguments: protocol.InProject) -> bool:
    project = await server.project(arguments.uri)
    trusted = await project.workspace.project.offer_trust(again=True)
    project.live.refresh()
    return trusted


async def doctor(server: Server, arguments: protocol.InProject) -> list[dict[str, str]]:
    return [asdict(symptom) for symptom in await examine((await server.project(arguments.uri)).workspace)]


async def menu(server: Server, arguments: protocol.AtPlace) -> None:
    """For an editor that has code actions but no palette."""
    here = protocol.AboutRun(uri=arguments.uri)
    await _choose(
        server,
        "Multilo",
        {
            "Run an agent…": partial(_agents, server, arguments),
            "Stop the run": partial(runs.stop_run, server, here),
            "Undo the last run": partial(runs.undo_run, server, here),
            "Restore a version…": partial(_versions, server, here),
            "Choose a model…": partial(models.choose_model, server, protocol.ChooseModel(uri=arguments.uri)),
            "What was checked": partial(claims.show_coverage, server, arguments),
            "Have your model judge all claims": partial(
                claims.judge_claims, server, protocol.AtPlace(uri=arguments.uri)
            ),
            FETCH: partial(sources.fetch_sources, server, protocol.FetchSources(uri=arguments.uri)),
            "Find sources for flagged claims": partial(
                sources.find_sources, server, protocol.FindSources(uri=arguments.uri)
            ),
            "Verify the bibliography": partial(sources.verify_references, server, here),
            "Count words": partial(count, server, arguments),
        },
    )


async def answer(server: Server, arguments: protocol.Answer) -> None:
    server.editor.standing_questions.answer(arguments.id, arguments.choice)


async def _agents(server: Server, place: protocol.AtPlace) -> None:
    names = (
        agent["name"]
        for agent in await runs.list_agents(server, protocol.InProject(uri=place.uri))
        if not agent["asks"]
    )
    requests = {name: protocol.RunAgent(agent=name, uri=place.uri, range=place.range) for name in names}
    await _choose(
        server, "Which agent?", {name: partial(runs.run_agent, server, request) for name, request in requests.items()}
    )


async def _versions(server: Server, here: protocol.InProject) -> None:
    kept = (await history.list_history(server, here))[:_MOST_VERSIONS]
    if not kept:
        raise Problem("No earlier version of this file is kept yet.")
    restores = {
        f"{one.time[:19]} {one.label}": partial(history.restore, server, protocol.ById(uri=here.uri, id=one.id))
        for one in kept
    }
    await _choose(server, "Restore which version?", dict(restores))


async def _choose(server: Server, text: str, actions: dict[str, Callable[[], Awaitable[object]]]) -> None:
    if choice := await server.editor.ask(Question(text, tuple(actions))):
        await actions[choice]()
