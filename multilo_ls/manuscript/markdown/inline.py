"""Markup within a paragraph."""

import re
from collections import deque
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from multilo_ls.core.span import Span
from multilo_ls.manuscript.block import BREAK, OPAQUE, AtomKind, DeclarationKind, plain
from multilo_ls.manuscript.citation import Citation, Marker
from multilo_ls.manuscript.cross_references import looks_like_cross_reference
from multilo_ls.manuscript.latex import commands
from multilo_ls.manuscript.latex.cites import TexArguments
from multilo_ls.manuscript.scanner import DEEPEST_NESTING, rule
from multilo_ls.manuscript.tex_symbols import readable_math

_WORD = r"[\w\u0300-\u036f]"
BARE_KEY = rf"{_WORD}(?:{_WORD}|[:.#$%&+?<>~/-](?={_WORD})|[:/](?=/))*"
KEY_START = r"(?<![^\W_])(?<![/}\\])@"
_LOCATOR = re.compile(r" ?\[(?!\^)([^\[\]@]{1,100})\](?![(\[{])")
_DESTINATION = re.compile(r"\((?:[^()]|\([^()]{0,500}\)){0,2000}+\)")
_NAME_AS_CODE = re.compile(r"`([A-Za-z][\w.+-]{0,30})`")
_MYST_KEY = re.compile(r"\{[^{}]*\}|([^\s,;{}]+)")
_PREFIXED_ID = re.compile(r"(?<![^\s{])#(\w+[:-][\w:.-]+)")
_ADDRESS = re.compile(r"(?<=[\w*.>\"”)][*_.>\"”)])@[a-z\d-]+(?:\.[a-z]{2,})+\b(?![\w-])|@[\w.-]+@\w|(?<=\w\.)@")
"""What follows a styled name in an e-mail address, or a handle with its server."""
_GLUED_TO_KEY = re.compile(r"(?:\[|;|[\s(])-$")


