import re
from collections.abc import Iterator
from textwrap import indent

from lsprotocol import types

from multilo_ls.claims.cited import Cited
from multilo_ls.claims.verdict import Passage
from multilo_ls.core.editor import Question
from multilo_ls.core.reference import Reference
from multilo_ls.core.span import Span
from multilo_ls.server.server import Server
from multilo_ls.workspace.citations.chapter import Chapter
from multilo_ls.workspace.sources.fetching import FETCH, FETCHING_HELPS
from multilo_ls.workspace.workspace import Workspace

_MARKDOWN = re.compile(r"[\\`*\[\]<>#|~$]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|^[-+=]|(?<=^\d)[.)]")
_MOST_SHOWN = 6
_CODE_BLOCK = "    "
_ABSTRACT_CHARACTERS = 400


async def hover(server: Server, params: types.HoverParams) -> types.Hover | None:
    cards, covered = await _citations(server, params)
    if standing := server.editor.standing_questions.latest:
        standing.is_read = True
        cards.insert(0, _asked(standing.question))
    content = types.MarkupContent(types.MarkupKind.Markdown, "\n\n---\n\n".join(cards))
    return types.Hover(content, covered) if cards else None


async def _citations(server: Server, params: types.HoverParams) -> tuple[list[str], types.Range | None]:
    if not (found := await server.chapter(params.text_document.uri)):
        return [], None
    workspace, buffer, chapter = found
    offset = buffer.positions.offset(params.position)
    here = [cited for cited in chapter.cited(Span(offset, offset)) if chapter.resolver.reference(cited.key)]
    # Over the words of a sentence, a hover at every pause of the mouse would be in the way.
    here = [
        one for one in here if one.is_flagged or one.claim.marker.span.shifted(one.start).touches(Span(offset, offset))
    ]
    cards = [
        "\n\n".join([*_card(cited, chapter.resolver.reference(cited.key)), *_from_the_web(workspace, chapter, cited)])
        for cited in here[:_MOST_SHOWN]
    ]
    return cards, buffer.positions.range(here[0].span) if len(here) == 1 else None


def _asked(question: Question) -> str:
    return f"{escaped(question.text)}\n\n{indent(question.detail, _CODE_BLOCK)}".rstrip()


def _card(cited: Cited, reference: Reference | None) -> Iterator[str]:
    if reference:
        where = f" *{escaped(reference.container)}*" if reference.container else ""
        title = f" {escaped(reference.title.rstrip('.'))}." if reference.title else ""
        yield f"**{escaped(reference.byline or reference.key)}**.{title}{where}"
    if not (verdict := cited.verdict):
        yield escaped(reference.abstract[:_ABSTRACT_CHARACTERS]) if reference else ""
        return
    label = f"{verdict.label} ({verdict.reason})" if verdict.reason else verdict.label
    yield f"**{'Checked by you' if cited.checked else label}**: {escaped(verdict.explanation)}"
    yield from (escaped(one.message) for one in verdict.mismatches if one.message != verdict.explanation)
    yield from map(_quoted, verdict.evidence[:1])
    if verdict.stronger:
        yield "Another source in your library supports the claim:"
        yield _quoted(verdict.stronger)


def _from_the_web(workspace: Workspace, chapter: Chapter, cited: Cited) -> Iterator[str]:
    if not (reference := chapter.resolver.reference(cited.key)):
        return
    library = chapter.resolver.library
    if retraction := library.retraction(reference.key):
        yield f"**This work {escaped(str(retraction))}.**"
    held = library.holdings.get(reference.key)
    fetched = held.fetched if held and held.fetched and held.file == held.fetched.file else None
    if fetched and fetched.note:
        yield escaped(fetched.note)
    if fetched and fetched.is_settled:
        return
    if cited.verdict and cited.verdict.reason in FETCHING_HELPS and workspace.web.may_serve(chapter.path):
        yield f"The code action “{FETCH}” looks for its abstract and open full text on the web."


def _quoted(passage: Passage) -> str:
    return f"> {escaped(passage.text)} — {escaped(passage.origin)}"


def escaped(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", " ".join(text.split()))
