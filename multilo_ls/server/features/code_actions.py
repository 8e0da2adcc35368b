from collections.abc import Iterator, Sequence
from textwrap import shorten

from lsprotocol import types

from multilo_ls.claims.cited import Cited
from multilo_ls.claims.claim import sentence_at
from multilo_ls.claims.findings import verdict_findings
from multilo_ls.claims.verdict import Label, Reason
from multilo_ls.core.span import Span
from multilo_ls.server import protocol
from multilo_ls.server.buffers import Buffer
from multilo_ls.server.routes import command_name
from multilo_ls.server.server import Server
from multilo_ls.workspace.citations.chapter import Chapter
from multilo_ls.workspace.citations.fixes import fixes_for
from multilo_ls.workspace.sources.fetching import FETCH
from multilo_ls.workspace.workspace import Workspace

Kind = types.CodeActionKind
_MOST_CITATIONS = 8
_QUESTION_CHARACTERS = 40


async def code_actions(server: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    found = await server.chapter(params.text_document.uri)
    if not (buffer := server.client.buffers.by_uri.get(params.text_document.uri)):
        return []
    span, project = buffer.positions.span(params.range), server.project_of(buffer.path)
    actions = [*_for_question(server, buffer), *_for_suggestions(server, buffer, span)]
    if found:
        workspace, _, chapter = found
        project.live.look_at(buffer.path, span.start)
        citations = chapter.cited(span) if chapter.cites else []
        for cited in citations if len(citations) <= _MOST_CITATIONS else ():
            actions += _for_citation(server, workspace, buffer, chapter, cited, params.context.diagnostics)
        actions += _for_prose(workspace, buffer, chapter, span, is_cited=bool(citations))
        if not server.client.has_ui and workspace.is_in_use(buffer.path):
            actions.append(_command("Multilo: agents, models and history…", Kind.Source, "menu", buffer, span))
    if any(diagnostic.code == "attachment-untrusted" for diagnostic in params.context.diagnostics):
        actions.append(_command("Trust this project…", Kind.QuickFix, "trust_project", buffer, span))
    # The keys of one group each ask for the same fetch.
    actions = [one for at, one in enumerate(actions) if one.title != FETCH or one not in actions[:at]]
    only = params.context.only
    return [action for action in actions if not only or any(str.startswith(action.kind or "", kind) for kind in only)]


def _for_question(server: Server, buffer: Buffer) -> Iterator[types.CodeAction]:
    if standing := server.editor.standing_questions.latest:
        asked = shorten(standing.question.text, _QUESTION_CHARACTERS, placeholder="…")
        for choice in standing.question.choices if standing.is_read else ():
            yield _command(f"{asked} → {choice}", Kind.QuickFix, "answer", buffer, None, id=standing.id, choice=choice)
        title = f"{asked} → (no answer{'' if standing.is_read else '; hover first to see the choices'})"
        yield _command(title, Kind.QuickFix, "answer", buffer, None, id=standing.id)


def _for_suggestions(server: Server, buffer: Buffer, span: Span) -> Iterator[types.CodeAction]:
    waiting = server.project_of(buffer.path).suggestions(buffer.path)
    here = [suggestion for suggestion in waiting if suggestion.span.touches(span)]
    for one in here:
        if one.revision.edits:
            title = f"Accept suggestion: “{' '.join(one.new.split())[:60]}”"
            yield _command(title, Kind.QuickFix, "accept_suggestions", buffer, None, id=one.id)
        title = "Reject suggestion" if one.revision.edits else "Dismiss comment"
        yield _command(title, Kind.QuickFix, "reject_suggestions", buffer, None, id=one.id)
    if here and (count := sum(bool(one.revision.edits and not one.losses) for one in waiting)) > 1:
        yield _command(f"Accept all {count} suggestions", Kind.QuickFix, "accept_suggestions", buffer, None)


def _for_citation(
    server: Server,
    workspace: Workspace,
    buffer: Buffer,
    chapter: Chapter,
    cited: Cited,
    shown: Sequence[types.Diagnostic],
) -> Iterator[types.CodeAction]:
    key, verdict, place = cited.key, cited.verdict, cited.span
    own = [one for one in shown if one.source == "multilo" and buffer.positions.span(one.range) == place]
    for rank, fix in enumerate(fixes_for(workspace, chapter, cited)):
        edit = server.client.workspace_edit(fix.revisions)
        yield types.CodeAction(fix.title, Kind.QuickFix, own or None, is_preferred=rank == 0, edit=edit)
    if not (verdict and (source := chapter.resolver.source(key))):
        return
    has_findings = any(verdict_findings(cited))
    kind = Kind.QuickFix if has_findings else Kind.RefactorRewrite
    if cited.is_flagged and verdict.label is not Label.UNRELATED:
        title, instruction = "Reword the claim to what the source says", f"Source: {key}. {verdict.explanation}"
        yield _command(title, kind, "run_agent", buffer, cited.extent, agent="reword-claim", instruction=instruction)
    if source.file:
        page = next((f" at page {passage.label or passage.page}" for passage in verdict.evidence if passage.page), "")
        yield _command(f"Open the source{page} ({source.file.name})", kind, "open_source", buffer, place)
    if workspace.web.may_serve(buffer.path):
        if not source.extracted:
            yield _command(FETCH, kind, "fetch_sources", buffer, None)
        if cited.is_flagged or chapter.resolver.library.retraction(source.key):
            yield _command(f"Find another source than {key}…", Kind.QuickFix, "find_sources", buffer, place)
    if verdict.reason is Reason.NO_JUDGE:
        yield _command("Install the on-device judge", Kind.QuickFix, "install_judge", buffer, None)
    if not cited.checked and (has_findings or verdict.label is not Label.SUPPORTED):
        if verdict.reason not in (Reason.NO_TEXT, Reason.NO_CLAIM):
            yield _command(f"Have your model judge this claim ({key})", kind, "judge_claims", buffer, place)
        yield _command(f"I checked this ({key})", kind, "mark_checked", buffer, place)


def _for_prose(
    workspace: Workspace, buffer: Buffer, chapter: Chapter, span: Span, is_cited: bool
) -> Iterator[types.CodeAction]:
    if not (chapter.resolver.library.references or chapter.resolver.document.declares):
        return
    start, paragraph = next(chapter.placed(span))
    if not is_cited and sentence_at(paragraph.block, span.start - start):
        yield _command(
            "Find sources in the library for this sentence", Kind.RefactorRewrite, "find_support", buffer, span
        )
        if workspace.web.may_serve(buffer.path):
            yield _command(
                "Find sources for this sentence, on the web too", Kind.RefactorRewrite, "find_sources", buffer, span
            )
    if " " in span.of(buffer.text).strip():
        from multilo_ls.agents.agent import usable_agents

        for agent in usable_agents(workspace.project):
            if agent.scope == "selection" and agent.brief and not agent.asks:
                title = f"{agent.name}: {agent.description}"
                yield _command(title, Kind.RefactorRewrite, "run_agent", buffer, span, agent=agent.name)


def _command(title: str, kind: Kind, function: str, buffer: Buffer, span: Span | None, **more: str) -> types.CodeAction:
    place = protocol.AtPlace(uri=buffer.uri, range=protocol.Range.of(buffer.positions.range(span)) if span else None)
    return types.CodeAction(
        title, kind, command=types.Command(title, command_name(function), arguments=[place.wire() | more])
    )
