"""One manuscript file, read against its document and its library."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from multilo_ls.claims.cited import Cited
from multilo_ls.claims.coverage import Coverage
from multilo_ls.core.span import Span
from multilo_ls.manuscript.citation import Citation
from multilo_ls.manuscript.manuscript import Manuscript
from multilo_ls.workspace.citations.paragraph import Paragraph
from multilo_ls.workspace.citations.resolver import Resolver

_MOST_REWRITTEN_AT_ONCE = 8


@dataclass(frozen=True, eq=False)
class Chapter:
    path: Path
    manuscript: Manuscript
    resolver: Resolver
    paragraphs: list[Paragraph]

    @classmethod
    def read(cls, path: Path, manuscript: Manuscript, resolver: Resolver, previous: "Chapter | None") -> "Chapter":
        if previous and previous.manuscript is manuscript and previous.resolver is resolver:
            return previous
        unused = {id(paragraph.written): paragraph for paragraph in previous.paragraphs} if previous else {}
        known = dict(unused)
        paragraphs, rewritten = [], []
        for block in manuscript.blocks:
            paragraph = old = known.get(id(block))
            unused.pop(id(block), None)
            if not (paragraph and paragraph.resolver is resolver):
                paragraph = known[id(block)] = Paragraph(block, resolver)
                if old:
                    paragraph.inherit([old])
                else:
                    rewritten.append(paragraph)
            paragraphs.append(paragraph)
        for paragraph in rewritten[:_MOST_REWRITTEN_AT_ONCE]:
            paragraph.inherit(list(unused.values())[:_MOST_REWRITTEN_AT_ONCE])
        return cls(path, manuscript, resolver, paragraphs)

    @property
    def text(self) -> str:
        return self.manuscript.text

    @property
    def cites(self) -> bool:
        """In a Markdown file that declares no library and uses no known key, bare at signs are people's handles."""
        markers = (marker for paragraph in self.paragraphs for marker in paragraph.block.markers)
        if self.resolver.document.declares or self.path.suffix.lower() not in (".md", ".txt"):
            return any(markers)
        return any(not marker.narrative or self.resolver.reference(marker.citations[0].key) for marker in markers)

    def placed(self, span: Span | None = None) -> Iterator[tuple[int, Paragraph]]:
        """Each paragraph with its start: all of them, or those that `span` touches."""
        index_at = self.manuscript.index_at
        chosen = slice(index_at(span.start), index_at(span.end) + 1) if span else slice(None)
        return zip(self.manuscript.starts[chosen], self.paragraphs[chosen], strict=True)

    def citations(self, span: Span | None = None) -> Iterator[tuple[Span, Citation]]:
        """Cheaper than `cited`, as no claim is cut."""
        for start, paragraph in self.placed(span):
            for citation in paragraph.citations:
                if (place := citation.span.shifted(start)).touches(span or place):
                    yield place, citation

    def coverage(self) -> Coverage:
        """Claims are cut only as paragraphs are judged, so the rest are merely counted."""
        judged = ((start, paragraph) for start, paragraph in self.placed() if paragraph.is_judged)
        coverage = Coverage.of(cited for start, paragraph in judged for cited in paragraph.cited(self.path, start))
        if waiting := sum(len(paragraph.citations) for paragraph in self.paragraphs if not paragraph.is_judged):
            coverage.unchecked[None] += waiting
        return coverage

    def cited(self, span: Span | None = None) -> list[Cited]:
        """All, or those whose key `span` touches, or failing that those whose claim it touches."""
        found = [cited for start, paragraph in self.placed(span) for cited in paragraph.cited(self.path, start)]
        if not span:
            return found
        on_key = [cited for cited in found if cited.span.contains(span)]
        return on_key or [cited for cited in found if cited.extent.touches(span)]
