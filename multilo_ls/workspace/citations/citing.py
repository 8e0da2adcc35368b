"""The edits that cite a library source at a place: the marker, and with it the reference, if that is still missing."""

import re
from collections.abc import Iterable

from multilo_ls.claims.cited import Cited
from multilo_ls.claims.claim import sentence_at
from multilo_ls.claims.verdict import Passage
from multilo_ls.core.edit import Edit, Revision
from multilo_ls.core.span import Span
from multilo_ls.workspace.citations.chapter import Chapter
from multilo_ls.workspace.citations.typed_citing import TypedList, bibitem
from multilo_ls.workspace.sources.additions import plan_addition
from multilo_ls.workspace.workspace import Workspace

Revisions = tuple[Revision, ...]

_LOCATOR = re.compile(
    r"[\s,:]*(?:(?:pp?|pages?|ch(?:ap(?:ter)?)?|sec(?:tion)?|fig|table)\.?[\s~]*)?\d[\d\s,–f.-]*", re.I
)
_SENTENCE_END = re.compile(r"([.!?]*)\s*\Z")


def swap(workspace: Workspace, chapter: Chapter, cited: Cited, passage: Passage) -> tuple[str, Revisions]:
    """The key that is put in, and the edits. There are none where the marker can't be rewritten safely."""
    locator = _relocate(chapter, cited, passage)
    if (typed := TypedList.of(workspace, chapter, cited)) and (work := chapter.resolver.reference(passage.key)):
        revisions = list(typed.swap(chapter, cited, work))
        return passage.key, merged([*revisions, locator]) if revisions else ()
    key, entry = with_entry(workspace, chapter, passage.key)
    edit = chapter.manuscript.format.replace_key(chapter.text, cited.span, key)
    return key, merged([*entry, _revised(chapter, edit), locator])


def add(workspace: Workspace, chapter: Chapter, cited: Cited, key: str) -> tuple[str, Revisions]:
    marker = cited.claim.marker
    if marker.narrative:  # "Lee (2020) found" has to keep its subject.
        block = chapter.paragraphs[chapter.manuscript.index_at(cited.start)].block
        sentence = sentence_at(block, marker.span.start)
        return cite_sentence(workspace, chapter, (sentence[0] if sentence else marker.span).shifted(cited.start), key)
    if (typed := TypedList.of(workspace, chapter, cited)) and (work := chapter.resolver.reference(key)):
        return key, merged(typed.add(chapter, cited, work))
    key, entry = with_entry(workspace, chapter, key)
    places = marker.span.shifted(cited.start), marker.citations[-1].span.shifted(cited.start)
    return key, merged([*entry, _revised(chapter, chapter.manuscript.format.add_key(chapter.text, *places, key))])


def cite_sentence(workspace: Workspace, chapter: Chapter, sentence: Span, key: str) -> tuple[str, Revisions]:
    ending = _SENTENCE_END.search(chapter.text, sentence.start, sentence.end)
    stop = Span(*ending.span(1)) if ending else Span(sentence.end, sentence.end)
    for cited in chapter.cited(sentence):
        marker = cited.claim.marker
        closes_it = not (marker.narrative or chapter.text[cited.start + marker.span.end : stop.start].strip())
        if closes_it and sentence.start <= cited.extent.start < sentence.end:
            is_there = any(one.key == key for one in marker.citations)
            return (key, ()) if is_there else add(workspace, chapter, cited, key)
    if (typed := TypedList.of(workspace, chapter)) and (work := chapter.resolver.reference(key)):
        return key, merged(typed.cite(chapter, stop, work))
    key, entry = with_entry(workspace, chapter, key)
    edit = Edit.insert(stop.start, chapter.manuscript.format.cite(key, chapter.text))
    return key, merged([*entry, _revised(chapter, edit)])


def with_entry(workspace: Workspace, chapter: Chapter, key: str) -> tuple[str, Revisions]:
    """A PDF that joined the library by itself needs an entry, and gets its key with it."""
    library = chapter.resolver.library
    if library.has_entry(key) or not (reference := library.get(key)):
        return key, ()
    if item := bibitem(workspace, chapter, reference):
        return key, (item,)
    addition = plan_addition(workspace, chapter.path, [reference])
    return addition.imported.key, addition.revisions


def merged(revisions: Iterable[Revision]) -> Revisions:
    """One revision for each file, as editors refuse or misapply a second."""
    by_path: dict[object, Revision] = {}
    for revision in revisions:
        earlier = by_path[revision.path].edits if revision.path in by_path else ()
        by_path[revision.path] = Revision(revision.path, revision.base, earlier + revision.edits)
    return tuple(revision for revision in by_path.values() if revision.edits)


def _revised(chapter: Chapter, *edits: Edit) -> Revision:
    return Revision(chapter.path, chapter.text, edits)


def _relocate(chapter: Chapter, cited: Cited, passage: Passage) -> Revision:
    """The old source's page means nothing in the new one."""
    text, suffix = chapter.text, cited.citation.suffix
    if not suffix or not _LOCATOR.fullmatch((span := suffix.shifted(cited.start)).of(text)):
        return _revised(chapter)
    if passage.label:
        comma, space = ", " * span.of(text).lstrip().startswith((",", ":")), "~" if "~" in span.of(text) else " "
        return _revised(chapter, Edit(span, f"{comma}p.{space}{passage.label}"))
    # In `\cite[see][4]{a}` and `supplement: [4]`, the brackets have to stay.
    if text[span.start - 1] == "[" and not text[: span.start - 1].rstrip().endswith(("]", ":")):
        span = Span(span.start - 1 - (text[span.start - 2] == " "), span.end + 1)
    return _revised(chapter, Edit(span, ""))
