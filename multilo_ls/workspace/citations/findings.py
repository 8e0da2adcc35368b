"""Everything there is to tell the writer about a file."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from weakref import WeakKeyDictionary

from multilo_ls.claims.findings import verdict_findings
from multilo_ls.core.finding import Finding, Severity
from multilo_ls.core.problem import Problem
from multilo_ls.core.span import Span
from multilo_ls.manuscript.block import DeclarationKind
from multilo_ls.workspace.citations.chapter import Chapter
from multilo_ls.workspace.citations.paragraph import Paragraph
from multilo_ls.workspace.citations.retractions import retraction_findings
from multilo_ls.workspace.workspace import Workspace

_WHOLE_FILE = Span(0, 0)
_of_keys: WeakKeyDictionary[Paragraph, list[Finding]] = WeakKeyDictionary()


def manuscript_findings(workspace: Workspace, path: Path) -> list[Finding]:
    try:
        chapter = workspace.chapter(path)
    except Problem as problem:
        is_ours = (
            path in workspace.named or workspace.documents[path].bibliographies or workspace.documents[path].declares
        )
        severity = Severity.INFO if path.suffix == ".txt" and path not in workspace.named else Severity.ERROR
        return [Finding(path, _WHOLE_FILE, severity, "unreadable", str(problem))] if is_ours else []
    if not chapter:
        return []
    if not chapter.cites:
        return list(_unclosed(chapter))
    findings = [*_key_findings(chapter), *_twice_cited(workspace, chapter), *_unclosed(chapter)]
    for start, paragraph in chapter.placed():
        if paragraph.has_findings:
            findings += (found for cited in paragraph.cited(path, start) for found in verdict_findings(cited))
    return findings


def project_findings(
    workspace: Workspace, paths: Iterable[Path], bibliographies: Collection[Path] = ()
) -> list[Finding]:
    """About what these manuscripts draw on, about these bibliographies, and about the author's decisions."""
    documents = [workspace.documents[path] for path in paths if path in workspace.documents]
    shelves = dict.fromkeys(filter(None, map(workspace.shelves.of, documents)))
    findings = [finding for shelf in shelves for finding in shelf.library.findings]
    if declared := [one for one in workspace.documents.values() if one.declares]:
        # Two papers in one project may well share keys. Only a stray file draws on the bibliographies of both.
        own = {
            one
            for shelf in dict.fromkeys(map(workspace.shelves.of, declared))
            if shelf
            for one in shelf.entries.findings
        }
        findings = [finding for finding in findings if finding.code != "duplicate-key" or finding in own]
    findings += (one for shelf in workspace.shelves for one in shelf.entries.findings if one.path in bibliographies)
    for missing in dict.fromkeys(document.missing for document in documents if document.missing and document.declares):
        names = ", ".join(f'"{gap.name}"' for gap in missing)
        message = (
            f"The bibliograph{'ies' if len(missing) > 1 else 'y'} {names} can't be found, "
            "so keys that may be in there are not checked. Correct the name, or add the file."
        )
        span = _declared_at(workspace, missing[0].path, missing[0].name) or missing[0].span
        findings.append(Finding(missing[0].path, span, Severity.WARNING, "missing-bibliography", message))
    if problem := workspace.decisions.problem:
        findings.append(Finding(workspace.decisions.path, _WHOLE_FILE, Severity.ERROR, "unreadable", problem))
    return list(dict.fromkeys(findings))


def _declared_at(workspace: Workspace, path: Path, name: str) -> Span | None:
    """Where the declaration stands now, after whatever was typed above it."""
    declarations = (found for chapter in workspace.chapters([path]) for found in chapter.manuscript.declarations)
    return next(
        (one.span for one in declarations if (one.kind, one.value) == (DeclarationKind.BIBLIOGRAPHY, name)), None
    )


def _key_findings(chapter: Chapter) -> Iterator[Finding]:
    for start, paragraph in chapter.placed():
        if paragraph.citations:
            if (findings := _of_keys.get(paragraph)) is None:
                findings = _of_keys[paragraph] = list(_of_paragraph(chapter.path, paragraph))
            for finding in findings:
                yield replace(finding, span=finding.span.shifted(start))


def _of_paragraph(path: Path, paragraph: Paragraph) -> Iterator[Finding]:
    resolver = paragraph.resolver
    for citation in paragraph.citations:
        key = citation.key
        yield from retraction_findings(path, paragraph, citation)
        if resolver.is_unknown(key):
            guess = "".join(f' Did you mean "{close}"?' for close in resolver.guesses(key)[:1])
            yield Finding(
                path, citation.span, Severity.WARNING, "unknown-key", f'"{key}" is not in the library.{guess}', key
            )
        elif citation.typed is None and resolver.library.get(key) and not resolver.library.has_entry(key):
            message = f'"{key}" is a PDF with no entry in the bibliography, so the reference list will lack it.'
            yield Finding(path, citation.span, Severity.INFO, "no-entry", message, key)


def _twice_cited(workspace: Workspace, chapter: Chapter) -> Iterator[Finding]:
    """One work under two keys would stand twice in the reference list. Each key is flagged where it first appears."""
    library = chapter.resolver.library
    if not (twins := chapter.resolver.twins):
        return
    members = workspace.chapters(chapter.resolver.document.members)
    cited = {one.key for member in members for paragraph in member.paragraphs for one in paragraph.citations}
    doubled = {key for key in twins & cited if not cited.isdisjoint(library.same_work(key))}
    for span, citation in chapter.citations() if doubled else ():
        if (key := citation.key) in doubled:
            doubled.remove(key)
            other = next(other for other in library.same_work(key) if other in cited)
            message = f'"{key}" and "{other}" are the same work, so the reference list will have it twice.'
            yield Finding(chapter.path, span, Severity.WARNING, "same-work", message, key)


def _unclosed(chapter: Chapter) -> Iterator[Finding]:
    document = chapter.resolver.document
    if (atom := chapter.manuscript.unclosed) and (document.declares or document.bibliographies):
        message = f"This {atom.kind} is never closed, so the citations after it are not checked."
        yield Finding(chapter.path, Span(atom.span.start, atom.span.start + 1), Severity.INFO, "unclosed", message)
