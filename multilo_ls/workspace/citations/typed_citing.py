"""Citing in a manuscript whose citations or reference list are typed out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from multilo_ls.claims.cited import Cited
from multilo_ls.core.edit import Edit, Revision
from multilo_ls.core.lines import line_ending
from multilo_ls.core.reference import Reference
from multilo_ls.core.span import Span
from multilo_ls.manuscript.block import Declaration, DeclarationKind
from multilo_ls.workspace.citations.chapter import Chapter
from multilo_ls.workspace.citations.literal import literal
from multilo_ls.workspace.workspace import Workspace

_RAISED = {"^": "^", "<sup>": "</sup>", r"\textsuperscript{": "}", "#super[": "]"}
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


class TypedList:
    """The typed reference list of a document, which may be empty, and the manner in which the document cites it."""

    def __init__(self, members: list[Chapter], numbered: bool) -> None:
        self._members, self._numbered = members, numbered
        self._lines = [
            _Line(member, entry, found.key if (found := member.resolver.library.by_entry_text(entry.detail)) else None)
            for member in members
            for entry in member.manuscript.declarations
            if entry.kind is DeclarationKind.ENTRY and bool(entry.value) == numbered
        ]

    @classmethod
    def of(cls, workspace: Workspace, chapter: Chapter, cited: Cited | None = None) -> "TypedList | None":
        """None where the document, or `cited`, goes by keys."""
        members = list(workspace.chapters(chapter.resolver.document.members))
        citations = [cited.citation] if cited else [one for member in members for _, one in member.citations()]
        if citations:
            is_typed = all(one.typed is not None for one in citations)
            return cls(members, isinstance(citations[0].typed, int)) if is_typed else None
        lists = () if chapter.resolver.document.declares else (cls(members, True), cls(members, False))
        return next((found for found in lists if found._lines), None)

    def swap(self, chapter: Chapter, cited: Cited, work: Reference) -> Iterator[Revision]:
        """Nothing where the words stand for other works too, as "[1-3]" does."""
        if sum(one.span == cited.citation.span for one in cited.claim.marker.citations) > 1:
            return
        uses = sum(one.key == cited.key for member in self._members for _, one in member.citations())
        unused = self._line(cited.key) if uses == 1 else None
        if unused and not self._line(work.key) and (self._numbered or len(self._lines) == 1):
            yield unused.revised(Edit(unused.entry.span, unused.start + _entry(work, unused.chapter)))
            if self._numbered:
                return
        else:
            yield from self._listing(work, instead_of=unused)
        words = self._words(work, chapter, narrative=cited.claim.marker.narrative)
        if cited.claim.marker.narrative and cited.citation.suffix:
            words = words.removesuffix(")")
        yield Revision(chapter.path, chapter.text, (Edit(_naming(chapter, cited), words),))

    def add(self, chapter: Chapter, cited: Cited, work: Reference) -> Iterator[Revision]:
        yield from self._listing(work)
        marker, words = cited.claim.marker, self._words(work, chapter)
        joint = "," if self._raising() else ", " if self._numbered else "; "
        edit = Edit.insert(cited.start + marker.span.end - 1, joint + words)
        if self._numbered and marker.citations[-1].suffix:  # In "[1, p. 4]", the page stays with its source.
            edit = Edit.insert(cited.start + marker.citations[0].span.start, words + joint)
        yield Revision(chapter.path, chapter.text, (edit,))

    def cite(self, chapter: Chapter, stop: Span, work: Reference) -> Iterator[Revision]:
        """At the end of a sentence, whose full stop is at `stop`."""
        yield from self._listing(work)
        words = self._words(work, chapter)
        edit = Edit.insert(stop.start, f" [{words}]" if self._numbered else f" ({words})")
        if opener := self._raising():
            edit = Edit.insert(stop.end, opener + words + _RAISED[opener])
        yield Revision(chapter.path, chapter.text, (edit,))

    def _raising(self) -> str | None:
        """The markup that opens a raised number, where the document's first citation is one."""
        for member in self._members:
            for place, _ in member.citations():
                return next((opener for opener in _RAISED if member.text.endswith(opener, 0, place.start)), None)
        return None

    def _line(self, key: str) -> _Line | None:
        return next((line for line in self._lines if line.key == key), None)

    def _words(self, work: Reference, chapter: Chapter, narrative: bool = False) -> str:
        if self._numbered:
            listed = self._line(work.key)
            return listed.entry.value if listed else str(max(int(line.entry.value) for line in self._lines) + 1)
        names = literal(work.byline.removesuffix(str(work.year)).strip() or work.title, chapter.manuscript.format)
        year = work.year or "n.d."
        return f"{names} ({year})" if narrative else f"{names}, {year}"

    def _listing(self, work: Reference, instead_of: _Line | None = None) -> Iterator[Revision]:
        """A new line goes after the last number, or at its place in the alphabet. No number is ever given up."""
        lines = self._lines
        if instead_of and not self._numbered:
            lines = [line for line in lines if line is not instead_of]
            yield self._removal(instead_of)
        if not lines or self._line(work.key):
            return
        last, gap, entry = lines[-1], self._gap(), _entry(work, lines[-1].chapter)
        later = (line for line in lines if not self._numbered and line.entry.detail.casefold() > entry.casefold())
        if following := next(later, None):
            yield following.revised(Edit.insert(following.entry.span.start, following.start + entry + gap))
        else:
            start = re.sub(r"\d+", self._words(work, last.chapter), last.start) if self._numbered else last.start
            yield last.revised(Edit.insert(last.entry.span.end, gap + start + entry))

    def _removal(self, line: _Line) -> Revision:
        """With the space that parts it from the others."""
        text, span = line.chapter.text, line.entry.span
        if line is self._lines[-1]:
            return line.revised(Edit(Span(len(text[: span.start].rstrip()), span.end), ""))
        return line.revised(Edit(Span(span.start, len(text) - len(text[span.end :].lstrip())), ""))

    def _gap(self) -> str:
        first, *others = self._lines
        end = line_ending(first.chapter.text)
        if not others:
            return end if first.start.strip() else end * 2
        return end * 2 if first.chapter.text.count(end, first.entry.span.end, others[0].entry.span.start) > 1 else end


