"""Finding and renaming a key across the project."""

import re
from collections.abc import Iterator
from pathlib import Path

from multilo_ls.core.edit import Edit, Revision
from multilo_ls.core.problem import Problem
from multilo_ls.core.reference import Reference
from multilo_ls.core.span import Span
from multilo_ls.library.words import composed
from multilo_ls.manuscript.citation import Citation
from multilo_ls.workspace.citations.chapter import Chapter
from multilo_ls.workspace.citations.citing import merged
from multilo_ls.workspace.workspace import Workspace

# What every format can write without quotes: BibTeX, YAML, JSON, LaTeX, Pandoc and Typst.
_SAFE_KEY = re.compile(r"\w+(?:[-.:/+]\w+)*")


def reference_at(workspace: Workspace, path: Path, offset: int) -> tuple[Span, Reference] | None:
    """The work whose key is at this place, in a manuscript or in a bibliography."""
    cursor = Span(offset, offset)
    for chapter in workspace.chapters([path]):
        for span, citation in chapter.citations(cursor):
            if reference := chapter.resolver.reference(citation.key):
                return span, reference
    entries = (reference for shelf in workspace.shelves for reference in shelf.library.references)
    return next(((one.span, one) for one in entries if one.path == path and one.span.touches(cursor)), None)


def uses(workspace: Workspace, work: Reference) -> Iterator[tuple[Chapter, Span, Citation]]:
    """In every document that draws on this very entry."""
    for chapter in workspace.chapters(sorted(workspace.documents)):
        for span, citation in chapter.citations():
            if (cited := chapter.resolver.reference(citation.key)) and (cited.path, cited.key) == (work.path, work.key):
                yield chapter, span, citation


def rename(workspace: Workspace, work: Reference, key: str) -> tuple[Revision, ...]:
    libraries = [shelf.library for shelf in workspace.shelves if shelf.library.get(work.key) == work]
    if not _SAFE_KEY.fullmatch(key):
        raise Problem(f'"{key}" can\'t be a key. Use letters and digits, with - . : / or + between them.')
    if any(library.knows(key) for library in libraries):
        raise Problem(f'"{key}" is already in the library.')
    if not all(library.has_entry(work.key) for library in libraries) or work.span.start == work.span.end:
        raise Problem(f'"{work.key}" is not written in {work.path.name}, so it can\'t be renamed there.')
    mentions = ((one.path, one.span) for library in libraries for one in library.mentions_of(work.key))
    places = dict.fromkeys([(work.path, work.span), *mentions])
    texts = {path: workspace.files.read(path) for path, _ in places}
    revisions = [Revision(path, texts[path], (Edit(span, key),)) for path, span in places]
    for chapter, span, citation in uses(workspace, work):
        if citation.typed is None and composed(citation.key).lower() == composed(work.key).lower():
            edit = chapter.manuscript.format.replace_key(chapter.text, span, key)
            revisions.append(Revision(chapter.path, chapter.text, (edit,)))
    return merged(revisions)
