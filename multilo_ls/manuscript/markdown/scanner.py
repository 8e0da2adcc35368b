"""Markup that shapes whole lines."""

import re
from dataclasses import replace

from multilo_ls.core.span import Span
from multilo_ls.manuscript.block import BREAK, AtomKind, DeclarationKind
from multilo_ls.manuscript.citation import Citation, Marker
from multilo_ls.manuscript.markdown import chunks
from multilo_ls.manuscript.markdown.front_matter import (
    FRONT_MATTER,
    bibliographies,
    cross_reference_prefixes,
    fields,
    sound_fields,
)
from multilo_ls.manuscript.markdown.inline import Inline
from multilo_ls.manuscript.scanner import rule

_FENCE = re.compile(r"[ \t>]*(?:[-*+] +|\d+[.)] +)?(?:(`{3,})([^`\n]*(?:\{.*)?)|(~{3,}).*)$", re.MULTILINE)
_OPTION_PREFIX = re.compile(chunks.OPTION_PREFIX)
_PROSE_DIRECTIVE = re.compile(
    r"\{(?:admonition|attention|caution|danger|hint|important|note|seealso|tip|warning|margin|sidebar|dropdown"
    r"|epigraph|figure|table|list-table|prf:\w+)\}"
)
_TABLE_TOP = re.compile(r" *-{3}[- ]*\n.*\S")
_TABLE_END = re.compile(r"\n *-{3}[- ]*+\s*\Z")
_INDENTED = re.compile(r"(?:(?: {4}|\t).*\n?)+")
_HEADING = re.compile(r"(#{1,6})[ \t]+(.*)")
_UNDERLINED = re.compile(r"(\S.*)\n(=+|-+) *$", re.MULTILINE)
_ITEM = re.compile(
    r"[ \t>]*(?:[-*+:~]|\(?(?:\d{1,9}|#|[ivx]{1,5}|[a-z](?!\. \d))[.)]|\(?[A-Z](?:\)|\. (?= ))"
    r"|\(@([\w-]*)\)|\A@([\w-]*)[.)]|\[\^[^\]\s]+\]:)[ \t]+"
)
_ALIAS = re.compile(r" {0,3}\[@([^\]\s]+)\]:[ \t]+(\S+) *$", re.MULTILINE)
_DEFINITION = re.compile(r""" {0,3}\[[^\]\n]+\]:[ \t]+\S+(?:[ \t]+["'(].*)? *$""", re.MULTILINE)
_RULE_OR_DIV = re.compile(r"[ \t]*+(?::::.*|[-+=|: *_]{3,})$", re.MULTILINE)
_QUOTE = re.compile(r"[ \t]*>[ >]*")
_REFERENCES = re.compile("^references:", re.MULTILINE)
_PROSE_FIELDS = ("title", "subtitle", "abstract", "description", "nocite")
_TABLE = "table"
"""What may be open from block to block: this, a MyST directive's fence, and a list item, as the indent of its text."""


