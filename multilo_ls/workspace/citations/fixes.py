"""The quick fixes for a citation."""

from collections.abc import Iterator
from contextlib import suppress

from multilo_ls.claims.cited import Cited
from multilo_ls.claims.verdict import Verdict
from multilo_ls.core.edit import Edit, Revision
from multilo_ls.core.finding import Fix
from multilo_ls.core.problem import Problem
from multilo_ls.core.span import Span
from multilo_ls.manuscript.block import AtomKind
from multilo_ls.workspace.citations import citing
from multilo_ls.workspace.citations.chapter import Chapter
from multilo_ls.workspace.citations.literal import literal
from multilo_ls.workspace.workspace import Workspace

_LONGEST_IN_A_TITLE = 60


def fixes_for(workspace: Workspace, chapter: Chapter, cited: Cited) -> list[Fix]:
    """The likeliest comes first."""
    fixes = [*_guesses(chapter, cited)]
    if cited.verdict and not cited.checked:
        fixes += _corrections(chapter, cited, cited.verdict)
    with suppress(Problem):  # A bibliography that can't take an entry costs only the fixes that need one.
        fixes += _other_sources(workspace, chapter, cited)
    return [fix for fix in fixes if fix.revisions]


def _guesses(chapter: Chapter, cited: Cited) -> Iterator[Fix]:
    for key in chapter.resolver.guesses(cited.key) if chapter.resolver.is_unknown(cited.key) else ():
        yield _rekey(f"Change to {key}", chapter, cited, key)


def _corrections(chapter: Chapter, cited: Cited, verdict: Verdict) -> Iterator[Fix]:
    for mismatch in verdict.mismatches:
        span, new = _written(chapter, cited.start, mismatch.span), mismatch.replacement
        if span and new is not None:
            shown = new if len(new) <= _LONGEST_IN_A_TITLE else f"{new[:_LONGEST_IN_A_TITLE]}…"
            revision = Revision(chapter.path, chapter.text, (Edit(span, literal(new, chapter.manuscript.format)),))
            yield Fix(f"Correct the {mismatch.kind} to “{shown}”, as in {cited.key}", (revision,))


def _other_sources(workspace: Workspace, chapter: Chapter, cited: Cited) -> Iterator[Fix]:
    library, key = chapter.resolver.library, cited.key
    if cited.verdict and (better := cited.verdict.stronger):
        new, revisions = citing.swap(workspace, chapter, cited, better)
        yield Fix(f"Cite {new} instead", revisions)
        new, revisions = citing.add(workspace, chapter, cited, better.key)
        yield Fix(f"Cite {new} as well", revisions)
    if cited.citation.typed is None:
        for twin in library.same_work(key):
            yield _rekey(f"Change to {twin}, the same work", chapter, cited, twin)
        if library.get(key) and not library.has_entry(key):
            new, entry = citing.with_entry(workspace, chapter, key)
            yield Fix(
                f"Add {new} to the bibliography", citing.merged([*entry, *_rekey("", chapter, cited, new).revisions])
            )


def _rekey(title: str, chapter: Chapter, cited: Cited, key: str) -> Fix:
    edit = chapter.manuscript.format.replace_key(chapter.text, cited.span, key)
    return Fix(title, (Revision(chapter.path, chapter.text, (edit,)),))


def _written(chapter: Chapter, start: int, span: Span) -> Span | None:
    """Where the words at a block's `span` stand in the file, if plain words can take their place.

    They can't where a quotation has a comment, a formula or half of a `\\emph{…}` in it.
    """
    block = chapter.manuscript.blocks[chapter.manuscript.index_at(start)]
    for atom in block.atoms:
        if atom.kind is AtomKind.MATH and atom.span.contains(span):
            # The prose of `$62\%$` is "62%", at the formula's start.
            spoken, formula = span.of(block.prose), atom.span.of(block.text)
            at = start + atom.span.start + formula.find(spoken)
            return Span(at, at + len(spoken)) if formula.count(spoken) == 1 else None
        if atom.span.overlaps(span) and not atom.span.contains(span):
            return None
    words = span.of(block.text)
    return span.shifted(start) if words.count("{") == words.count("}") and words.count("*") % 2 == 0 else None
