import secrets
from functools import cache
from textwrap import shorten

from multilo_ls.claims.claim import sentence_at
from multilo_ls.core.editor import Question
from multilo_ls.core.finding import Severity
from multilo_ls.core.problem import Problem
from multilo_ls.core.span import Span
from multilo_ls.editing.author import Author
from multilo_ls.library.lookup.candidate import Candidate
from multilo_ls.library.lookup.verifying import Status
from multilo_ls.server import protocol
from multilo_ls.server.server import Server
from multilo_ls.workspace.citations.chapter import Chapter
from multilo_ls.workspace.sources import accepting, fetching, verifying
from multilo_ls.workspace.sources.finding_sources import Search, find_for, flagged_claims
from multilo_ls.workspace.workspace import Workspace

_MOST_NAMED = 5
_LONGEST_CHOICE = 70


async def fetch_sources(server: Server, arguments: protocol.FetchSources) -> list[protocol.Fetched]:
    project = await server.project(arguments.uri)
    workspace, path = project.workspace, server.path(arguments.uri) if arguments.uri else None
    document = workspace.documents.get(path) if path else None
    span = server.span(path, arguments.range) if path and document and arguments.range else None
    paths = [path] if path and span else document.members if document else workspace.manuscript_paths()
    await workspace.read_texts([one for one in paths if workspace.is_in_use(one)], index=False)
    works = fetching.cited_works(workspace, paths, span)
    try:
        with server.bars.stoppable("Multilo: fetching sources"):
            hauls = await fetching.fetch_sources(workspace, works, fetching.fetch_question(works))
    finally:
        project.live.refresh(walk=False)
    server.client.tell(" ".join([fetching.fetch_summary(hauls), *fetching.gaps(hauls)[:_MOST_NAMED]]))
    return [protocol.Fetched(key=haul.key, text=haul.extent, note=haul.note) for haul in hauls]


async def find_sources(server: Server, arguments: protocol.FindSources) -> list[protocol.Candidate]:
    workspace, path = (await server.project(arguments.uri)).workspace, server.path(arguments.uri)
    chapter = workspace.chapter(path)
    span = server.span(path, arguments.range) if arguments.range else None
    with server.bars.stoppable("Multilo: finding sources"):
        if arguments.query.strip():
            searches = [Search(arguments.query, path)]
        elif not chapter:
            raise Problem("Open a manuscript first.")
        elif span:
            searches = [_sentence(chapter, span)]
        elif not (searches := await flagged_claims(workspace, [path])):
            server.client.tell("No claim in this file is flagged.")
        found = await find_for(workspace, searches)
    positions = server.client.positions(path)
    shown: list[protocol.Candidate] = []
    for search, candidates in zip(searches, found.candidates, strict=True):
        # Positions in a text that has changed since would mislead.
        is_current = search.place and search.place[0].text == positions.text
        place = protocol.Range.of(positions.range(search.place[1])) if search.place and is_current else None
        shown += (protocol.Candidate(**one.fields, claim=search.query, range=place) for one in candidates)
    if searches and not shown:
        server.client.tell(f"No source was found. {found.note}".strip())
    for search, candidates in zip(searches, found.candidates, strict=True) if arguments.ask else ():
        if not candidates:
            continue
        if (chosen := await _choose(server, search, candidates, found.note)) is None:
            break
        if chosen:
            await _add(server, workspace, arguments.uri, chosen, search.place, consented=found.used_web)
    return shown


async def add_source(server: Server, arguments: protocol.AddSource) -> protocol.AddedSource:
    workspace, path = (await server.project(arguments.uri)).workspace, server.path(arguments.uri)
    chapter = workspace.chapter(path)
    place = _sentence(chapter, server.span(path, arguments.range)).place if chapter and arguments.range else None
    return await _add(server, workspace, arguments.uri, arguments.id, place, consented=True)


async def verify_references(server: Server, arguments: protocol.InProject) -> list[protocol.Verification]:
    project, client = await server.project(arguments.uri), server.client
    with server.bars.stoppable("Multilo: verifying references"):
        found = await verifying.verify_references(
            project.workspace, server.path(arguments.uri) if arguments.uri else None
        )
    project.live.refresh(walk=False)
    doubts = [one.message for one in found if one.status is not Status.VERIFIED][:_MOST_NAMED]
    severity = Severity.WARNING if any(one.status.is_warning for one in found) else Severity.INFO
    client.tell(" ".join([verifying.verify_summary(found), *doubts]), severity)
    positions = cache(client.positions)
    return [
        protocol.Verification(
            key=one.entry.key,
            status=one.status,
            message=one.message,
            uri=client.uri(one.entry.path),
            range=protocol.Range.of(positions(one.entry.path).range(one.entry.span)),
        )
        for one in found
    ]


def _sentence(chapter: Chapter, span: Span) -> Search:
    """On a citation, only the part of the sentence that it answers for."""
    start, paragraph = next(chapter.placed(span))
    if not (sentence := sentence_at(paragraph.block, span.start - start)):
        raise Problem("Put the cursor in a sentence first.")
    claims = (cited.claim.text for cited in chapter.cited(Span(span.start, span.start)) if cited.claim.statements)
    return Search(next(claims, sentence[1]), chapter.path, (chapter, span))


def _label(candidate: Candidate) -> str:
    description = shorten(candidate.reference.description, _LONGEST_CHOICE, placeholder="…")
    return f"RETRACTED {description}" if candidate.is_retracted else description


async def _choose(server: Server, search: Search, candidates: list[Candidate], note: str) -> str | None:
    """A candidate's id; empty for none of them, and None if the question was dismissed."""
    numbered = list(enumerate(candidates, start=1))
    choices = {f"{number}. {_label(one)}": one.id for number, one in numbered if one.id} | {"None of these": ""}
    detail = "\n\n".join([*(f"{number}. {one}" for number, one in numbered), note]).strip()
    text = f"Cite one of these for “{search.query}”?" if search.place else "Add one of these to your library?"
    return choices.get(await server.editor.ask(Question(text, tuple(choices), detail)) or "")


async def _add(
    server: Server, workspace: Workspace, uri: str, name: str, place: tuple[Chapter, Span] | None, consented: bool
) -> protocol.AddedSource:
    path, author = server.path(uri), Author(secrets.token_hex(4), "find-sources")
    try:
        with server.bars.stoppable("Multilo: adding a source"):
            key = await accepting.add_source(workspace, path, name, author, place, consented=consented)
    finally:
        server.project_of(path).live.refresh()
    server.client.tell(f"{accepting.describe(workspace, path, key)} “Undo the last run” takes this back.")
    return protocol.AddedSource(key=key, run_id=author.run_id)
