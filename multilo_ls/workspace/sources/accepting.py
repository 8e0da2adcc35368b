"""Brings works in from the services. The entry is always made from a service's record."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from multilo_ls.claims.claim import sentence_at
from multilo_ls.core.problem import Problem
from multilo_ls.core.reference import Reference
from multilo_ls.core.span import Span
from multilo_ls.editing.author import Author
from multilo_ls.editing.drift import Drift
from multilo_ls.library.keys import KeyStyle, TakenKeys
from multilo_ls.library.lookup.fetching import fetch
from multilo_ls.library.lookup.identifying import identify
from multilo_ls.library.lookup.matching import is_certain
from multilo_ls.library.lookup.unlisted import named_by
from multilo_ls.library.lookup.work import Work
from multilo_ls.scholar.scholar import Scholar
from multilo_ls.workspace.citations import citing
from multilo_ls.workspace.citations.chapter import Chapter
from multilo_ls.workspace.citations.typed_citing import bibitem
from multilo_ls.workspace.sources.additions import add_references
from multilo_ls.workspace.workspace import Workspace


async def look_up(scholar: Scholar, name: str) -> Work:
    if not (named := named_by(name)):
        raise Problem(f"{name} is no DOI, arXiv id or PMID.")
    identity = await identify(scholar, named)
    if identity.work and identity.work.reference.title:
        return identity.work
    if silent := sorted(identity.inquiry.silent):
        raise Problem(f"{name} could not be looked up, as {', '.join(silent)} did not answer. Try again later.")
    asked = ", ".join(sorted(identity.inquiry.answered)) or "the services that are switched on"
    raise Problem(f"{name} was not found in {asked}. Check its spelling, or import the work from an export.")


async def add_source(
    workspace: Workspace,
    path: Path | None,
    name: str,
    author: Author,
    place: tuple[Chapter, Span] | None = None,
    *,
    consented: bool = False,
) -> str:
    """Adds a work, cites it in the sentence at `place`, and returns its key. One undo takes it all back."""
    await workspace.read_texts([path], index=False)
    library = workspace.shelf(path).library
    if known := library.get(name) or library.by_identifier(name):
        return await _land(workspace, path, known, author, place)
    if not named_by(name):
        raise Problem(f"{name} is neither a key in the library nor a DOI, arXiv id or PMID.")
    question = None if consented else f"Look up {name} on the web, and fetch its text?"
    async with workspace.web.visit(question, author.run_id) as scholar:
        key = await _land(workspace, path, (await look_up(scholar, name)).reference, author, place)
        library = workspace.shelf(path).library
        if (entry := library.get(key)) and not (entry.full_text or entry.files):
            await fetch(scholar, workspace.workers.reader, entry, wants_text=True)
    await workspace.read_texts([path])
    return key


async def _land(
    workspace: Workspace, path: Path | None, work: Reference, author: Author, place: tuple[Chapter, Span] | None
) -> str:
    key = work.key
    if not (key and workspace.shelf(path).library.has_entry(key)):
        key = await _enter(workspace, path, work, author)
    if place:
        try:
            await _cite(workspace, *place, key, author)
        except Problem:
            with suppress(Problem):  # There may have been no entry to add.
                await workspace.desk.undo(author.run_id)
            raise
    return key


async def _enter(workspace: Workspace, path: Path | None, work: Reference, author: Author) -> str:
    """A document that types out its bibliography gets a `\\bibitem`."""
    library, chapter = workspace.shelf(path).entries, workspace.chapter(path) if path else None
    keyed = replace(work, key=work.key or TakenKeys(library.references).claim(KeyStyle().key(work)))
    if chapter and (item := bibitem(workspace, chapter, keyed)):
        typed = (one for one in library.references if is_certain(one, work))
        if listed := next(typed, None):
            return listed.key
        await workspace.desk.apply(item, author)
        await workspace.refresh()
        return keyed.key
    return (await add_references(workspace, path, [work], author)).key


async def _cite(workspace: Workspace, then: Chapter, span: Span, key: str, author: Author) -> None:
    """The text may have moved since: by the writer's typing, or by the declaration of a new bibliography."""
    chapter, gone = workspace.chapter(then.path), Problem("The sentence has changed meanwhile, so nothing was added.")
    old_start, old_paragraph = next(then.placed(span))
    if not (chapter and (old := sentence_at(old_paragraph.block, span.start - old_start))):
        raise gone
    at = Drift(then.text, chapter.text).around(span).start
    start, paragraph = next(chapter.placed(Span(at, at)))
    if not (sentence := sentence_at(paragraph.block, at - start)) or sentence[1] != old[1]:
        raise gone
    beside = chapter.cited(Span(at, at))
    if any(cited.key == key for cited in beside):
        return
    if beside:
        _, revisions = citing.add(workspace, chapter, beside[-1], key)
    else:
        _, revisions = citing.cite_sentence(workspace, chapter, sentence[0].shifted(start), key)
    if not revisions:
        raise Problem("A citation can't be added safely at this place, so nothing was added.")
    for revision in revisions:
        await workspace.desk.apply(revision, author)


def describe(workspace: Workspace, path: Path | None, key: str) -> str:
    library = workspace.shelf(path).library
    source, retraction = library.source(key), library.retraction(key)
    warning = f" It {retraction}." if retraction else ""
    return f"{key} is in the library, with {source.extent if source else 'no text'}.{warning}"