def bibitem(workspace: Workspace, chapter: Chapter, work: Reference) -> Revision | None:
    """A new last item, where LaTeX's reference list is written out."""
    for member in workspace.chapters(chapter.resolver.document.members):
        items = [found for found in member.manuscript.declarations if found.kind is DeclarationKind.BIBITEM]
        if items and (end := member.text.find(r"\end{thebibliography}", items[-1].span.end)) >= 0:
            item = f"\\bibitem{{{work.key}}} {_entry(work, member)}{line_ending(member.text)}"
            return Revision(member.path, member.text, (Edit.insert(end, item),))
    return None


def _naming(chapter: Chapter, cited: Cited) -> Span:
    """The words that name the work, up to its locator. A reader knows "Health Council" only by its last word."""
    start, end, suffix = cited.span.start, cited.span.end, cited.citation.suffix
    work = chapter.resolver.reference(cited.key)
    words = work.authors[0].family.split() if work and work.authors else []
    for count in range(1, len(words)):
        name = re.compile(r"\s+".join(map(re.escape, words[:count])) + r"\s+\Z", re.IGNORECASE)
        if found := name.search(chapter.text, cited.start, cited.span.start):
            start = found.start()
    return Span(start, min(end, cited.start + suffix.start) if suffix else end)


def _entry(work: Reference, chapter: Chapter) -> str:
    authors = ", ".join(f"{name.family}, {name.given[0]}." if name.given else name.family for name in work.authors)
    link = f"https://doi.org/{work.doi}" if work.doi else work.url
    parts = (f"{authors} ({work.year or 'n.d.'})".strip(), work.title, work.container)
    return literal(
        " ".join([*(f"{part.rstrip('.')}." for part in parts if part), link]).strip(), chapter.manuscript.format
    )
