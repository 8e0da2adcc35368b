"""Citing in a manuscript whose citations and reference list are typed out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from multilo_ls.claims.cited import Cited
from multilo_ls.core.edit import Edit, Revision
from multilo_ls.core.lines import line_ending
from multilo_ls.core.reference import Reference
from multilo_ls.core.span import Span
from multilo_ls.manuscript.block import Declaration, DeclarationKind
from multilo_ls.workspace.chapter import Chapter
from multilo_ls.workspace.workspace import Workspace

_LINE_START = re.compile(r"[ \t]*(?:[-*][ \t]+)?(?:\\?\[?\d{1,3}\\?[\].)][ \t]+)?")


@dataclass(frozen=True, slots=True)
class _Line:
    chapter: Chapter
    entry: Declaration
    key: str | None

    @property
    def start(self) -> str:
        """Its bullet or number."""
        match = _LINE_START.match(self.chapter.text, self.entry.span.start)
        return match[0] if match else ""

    def revised(self, edit: Edit) -> Revision:
        return Revision(self.chapter.path, self.chapter.text, (edit,))


def cite(workspace: Workspace, chapter: Chapter, cited: Cited, key: str, *, replace: bool) -> Iterator[Revision]:
    """Cite `key` in place of a typed-out citation, or beside it, and keep the reference list in step."""
    marker, numbered = cited.claim.marker, isinstance(cited.citation.typed, int)
    shares_its_text = sum(one.span == cited.citation.span for one in marker.citations) > 1
    if not (work := chapter.resolver.reference(key)) or (replace and shares_its_text):
        return
    members = list(workspace.chapters(chapter.resolver.document.members))
    lines = [
        _Line(member, entry, found.key if (found := member.resolver.library.by_entry_text(entry.detail)) else None)
        for member in members
        for entry in member.manuscript.declarations
        if entry.kind is DeclarationKind.ENTRY and bool(entry.value) == numbered
    ]
    listed = next((line for line in lines if line.key == key), None)
    old = next((line for line in lines if line.key == cited.key), None)
    is_last_use = sum(one.key == cited.key for member in members for _, one in member.citations()) == 1
    number = listed.entry.value if listed else str(max((int(line.entry.value or 0) for line in lines), default=0) + 1)
    if not listed and old and replace and is_last_use and numbered:
        yield old.revised(Edit(old.entry.span, old.start + _entry(work)))
        return
    if lines and not listed:
        yield _new_line(lines, work, number if numbered else "")
    if old and replace and is_last_use and not numbered:
        gap = re.compile(r"\s*").match(old.chapter.text, old.entry.span.end)
        yield old.revised(Edit(Span(old.entry.span.start, gap.end() if gap else old.entry.span.end), ""))
    words = number if numbered else _author_year(work, narrative=marker.narrative and replace)
    end = marker.span.end + cited.start
    if replace:
        edit = Edit(cited.span, words)
    else:
        edit = (
            Edit.insert(end, f" ({words})") if marker.narrative else Edit.insert(end - 1, f"{';,'[numbered]} {words}")
        )
    yield Revision(chapter.path, chapter.text, (edit,))


def _new_line(lines: list[_Line], work: Reference, number: str) -> Revision:
    """After the last number, or at its place in the alphabet."""
    first, last, entry = lines[0], lines[-1], _entry(work)
    end = line_ending(last.chapter.text)
    between = first.chapter.text[first.entry.span.end : lines[1].entry.span.start] if len(lines) > 1 else end * 2
    gap = end * 2 if between.count(end) > 1 else end
    following = (
        None if number else next((line for line in lines if line.entry.detail.casefold() > entry.casefold()), None)
    )
    if following:
        return following.revised(Edit.insert(following.entry.span.start, following.start + entry + gap))
    return last.revised(Edit.insert(last.entry.span.end, gap + re.sub(r"\d+", number, last.start) + entry))


def _author_year(work: Reference, narrative: bool) -> str:
    names = work.byline.removesuffix(str(work.year)).strip() or work.title
    year = work.year or "n.d."
    return f"{names} ({year})" if narrative else f"{names}, {year}"


def _entry(work: Reference) -> str:
    authors = ", ".join(f"{name.family}, {name.given[0]}." if name.given else name.family for name in work.authors)
    link = f"https://doi.org/{work.doi}" if work.doi else work.url
    parts = (f"{authors} ({work.year or 'n.d.'})".strip(), work.title, work.container)
    return " ".join([*(f"{part.rstrip('.')}." for part in parts if part), link]).strip()