class MarkdownScanner(Inline):
    indentation_means_code = True

    def start_line(self) -> None:
        start = self.at
        if start == 0 and self._start_block():
            return
        if fence := self.take(_FENCE):
            self._fence(fence)
        elif heading := _HEADING.match(self.text, start):
            self._heading(len(heading[1]), start, Span(heading.start(2), start + len(heading[0].rstrip("# \t"))))
        elif alias := self.take(_ALIAS):
            self.declare(DeclarationKind.LABEL, alias[1], Span(*alias.span(1)), alias[2])
            self.atom(AtomKind.LINK, start, self.at, BREAK)
        elif self.take(_DEFINITION):
            self.atom(AtomKind.LINK, start, self.at, BREAK)
        elif line := self.take(_RULE_OR_DIV):
            self.declare_ids(line)
            self.mask(start, self.at, BREAK)
        elif item := _ITEM.match(self.text, start):
            self._item(item)
        elif self.take(_QUOTE) or self.take(_OPTION_PREFIX):
            self.mask(start, self.at)

    @rule("|", r"(?<!\S)\||\|(?!\S)")
    def table_cell(self, match: re.Match[str]) -> None:
        self.mask(*match.span(), BREAK)

    def _start_block(self) -> bool:
        if (front := FRONT_MATTER.match(self.text)) and self._front_matter(front):
            return True
        if not self.text.startswith((" ", "\t")):
            self._leave(self._item_indent)
        if _TABLE_TOP.match(self.text):  # The rows of a multiline table are blocks, and may be indented.
            self._enter(_TABLE)
        is_past_item = self.text.startswith(f"{self._item_indent}    ") and not _ITEM.match(self.text)
        may_be_code = self.indentation_means_code and (not self.nesting or (self._item_indent and is_past_item))
        if _TABLE_END.search(self.text, max(0, len(self.text) - 300)) or self.text.startswith("#"):
            self._leave(_TABLE)
        if may_be_code and not _FENCE.match(self.text) and self.take(_INDENTED):
            self.atom(AtomKind.CODE, 0, self.at, BREAK)
            return True
        if underlined := _UNDERLINED.match(self.text):
            self.headings.append((1 if underlined[2][0] == "=" else 2, Span(*underlined.span(1))))
        return False

    def _item(self, item: re.Match[str]) -> None:
        # Wrapping can put "2020. " or a dash at the start of a line, which makes no list inside a paragraph.
        before = self.text[max(0, item.start() - 3) : item.start()].rstrip()
        is_definition = ":" in item[0]  # Of a term or a footnote.
        if self._item_indent or not before or before[-1] in ":." or self.headings or is_definition:
            self._leave(self._item_indent)
            self._enter(" " * (4 if is_definition else min(len(item[0].expandtabs(4)), 40)))
            self.at = item.end()
            self.mask(*item.span(), BREAK)
            if item.lastindex and (label := item[item.lastindex]):
                span = Span(*item.span(item.lastindex))
                self.declare(DeclarationKind.LABEL, label, span)
                self.markers.append(Marker(span, (Citation(label, span, tentative=True),), narrative=True))

    @property
    def _item_indent(self) -> str:
        return next(filter(str.isspace, self.nesting), "")

    def _enter(self, kind: str) -> None:
        if kind not in self.nesting:
            self.nesting.append(kind)

    def _leave(self, kind: str) -> None:
        if kind in self.nesting:
            self.nesting.remove(kind)

    def _heading(self, level: int, start: int, title: Span) -> None:
        title = Span(title.start, max(title.start, title.end))
        self.headings.append((level, title))
        self.mask(start, title.start, BREAK)
        self.at = title.start
        self.scan(title.end)
        if self.at <= title.end and (line_end := self.text.find("\n", title.end)) >= 0:
            self.at = line_end
            self.mask(title.end, line_end + 1, BREAK)

    def _fence(self, fence: re.Match[str]) -> None:
        marks, header, start = fence[1] or fence[3], (fence[2] or "").strip(), fence.start()
        if _PROSE_DIRECTIVE.match(header) or (not header and marks in self.nesting):
            (self._enter if header else self._leave)(marks)
            self.atom(AtomKind.MACRO, start, self.at, BREAK)
            return
        if header.startswith("{"):
            options = chunks.options_of(fence)
            for child in chunks.children(options.of(self.text)):
                self.declare(DeclarationKind.INCLUDE, child, Span(*fence.span()))
            for caption in chunks.citing_captions(self.text, options):
                if caption.start > start:
                    self.atom(AtomKind.CODE, start, caption.start, BREAK)
                    self._field(caption.start, caption.end, silent=False)
                    start = self.at = max(self.at, caption.end)
        self.enclose(start, AtomKind.CODE, rf"^[ \t>]*{marks[0]}{{{len(marks)},}}[ \t]*$")

    def _front_matter(self, front: re.Match[str]) -> bool:
        offset = front.start("yaml")
        if (found := fields(front["yaml"]) or sound_fields(front["yaml"])) is None:
            return False
        self.mask(0, front.end(), BREAK)
        for name, span in bibliographies(found):
            self.declare(DeclarationKind.BIBLIOGRAPHY, name, span.shifted(offset))
        for label, span in cross_reference_prefixes(found):
            self.declare(DeclarationKind.LABEL, label, span.shifted(offset))
        if _REFERENCES.search(front["yaml"]):
            self.declare(DeclarationKind.REFERENCES, front["yaml"], Span(*front.span("yaml")))
        for name, node in found.items():
            start, end = node.start_mark.index + offset, node.end_mark.index + offset
            if name in _PROSE_FIELDS and start >= self.at:
                self._field(start, end, silent=name == "nocite")
        self.at = front.end()
        return True

    def _field(self, start: int, end: int, silent: bool) -> None:
        earlier = len(self.markers)
        self.at = start + self.text.startswith(("|", ">", '"', "'"), start)
        self.prose[self.at : end] = self.text[self.at : end]
        self.scan(end)
        self.mask(end, min(end + 1, len(self.text)), BREAK)
        self.unclosed = None
        if silent:
            self.markers[earlier:] = [replace(marker, silent=True) for marker in self.markers[earlier:]]


class PlainTextScanner(MarkdownScanner):
    indentation_means_code = False
