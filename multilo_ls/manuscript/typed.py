"""Citations and reference lists that were typed out. They read the same in every format."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from multilo_ls.core.span import Span
from multilo_ls.manuscript.block import BREAK, HIDDEN, Declaration, DeclarationKind, Heading, plain
from multilo_ls.manuscript.citation import AuthorYear, Citation, Marker

_GAP = rf"[\s{HIDDEN}]"
_LETTER = rf"(?:[^\W\d_]|[\u0300-\u036f{HIDDEN}])"
_PARTICLE = r"(?:(?:van|von|de|del|della|der|den|di|da|dos|du|la|le|ten|ter)\s+)"
_NAME = rf"{_PARTICLE}{{0,2}}(?![a-z])[^\W\d_](?:{_LETTER}|[-'’](?!s\b)){{1,40}}"
_AND = rf",?{_GAP}+(?:and|&){_GAP}+"
_NAMES = rf"(?P<names>{_NAME}(?:(?:,\s+{_NAME}){{0,5}}{_AND}{_NAME})?)"
_AUTHORS = rf"(?<![\w'’-]){_NAMES}(?P<et_al>{_GAP}+(?:et{_GAP}+al\.?|and\s+colleagues){HIDDEN}*)?"
_YEAR = re.compile(r"(?<!\d)(1[6-9]\d\d|20\d\d)([a-z]?)\b")
_YEARS = r"(?P<years>\d{4}[a-z]?(?:,\s*\d{4}[a-z]?){0,9})\b"
_MEMBER = re.compile(rf"{_AUTHORS},?{_GAP}+{_YEARS}(?P<suffix>[,:]\s*(?:pp?\.\s*)?\d[\d–-]*)?")
_ONLY_YEARS = re.compile(rf"{_YEARS}(?P<suffix>[,:;][^;]{{1,30}})?")
_AUTHORS_BEFORE = re.compile(rf"{_AUTHORS}(?:['’]s?)?{_GAP}*\Z")
_PARENTHESES = re.compile(r"\(([^()]{4,600})\)")
_NUMBERS = re.compile(
    rf"\[(\d{{1,3}}(?:\s*[,;–-]{HIDDEN}?\s*\d{{1,3}}){{0,30}})(,{_GAP}*(?:pp?|[A-Z][a-z]+|ch|sec|eq)\.?{_GAP}*\(?\d[^\[\]]{{0,20}})?\]"
)
# Only after punctuation, where it can't be a power or the mark of an author's address.
_RAISED = re.compile(r"(?<=[^\W\d][.,;:])(?:\^|<sup>|\\textsuperscript\{|#super\[)(\d[\d,–-]{0,60})[\^<}\]]()")
_NUMBER_OR_RANGE = re.compile(rf"(\d+)(?:\s*[–-]{HIDDEN}?\s*(\d+))?")
_LIST_TITLE = re.compile(
    rf"(?:^|{BREAK})[ \t\d.{HIDDEN}]{{0,20}}(?:references|bibliography|reference list|(?:works|literature) cited)"
    rf"[ \t:{HIDDEN}]*(?:$|{BREAK})",
    re.IGNORECASE | re.MULTILINE,
)
_BRACKETED_ENTRY = re.compile(r"^[ \t]*\\?\[(\d{1,3})\\?\][ \t]+(?=\S)", re.MULTILINE)
_NUMBERED_ENTRY = re.compile(r"^[ \t]*(?:[-*][ \t]+)?\\?\[?(\d{1,3})\\?[\].)][ \t]+(?=\S)", re.MULTILINE)
_LINE = re.compile(r"\S(?:.*\S)?")
# A sentence may open with one of these, which then looks like the first name in a list of authors.
_NOT_A_NAME = re.compile(r"(?:\w+ly|However|Also|Thus|Moreover|Furthermore|Indeed|First|Second|Later|Yet|Here),\s+")
_LONGEST_AUTHOR_LIST = 120
_LONGEST_RANGE = 30
_TITLE_WITHIN = 200


def read_typed(
    text: str, prose: str, headings: Sequence[Heading], in_references: bool
) -> tuple[list[Marker], list[Declaration], bool]:
    """A block's typed-out citations, its numbered references, and whether the reference list goes on after it."""
    title = _LIST_TITLE.search(prose, 0, _TITLE_WITHIN)
    in_references = bool(title) or (in_references and not headings)
    entries = list(_entries(text, prose, _NUMBERED_ENTRY if in_references else _BRACKETED_ENTRY))
    if not in_references and entries and text[: entries[0].span.start].strip():
        entries = []  # Only a citation that wrapping has moved to the start of a line.
    if in_references and not entries:
        entries = list(_unnumbered_entries(text, prose, title.end() if title else 0))
    list_start = title.start() if title else 0 if in_references or entries else len(prose)
    body = prose[:list_start]
    return [*_author_year_markers(body), *_number_markers(text, body)], entries, in_references


