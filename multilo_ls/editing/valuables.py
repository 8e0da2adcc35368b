"""The things in a manuscript that a rewrite has to keep."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from multilo_ls.core.span import Span
from multilo_ls.editing.numbers import numbers
from multilo_ls.editing.passages import LINE_BREAK, sentences_around
from multilo_ls.editing.typography import flattened
from multilo_ls.manuscript.block import AtomKind, Block, DeclarationKind, plain
from multilo_ls.manuscript.citation import Citation, Marker
from multilo_ls.manuscript.manuscript import Manuscript

CITATION, NUMBER, QUOTATION, REFERENCE = "citation", "number", "quotation", "reference"
_DECLARED = {
    DeclarationKind.BIBLIOGRAPHY: "bibliography",
    DeclarationKind.INCLUDE: "included file",
    DeclarationKind.IMPORT: "included file",
    DeclarationKind.MACRO: "macro definition",
    DeclarationKind.ENTRY: REFERENCE,
    DeclarationKind.BIBITEM: REFERENCE,
}
_QUOTED = re.compile(
    r"“[^“”]+”|„[^„“”]+[“”]|«[^«»]+»|``.+?''|(?<!\w)\"[^\"]+\"|(?<!\w)[‘'`]\w.{0,500}?[’'](?!\w)", re.S
)
_BLOCK_QUOTE = re.compile(
    r"(?:^[ \t]*>.*\n?)+|(?s:\\begin\{\w*quot\w+\}.*?(?:\\end\{\w*quot\w+\}|\Z))|#quote\b[^]]*", re.M
)
_QUOTING_COMMAND = re.compile(r"\\(?:enquote|textquote|blockquote)\*?(?:\[[^]]*\])*\{[^{}]*\}")
_SCARE_QUOTE_WORDS = 3


@dataclass(frozen=True, slots=True)
class Valuable:
    kind: str
    value: str
    """Spelled so that rewrapping, or moving it, makes no difference."""
    span: Span
    droppable: bool = False
    """It may go, but not turn into another: a number in words, which a translation replaces."""
    citation: Citation | None = None
    marker: Marker | None = None

    @property
    def key(self) -> tuple[str, str]:
        return self.kind, self.value


def valuables(manuscript: Manuscript, indexes: Iterable[int], every_quotation: bool = False) -> list[Valuable]:
    """Those of the given blocks, in order, with spans into the whole text."""
    found: list[Valuable] = []
    for index in indexes:
        block, start = manuscript.blocks[index], manuscript.starts[index]
        introduced = every_quotation or bool(index and manuscript.blocks[index - 1].markers)
        inside = [*_citations(block), *_markup(block), *_numbers(block)]
        inside += _quotations(block, every_quotation, introduced)
        found += (replace(item, span=item.span.shifted(start)) for item in sorted(inside, key=lambda item: item.span))
    return found


def _cited(block: Block) -> Iterator[tuple[Marker, Citation]]:
    for marker in block.markers:
        # No reference list starts at 0, so "[0, 1]" is an interval.
        if all(citation.typed != 0 for citation in marker.citations):
            yield from ((marker, citation) for citation in marker.citations)


def _citations(block: Block) -> Iterator[Valuable]:
    for marker, citation in _cited(block):
        yield Valuable(CITATION, citation.key, citation.span, citation=citation, marker=marker)
        if citation.suffix and citation.typed is None:
            for span, value, in_figures in numbers(citation.suffix.of(block.text)):
                yield Valuable(NUMBER, value, span.shifted(citation.suffix.start), not in_figures)


def _markup(block: Block) -> Iterator[Valuable]:
    for atom in block.atoms:
        text = atom.span.of(block.text).strip()
        is_listing = atom.kind is AtomKind.CODE and (not text.startswith("`") or text.startswith("```"))
        yield Valuable(atom.kind, LINE_BREAK.sub("\n", text) if is_listing else " ".join(text.split()), atom.span)
    for declared in block.declarations:
        if declared.kind in _DECLARED and not any(atom.span.contains(declared.span) for atom in block.atoms):
            value = " ".join([declared.value, *declared.detail.split()])
            yield Valuable(_DECLARED[declared.kind], value, declared.span)


def _numbers(block: Block) -> Iterator[Valuable]:
    cited = [citation.span for _, citation in _cited(block) if citation.typed is not None]
    for span, value, in_figures in numbers(block.prose):
        if not any(span.overlaps(citation) for citation in cited):
            yield Valuable(NUMBER, value, span, not in_figures)


def _quotations(block: Block, every: bool, introduced: bool) -> Iterator[Valuable]:
    """Words in quotation marks are a source's if their sentence cites one, or for longer ones, their paragraph."""
    spans = [Span(*found.span()) for found in _BLOCK_QUOTE.finditer(block.text) if block.markers or introduced]
    for found in (*_QUOTED.finditer(block.prose), *_QUOTING_COMMAND.finditer(block.text)):
        span = Span(*found.span())
        near = Span(0, len(block.text))
        if len(found[0].split()) <= _SCARE_QUOTE_WORDS:
            near = sentences_around(block.text, span)
        if every or any(marker.span.touches(near) for marker in block.markers):
            spans.append(span)
    for span in spans:
        if words := flattened(plain(span.of(block.prose))).strip("\"'`«».,; "):
            yield Valuable(QUOTATION, words, span)
