"""Markup that shapes whole lines."""

import re
from dataclasses import replace

from multilo_ls.core.span import Span
from multilo_ls.manuscript.block import BREAK, AtomKind, DeclarationKind
from multilo_ls.manuscript.markdown.front_matter import FRONT_MATTER, bibliographies, fields
from multilo_ls.manuscript.markdown.inline import Inline
from multilo_ls.manuscript.scanner import rule

_FENCE = re.compile(r"[ \t>]*(?:[-*+] +|\d+[.)] +)?(?:(`{3,})([^`\n]*(?:\{.*)?)|(~{3,}).*)$", re.MULTILINE)
_CHILDREN = re.compile(r"""\bchild\s*[=:]\s*(c\([^)]*\)|\[[^\]]*\]|"[^"]*"|'[^']*'|[^\s,}]+)""")
_CHUNK_OPTIONS = re.compile(r"(?:\n#\|.*)*")
_FILE_NAME = re.compile(r"""["']([^"']+)["']|^([\w./-]+\.\w+)$""")
_INDENTED = re.compile(r"(?:(?: {4}|\t).*\n?)+")
_HEADING = re.compile(r"(#{1,6})[ \t]+(.*)")
_UNDERLINED = re.compile(r"(\S.*)\n(=+|-+) *$", re.MULTILINE)
_ITEM = re.compile(r"[ \t>]*(?:[-*+:]|\d{1,9}[.)]|\(@([\w-]*)\)|\[\^[^\]\s]+\]:)[ \t]+")
_ALIAS = re.compile(r" {0,3}\[@([^\]\s]+)\]:[ \t]+(\S+) *$", re.MULTILINE)
_DEFINITION = re.compile(r""" {0,3}\[[^\]\n]+\]:[ \t]+\S+(?:[ \t]+["'(].*)? *$""", re.MULTILINE)
_RULE_OR_DIV = re.compile(r"[ \t]*(?::::.*|[-+=|: *_]{3,})$", re.MULTILINE)
_QUOTE = re.compile(r"[ \t]*>[ >]*")
_PROSE_FIELDS = ("title", "subtitle", "abstract", "description", "nocite")
_LIST = "list"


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
        elif self.take(_RULE_OR_DIV):
            self.mask(start, self.at, BREAK)
        elif item := _ITEM.match(self.text, start):
            self._item(item)
        elif self.take(_QUOTE):
            self.mask(start, self.at)

    @rule("|", r"(?<!\S)\||\|(?!\S)")
    def table_cell(self, match: re.Match[str]) -> None:
        self.mask(*match.span(), BREAK)

    def _start_block(self) -> bool:
        if (front := FRONT_MATTER.match(self.text)) and self._front_matter(front):
            return True
        if not self.text.startswith((" ", "\t")):
            self.nesting.clear()
        if self.indentation_means_code and not self.nesting and not _FENCE.match(self.text) and self.take(_INDENTED):
            self.atom(AtomKind.CODE, 0, self.at, BREAK)
            return True
        if underlined := _UNDERLINED.match(self.text):
            self.headings.append((1 if underlined[2][0] == "=" else 2, Span(*underlined.span(1))))
        return False

    def _item(self, item: re.Match[str]) -> None:
        # Wrapping can put "2020. " or a dash at the start of a line, which makes no list inside a paragraph.
        before = self.text[max(0, item.start() - 3) : item.start()].rstrip()
        if self.nesting or not before or before[-1] in ":." or self.headings or "[^" in item[0]:
            self.nesting[:] = [_LIST]
            self.at = item.end()
            self.mask(*item.span(), BREAK)
            if item[1]:
                self.declare(DeclarationKind.LABEL, item[1], Span(*item.span(1)))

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
        options = _CHUNK_OPTIONS.match(self.text, self.at)
        if (fence[2] or "").lstrip().startswith("{") and options:
            for children in _CHILDREN.findall(fence[2] + options[0]):
                for quoted, bare in _FILE_NAME.findall(children):
                    self.declare(DeclarationKind.INCLUDE, quoted or bare, Span(*fence.span()))
        marks = fence[1] or fence[3]
        self.enclose(fence.start(), AtomKind.CODE, rf"^[ \t>]*{marks[0]}{{{len(marks)},}}[ \t]*$")

    def _front_matter(self, front: re.Match[str]) -> bool:
        offset = front.start("yaml")
        if (found := fields(front["yaml"])) is None:
            return False
        self.mask(0, front.end(), BREAK)
        for name, span in bibliographies(found):
            self.declare(DeclarationKind.BIBLIOGRAPHY, name, span.shifted(offset))
        if "references" in found:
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
        self.mask(end, end + 1, BREAK)
        self.unclosed = None
        if silent:
            self.markers[earlier:] = [replace(marker, silent=True) for marker in self.markers[earlier:]]


class PlainTextScanner(MarkdownScanner):
    indentation_means_code = False