class Inline(TexArguments):
    @cached_property
    def brackets(self) -> deque[tuple[re.Match[str], int]]:
        """The open brackets, each with the number of markers that came before it."""
        return deque(maxlen=DEEPEST_NESTING)

    @rule("{", r"\{(foot)?cite(?::(\w+))?\}`([^`]{1,2000})`")
    def myst_role(self, match: re.Match[str]) -> None:
        keys = (key for key in _MYST_KEY.finditer(self.text, *match.span(3)) if key[1])
        if citations := tuple(Citation(key[1], Span(*key.span(1))) for key in keys):
            self.cite(Marker(Span(*match.span()), citations, narrative=match[2] in ("t", "ts", "ct", "cts")))

    @rule("`", r"(`+)(?!`)[\s\S]{1,3000}?(?<!`)\1(?!`)")
    @rule("<", r"<(code|kbd|tt)>[\s\S]{0,3000}?</\1>")
    @rule("{", r"\{\{(?!<\s*include\s)[\s\S]{0,500}?\}\}|\{%[\s\S]{0,500}?%\}")
    def code(self, match: re.Match[str]) -> None:
        name = _NAME_AS_CODE.fullmatch(match[0])
        self.atom(AtomKind.CODE, *match.span(), name[1] if name else OPAQUE)

    @rule("{", r"""\{\{<\s*include\s+["']?([^"'>\n]{1,300}?)["']?\s*>\}\}""")
    def include(self, match: re.Match[str]) -> None:
        self.declare(DeclarationKind.INCLUDE, match[1], Span(*match.span()))
        self.atom(AtomKind.MACRO, *match.span(), BREAK)

    @rule("$", r"\$\$([^$]{1,5000}+)\$\$")
    @rule("$", r"\$(?!\s)((?:[^$\\]|\\.){1,1000}+)(?<!\s)\$(?!\d)")
    @rule("\\", r"\\\(((?:[^\\]|\\[^()]){1,1000}+)\\\)")
    def math(self, match: re.Match[str]) -> None:
        self.atom(AtomKind.MATH, *match.span(), readable_math(match[1]))

    @rule("<", r"<!--")
    def comment(self, match: re.Match[str]) -> None:
        self.enclose(match.start(), AtomKind.COMMENT, "-->")

    @rule("<", r"<(script|style|pre)\b")
    def raw_html(self, match: re.Match[str]) -> None:
        self.enclose(match.start(), AtomKind.CODE, f"</{match[1]}>")

    @rule("<", r"<(?:[a-z]+:[^\s<>]{1,2000}|[^\s<>@]{1,100}@[^\s<>]{1,200})>")
    @rule(":", r"(?<=[a-z])://[^\s<>\])]*[^\s<>\]).,;]")
    def address(self, match: re.Match[str]) -> None:
        self.atom(AtomKind.LINK, *match.span())

    @rule("<", r"</?[A-Za-z][\w-]*(?:\s[^<>]{0,500}=[^<>]{1,1500})?\s*/?>")
    def tag(self, match: re.Match[str]) -> None:
        self.atom(AtomKind.MACRO, *match.span(), "")

    @rule("{", r"\{(?:\+\+|--|~~|>>|==)(?:(?!\{[-+~>=]{2})[\s\S]){0,3000}?(?:\+\+|--|~~|<<|==)\}")
    def critic_markup(self, match: re.Match[str]) -> None:
        self.atom(AtomKind.TRACKED_CHANGE, *match.span(), "")
        if match[0][1] in "+=":  # These words are part of the text, and may cite.
            self.at = match.start() + 3
            self.prose[self.at : match.end() - 3] = match[0][3:-3]

    @rule("{", r"\{(?:[#.-]|[\w-]+=)[^{}]{0,500}\}")
    @rule("[", r"\[\^[^\]\s]{1,100}\]")
    def label(self, match: re.Match[str]) -> None:
        self.declare_ids(match)
        self.atom(AtomKind.LABEL, *match.span())

    def declare_ids(self, attributes: re.Match[str]) -> None:
        """Filters let `@claim:deep` refer to `{#claim:deep}`."""
        for found in _PREFIXED_ID.finditer(self.text, *attributes.span()):
            self.declare(DeclarationKind.LABEL, found[1], Span(*found.span(1)))

    @rule("\\", r"\\@ref\([^()\n]{0,200}\)")
    @rule("(", r"\(ref:[\w/-]+\)")
    def bookdown_reference(self, match: re.Match[str]) -> None:
        self.atom(AtomKind.CROSS_REFERENCE, *match.span())

    @rule("\\", r"\\([A-Za-z]+)\*?")
    def raw_tex(self, match: re.Match[str]) -> None:
        if self.cites(match[1]):
            self.cite_command(match[1], match.start())
            return
        inside = self.argument() if self.text.startswith("{", self.at) else None
        if inside and match[1] == "begin" and commands.MATH_ENVIRONMENT.fullmatch(name := inside.of(self.text)):
            self.enclose(match.start(), AtomKind.MATH, re.escape(f"\\end{{{name}}}"))
        elif inside and match[1] in commands.STYLES | commands.SET_APART | commands.NOTES:
            self.mask(match.start(), inside.start)
            self.mask(inside.end, self.at)
            self.at = inside.start
        else:
            self.atom(AtomKind.MACRO, match.start(), self.at, "" if match[1] in commands.SETTINGS else OPAQUE)

    @rule("\\", r"\\([^\w]|_)")
    def escape(self, match: re.Match[str]) -> None:
        self.mask(match.start(), match.start() + 1)

    @rule("*_~^", r"(?<!\s)\*+|\*+(?!\s)|(?<!\w)_+|_+(?!\w)|~~|\^(?!\[)")
    @rule("`", r"`+")
    def emphasis(self, match: re.Match[str]) -> None:
        self.mask(*match.span())

    @rule("&-", r"&nbsp;|&amp;|---?")
    def spelled_out(self, match: re.Match[str]) -> None:
        self.mask(*match.span(), {"&nbsp;": " ", "&amp;": "&", "--": "–", "---": "—"}[match[0]])

    @rule("@", rf"{KEY_START}(?:\{{(?!\\)([^\s{{}}]{{1,500}})\}}|({BARE_KEY}))")
    def key(self, match: re.Match[str]) -> None:
        """A narrative citation, until a closing bracket shows that it is a member of a group."""
        group = 1 if match[1] else 2
        span = Span(*match.span(group))
        if self.text[match.start() - 1 : match.start()] == "_":  # In `_@key_`, the last underscore closes emphasis.
            span = Span(span.start, span.start + len(match[group].rstrip("_") or match[group]))
        tentative = looks_like_cross_reference(match[group]) or bool(_ADDRESS.match(self.text, match.start()))
        locator = None if tentative else self.take(_LOCATOR)
        citation = Citation(span.of(self.text), span, suffix=locator and Span(*locator.span(1)), tentative=tentative)
        start = match.start() - bool(_GLUED_TO_KEY.search(self.text, max(0, match.start() - 2), match.start()))
        self.cite(Marker(Span(start, self.at), (citation,), narrative=True))
        if tentative:
            self.atom(AtomKind.CROSS_REFERENCE, start, self.at)

    @rule("[!^", r"[!^]?\[")
    def open_bracket(self, match: re.Match[str]) -> None:
        self.brackets.append((match, len(self.markers)))

    @rule("]", r"\]")
    def close_bracket(self, match: re.Match[str]) -> None:
        if not self.brackets:
            return
        opening, earlier = self.brackets.pop()
        inside = self.markers[earlier:]
        if opening[0] == "^[":
            self.footnotes.append(Span(opening.start(), match.end()))
        elif self.take(_DESTINATION):
            self.atom(AtomKind.LINK, match.end(), self.at, "")
            if opening[0] == "[":  # In a link's text, @name is more often somebody's handle.
                self.markers[earlier:] = [_tentative(marker) if marker.narrative else marker for marker in inside]
        elif inside and all(marker.narrative for marker in inside) and not self.text.startswith("{", self.at):
            del self.markers[earlier:]
            self._group(Span(opening.end() - 1, match.end()), inside)
            return
        elif not self.text.startswith("{", self.at):
            return
        edge = BREAK if opening[0] == "![" else ""
        self.mask(*opening.span(), edge)
        self.mask(*match.span(), edge)

    def _group(self, span: Span, members: list[Marker]) -> None:
        citations = []
        start = span.start + 1
        for member, following in pairwise([*members, None]):
            assert member
            end = following.span.start if following else span.end - 1
            if following and (semicolon := self.text.find(";", member.span.end, end)) >= 0:
                end = semicolon
            prefix = plain("".join(self.prose[start : member.span.start]).lstrip(";"))
            suffix = Span(member.span.end, end) if self.text[member.span.end : end].strip(" ,\n") else None
            citations += [replace(one, prefix=prefix, suffix=one.suffix or suffix) for one in member.citations]
            start = end
        self.cite(Marker(span, tuple(citations)))
        if all(citation.tentative for citation in citations):
            self.mask(span.start, span.end, OPAQUE)


def _tentative(marker: Marker) -> Marker:
    return replace(marker, citations=tuple(replace(citation, tentative=True) for citation in marker.citations))