def _entries(text: str, prose: str, number: re.Pattern[str]) -> Iterator[Declaration]:
    for this, following in pairwise([*number.finditer(text), None]):
        assert this
        entry = text[this.start() : following.start() if following else None].rstrip()
        span = Span(this.start(), this.start() + len(entry))
        if words := plain(prose[this.end() : span.end]):
            yield Declaration(DeclarationKind.ENTRY, str(int(this[1])), span, words)


def _unnumbered_entries(text: str, prose: str, start: int) -> Iterator[Declaration]:
    """One to a line where every line has a year; otherwise the lines are one wrapped entry."""
    lines = [Span(*line.span()) for line in _LINE.finditer(text, start)]
    dated = [line for line in lines if _YEAR.search(prose, line.start, line.end)]
    for span in lines if dated == lines else [Span(lines[0].start, lines[-1].end)] if dated else ():
        yield Declaration(DeclarationKind.ENTRY, "", span, plain(span.of(prose)))


def _author_year_markers(prose: str) -> Iterator[Marker]:
    for group in _PARENTHESES.finditer(prose):
        start, end = group.span(1)
        if not _YEAR.search(prose, start, end):
            continue
        if years := _ONLY_YEARS.fullmatch(prose, start, end):
            authors = _AUTHORS_BEFORE.search(prose, max(0, start - _LONGEST_AUTHOR_LIST), group.start())
            if authors and (citations := _citations(authors, years, "", group.end())):
                yield Marker(Span(citations[0].span.start, group.end()), citations, narrative=True)
            continue
        members: list[Citation] = []
        for member in _MEMBER.finditer(prose, start, end):
            prefix = plain(prose[start : member.start()].rpartition(";")[2])
            members += _citations(member, member, prefix, member.end("years"))
            start = member.end()
        if members:
            yield Marker(Span(*group.span()), tuple(members))


def _citations(authors: re.Match[str], years: re.Match[str], prefix: str, end: int) -> tuple[Citation, ...]:
    opener = _NOT_A_NAME.match(authors["names"])
    skipped = opener.end() if opener else 0
    families = tuple(plain(name) for name in re.split(rf"{_AND}|,\s+", authors["names"][skipped:]))
    span = Span(authors.start() + skipped, end)
    suffix = Span(*years.span("suffix")) if years["suffix"] else None
    et_al = bool(authors["et_al"])
    return tuple(
        Citation(
            f"{' and '.join(families)}{' et al.' * et_al} {year}{letter}",
            span,
            prefix,
            suffix,
            typed=AuthorYear(families, et_al, int(year), letter),
            tentative=True,
        )
        for year, letter in _YEAR.findall(years["years"])
    )


def _number_markers(text: str, prose: str) -> Iterator[Marker]:
    for group in (*_NUMBERS.finditer(prose), *_RAISED.finditer(text, 0, len(prose))):
        citations = tuple(
            Citation(f"[{number}]", Span(*part.span()), typed=number, tentative=True)
            for part in _NUMBER_OR_RANGE.finditer(prose, *group.span(1))
            for number in range(int(part[1]), int(part[2] or part[1]) + 1)[:_LONGEST_RANGE]
        )
        if citations and all(citation.typed for citation in citations):  # [0, 1] is an interval.
            last = replace(citations[-1], suffix=Span(*group.span(2)) if group[2] else None)
            yield Marker(Span(*group.span()), (*citations[:-1], last))
