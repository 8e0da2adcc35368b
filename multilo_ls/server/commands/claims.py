import asyncio

from lsprotocol import types

from multilo_ls.claims.cited import Cited
from multilo_ls.claims.claim import sentence_at
from multilo_ls.claims.verdict import Passage
from multilo_ls.core.editor import Question
from multilo_ls.core.problem import Problem
from multilo_ls.core.span import Span
from multilo_ls.editing.author import WRITER
from multilo_ls.models import ondevice
from multilo_ls.server import protocol
from multilo_ls.server.positions import Positions
from multilo_ls.server.server import Server
from multilo_ls.workspace.citations import citing
from multilo_ls.workspace.citations.chapter import Chapter
from multilo_ls.workspace.sources.fetching import FETCH, FETCHING_HELPS
from multilo_ls.workspace.verdicts.judging import judge_all, supporters
from multilo_ls.workspace.workspace import Workspace

_MOST_NAMED = 20


async def list_claims(server: Server, arguments: protocol.AtPlace) -> list[protocol.Claim]:
    """The citations of an open file, with the verdicts known so far."""
    if not (found := await server.chapter(arguments.uri)):
        return []
    _, buffer, chapter = found
    return await asyncio.to_thread(_claims, chapter, buffer.uri, buffer.positions)


def _claims(chapter: Chapter, uri: str, positions: Positions) -> list[protocol.Claim]:
    return [
        protocol.Claim(
            uri=uri,
            range=protocol.Range.of(positions.range(cited.span)),
            key=cited.key,
            claim=cited.claim.text,
            verdict=verdict.label if (verdict := cited.verdict) else None,
            reason=verdict.reason if verdict else None,
            explanation=verdict.explanation if verdict else "",
            checked=cited.checked,
            evidence=[_passage(passage) for passage in verdict.evidence] if verdict else [],
            stronger=_passage(verdict.stronger) if verdict and verdict.stronger else None,
        )
        for cited in chapter.cited()
    ]


async def show_coverage(server: Server, arguments: protocol.AtPlace) -> None:
    workspace, chapter, _ = await _chapter(server, arguments)
    coverage = chapter.coverage()
    text = f"{coverage}. {coverage.sources_without_text(_MOST_NAMED)}".strip()
    if not (coverage.unchecked.keys() & FETCHING_HELPS and workspace.web.may_serve(chapter.path)):
        server.client.tell(text)
    elif await server.editor.ask(Question(text, (FETCH,))):
        from multilo_ls.server.commands.sources import fetch_sources

        await fetch_sources(server, protocol.FetchSources(uri=arguments.uri))


async def mark_checked(server: Server, arguments: protocol.AtPlace) -> None:
    workspace, chapter, cited = await _citation(server, arguments)
    await workspace.refresh(walk=False)
    if source := chapter.resolver.source(cited.key):
        await workspace.desk.apply(workspace.decisions.add(cited.key, cited.claim.text, source.fingerprint), WRITER)
    server.project_of(chapter.path).live.refresh()


async def open_source(server: Server, arguments: protocol.AtPlace) -> str:
    _, chapter, cited = await _citation(server, arguments)
    if not (source := chapter.resolver.source(cited.key)) or not source.file:
        raise Problem(f"The library has no file of {cited.key}.")
    pages = (passage.page for passage in (cited.verdict.evidence if cited.verdict else ()))
    uri = source.file.as_uri() + next((f"#page={page}" for page in pages if page), "")
    if server.client.can("window.show_document.support"):
        is_text = source.file.suffix.lower() in (".md", ".markdown", ".txt")
        await server.client.connection.window_show_document_async(
            types.ShowDocumentParams(uri, not is_text, take_focus=True)
        )
    else:
        server.client.tell(f"The source is at {uri}")
    return uri


async def find_support(server: Server, arguments: protocol.AtPlace) -> list[protocol.Passage]:
    """Offer the library's sources that support the sentence, and cite the one that the writer picks."""
    workspace, chapter, span = await _chapter(server, arguments)
    start, paragraph = next(chapter.placed(span))
    if not (span and (sentence := sentence_at(paragraph.block, span.start - start))):
        raise Problem("Put the cursor in a sentence first.")
    if not ondevice.is_installed():
        raise Problem("Finding support needs the on-device judge. Install it first.")
    passages = {passage.key: passage for passage in await supporters(workspace, chapter.path, sentence[1])}
    if not passages:
        server.client.tell("No source in the library was found to support this sentence.")
        return []
    detail = "\n\n".join(f"{passage.origin}: “{passage.text}”" for passage in passages.values())
    if key := await server.editor.ask(
        Question("These sources support the sentence. Cite one?", tuple(passages), detail)
    ):
        for revision in citing.cite_sentence(workspace, chapter, sentence[0].shifted(start), key)[1]:
            await workspace.desk.apply(revision, WRITER)
    return [_passage(passage) for passage in passages.values()]


async def judge_claims(server: Server, arguments: protocol.AtPlace) -> str:
    """With the writer's model: the claims in the range, or those of the whole file."""
    from multilo_ls.workspace.runs.gates import open_gate
    from multilo_ls.workspace.verdicts.deep_judging import judge_deeply

    workspace, chapter, span = await _chapter(server, arguments)
    try:
        with server.bars.stoppable("Multilo: judging claims"):
            gate = await open_gate(workspace, server.emit, None, "claim-check")
            citations = await judge_all(workspace, [chapter.path], [span] if span else None)
            wanted = {cited.span for cited in chapter.cited(span)}
            summary = await judge_deeply(
                workspace, [one for one in citations if one.span in wanted or not span], gate, server.emit
            )
    finally:
        server.project_of(chapter.path).live.judge_again()
    server.client.tell(f"{summary} {gate.budget.spent}.")
    return summary


async def _chapter(server: Server, arguments: protocol.AtPlace) -> tuple[Workspace, Chapter, Span | None]:
    if not (found := await server.chapter(arguments.uri)):
        raise Problem("Open a manuscript first.")
    workspace, buffer, chapter = found
    return workspace, chapter, server.span(buffer.path, arguments.range) if arguments.range else None


async def _citation(server: Server, arguments: protocol.AtPlace) -> tuple[Workspace, Chapter, Cited]:
    workspace, chapter, span = await _chapter(server, arguments)
    if not (span and (citations := chapter.cited(span))):
        raise Problem("Put the cursor on a citation first.")
    return workspace, chapter, citations[0]


def _passage(passage: Passage) -> protocol.Passage:
    return protocol.Passage(key=passage.key, origin=passage.origin, text=passage.text)
