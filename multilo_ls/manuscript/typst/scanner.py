import re

from multilo_ls.core.span import Span
from multilo_ls.manuscript.block import BREAK, AtomKind, DeclarationKind
from multilo_ls.manuscript.citation import Citation, Marker
from multilo_ls.manuscript.cross_references import looks_like_cross_reference
from multilo_ls.manuscript.scanner import rule
from multilo_ls.manuscript.typst.code import LABEL, Code

_HEADING = re.compile(r"[ \t]*(=+)[ \t]+(.*?)(?=[ \t]*(?:$|//|\]))", re.MULTILINE)
_ITEM = re.compile(r"[ \t]*(?:[-+/]|\d{1,3}\.)[ \t]+")
_SUPPLEMENT = re.compile(r"\[([^\[\]]{0,200})\]")


class TypstScanner(Code):
    def start_line(self) -> None:
        start = self.at
        if self.in_code:
            return
        if heading := _HEADING.match(self.text, start):
            self.headings.append((len(heading[1]), Span(*heading.span(2))))
            self.at = heading.start(2)
            self.mask(start, self.at, BREAK)
            if self.text.startswith("\n", heading.end()):
                self.prose[heading.end()] = BREAK
        elif self.take(_ITEM):
            self.mask(start, self.at, BREAK)

    @rule("\\", r"\\[\s\S]")
    def escape(self, match: re.Match[str]) -> None:
        self.mask(match.start(), match.start() + 1)

    @rule(":", r"(?<=[a-z])://[^\s<>\])]*[^\s<>\]).,;]")
    def address(self, match: re.Match[str]) -> None:
        self.atom(AtomKind.LINK, *match.span())

    @rule("/`$", r"//|/\*|`+|\$")
    def not_prose(self, match: re.Match[str]) -> None:
        self.skip_literal(match)

    @rule("<", rf"<({LABEL})>")
    def label(self, match: re.Match[str]) -> None:
        self.declare(DeclarationKind.LABEL, match[1], Span(*match.span(1)))
        self.atom(AtomKind.LABEL, *match.span())

    @rule("@", rf"@({LABEL})(?<![.:])")
    def reference(self, match: re.Match[str]) -> None:
        supplement = self.take(_SUPPLEMENT)
        after_word = self.text[match.start() - 1 : match.start()].isalnum()  # Perhaps an e-mail address.
        tentative = looks_like_cross_reference(match[1]) or (after_word and "." in match[1])
        suffix = supplement and Span(*supplement.span(1))
        citation = Citation(match[1], Span(*match.span(1)), suffix=suffix, tentative=tentative)
        self.cite(Marker(Span(match.start(), self.at), (citation,)))
        if tentative:
            self.atom(AtomKind.CROSS_REFERENCE, match.start(), self.at)

    @rule("#", r"#")
    def embedded_code(self, match: re.Match[str]) -> None:
        self.enter_code(match.start())

    @rule("[", r"\[")
    def open_bracket(self, match: re.Match[str]) -> None:
        self.open_plain_bracket()

    @rule("]", r"\]")
    def close_bracket(self, match: re.Match[str]) -> None:
        self.close_content(match.start())

    @rule("*_~-", r"(?<!\w)[*_]|[*_](?!\w)|~|---?")
    def shorthand(self, match: re.Match[str]) -> None:
        self.mask(*match.span(), {"~": " ", "--": "–", "---": "—"}.get(match[0], ""))
