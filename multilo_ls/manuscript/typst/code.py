"""Typst's code mode. It is followed only far enough to know where markup resumes."""

import re
from functools import cached_property

from multilo_ls.core.span import Span
from multilo_ls.manuscript.block import BREAK, OPAQUE, Atom, AtomKind, DeclarationKind
from multilo_ls.manuscript.citation import Citation, Marker
from multilo_ls.manuscript.cross_references import ANY_WORD
from multilo_ls.manuscript.scanner import Scanner
from multilo_ls.manuscript.tex_symbols import readable_math

LABEL = r"[\w\u0300-\u036f][\w\u0300-\u036f:.-]*"

# What may be open. The first four are markup, the rest code.
_BRACKET, _INLINE, _CONTENT, _FOOTNOTE = "[", "inline", "content", "footnote"
_GROUP, _STATEMENT, _CONDITION = "(", "statement", "condition"
_CODE = (_GROUP, _STATEMENT, _CONDITION)
_DEEPEST_NESTING = 200

_STRING = r'"((?:[^"\\]|\\.){0,2000}+)"'
_TOKEN = re.compile(
    rf'//|/\*|`+|[$"()\[\]{{}};\n]|<{LABEL}>|(?<![\w.-])(?:cite\(|bibliography\(|include\b|import\b|label\(|key:)'
)
_LABEL_IN_MATH = re.compile(rf"#<({LABEL})>")
_NAME = re.compile(r"[^\W\d][\w-]*(?<!-)")
_FIELDS = re.compile(rf"(?:\.{_NAME.pattern})*")
_ELSE = re.compile(r"[ \t]*else\b")
_CITE = re.compile(
    rf"cite\(\s*(?:<({LABEL})>|label\(\s*{_STRING}\s*\)|{_STRING})((?:[^()]|\([^()]{{0,200}}\)){{0,400}}+)\)"
)
_SUPPLEMENT = re.compile(r'supplement:\s*(?:\[([^\]]*)\]|"([^"]*)")')
NAMED_ARGUMENTS = r"""(?:\s*[\w-]+:(?:"[^"]*"|\[[^\[\]]*\]|\([^()]*\)|[^,"\[\]()]){1,300}+,){0,5}\s*"""
_FILES = re.compile(rf"{NAMED_ARGUMENTS}(\((?:\s*{_STRING}\s*,?)+|{_STRING})")
_NEXT_STRING = re.compile(rf"\s*{_STRING}(\s*\+)?")
_GLOSSARY = re.compile(r"@preview/(?:gloss|abbr)")
_WITHIN_A_SENTENCE = frozenset(
    {"emph", "strong", "text", "link", "smallcaps", "underline", "highlight", "super", "sub", "quote", "box"}
)


class Code(Scanner):
    _function = ""

    @cached_property
    def _footnote_starts(self) -> list[int]:
        return []

    @property
    def in_code(self) -> bool:
        return bool(self.nesting) and self.nesting[-1] in _CODE

    def step(self, end: int) -> bool:
        if not self.in_code:
            return super().step(end)
        start = self.at
        token = _TOKEN.search(self.text, start, end)
        self.at = token.start() if token else end
        self._hide_code(start)
        if token:
            self.at = token.end()
            self._token(token)
        return True

    def enter_code(self, start: int) -> None:
        if self._cite(start):
            return
        name = self.take(_NAME)
        self._function = name[0] if name else ""
        if self._function in ("let", "set", "show", "import", "include", "bibliography"):
            self.at = start + 1
            self._open(_STATEMENT)
            self._hide_code(start, BREAK)
        elif self._function in ("if", "for", "while", "context"):
            self._open(_CONDITION)
            self._hide_code(start, BREAK)
        else:
            self._hide_code(start, "" if self._function in _WITHIN_A_SENTENCE | {"footnote"} else OPAQUE)
            if self._function == "footnote":
                self._footnote_starts.append(start)
            self._continue_expression(may_open="([" if name else "([{")

    def open_plain_bracket(self) -> None:
        if self.nesting:
            self._open(_BRACKET)

    def close_content(self, start: int) -> None:
        if not self.nesting or (closed := self.nesting.pop()) == _BRACKET:
            return
        self._hide_code(start, BREAK if closed == _CONTENT else "")
        if closed == _FOOTNOTE and self._footnote_starts:
            self.footnotes.append(Span(self._footnote_starts.pop(), self.at))
        self._continue_expression()

    def skip_literal(self, opener: re.Match[str]) -> None:
        start, text = opener.start(), opener[0]
        if text == "//":
            self.enclose(start, AtomKind.COMMENT, "$")
        elif text == "/*":
            self.enclose(start, AtomKind.COMMENT, r"(?P<deeper>/\*)|\*/")
        elif text == "$":
            self.enclose(start, AtomKind.MATH, r"(?<!\\)\$")
            for label in _LABEL_IN_MATH.finditer(self.text, start, self.at):
                self.declare(DeclarationKind.LABEL, label[1], Span(*label.span(1)))
            if not self.in_code:
                self.mask(start, self.at, readable_math(self.text[start + 1 : self.at - 1]))
        elif text != "``":
            self.enclose(start, AtomKind.CODE, r'(?<!\\)(?:\\\\)*"' if text == '"' else text)
            if text == "`":
                self.mask(start, self.at, OPAQUE)

    def _token(self, token: re.Match[str]) -> None:
        start, text = token.start(), token[0]
        if text[0] in '/`$"':
            self.skip_literal(token)
            if text == '"':
                self.mask(start, self.at)
        elif text in "([{":
            # In `#if a [b]`, the block after the space ends the condition.
            if self.nesting[-1] == _CONDITION and text != "(" and self.text[start - 1 : start] in " )":
                self.nesting.pop()
            self._open(_CONTENT if text == "[" else _GROUP)
            self._hide_code(start, BREAK if text == "[" else "")
        elif self.nesting[-1] != _GROUP and text in "\n;]})":
            self.nesting.pop()
            self.at = start
        elif text in ")}":
            self.nesting.pop()
            self._hide_code(start)
            self._continue_expression()
        elif text[0] == "<":
            self._label(Span(start + 1, self.at - 1))
            self._hide_code(start)
        elif text == "cite(":
            self.at = start
            if not self._cite(start):
                self.at = token.end() - 1
                self._hide_code(start)
        else:
            if text[0].isalpha():
                self._declaration(text)
            self.at -= text.endswith("(")
            self._hide_code(start)

    def _continue_expression(self, may_open: str = "([") -> None:
        """Back in markup, an expression goes on for as long as a field, arguments or `else` follow."""
        if self.in_code:
            return
        start = self.at
        self.take(_FIELDS)
        following = self.text[self.at : self.at + 1]
        if following and following in may_open:
            self.at += 1
            kind = _FOOTNOTE if self._function == "footnote" else _INLINE
            inline = self._function in _WITHIN_A_SENTENCE or kind == _FOOTNOTE
            self._open(_GROUP if following != "[" else kind if inline else _CONTENT)
        elif self.take(_ELSE):
            self._open(_CONDITION)
        self._hide_code(start, BREAK if self.nesting[-1:] == [_CONTENT] and following == "[" else "")

    def _cite(self, start: int) -> bool:
        if not (call := self.take(_CITE)):
            return False
        group = next(group for group in (1, 2, 3) if call[group] is not None)
        note = _SUPPLEMENT.search(self.text, *call.span(4))
        citation = Citation(call[group], Span(*call.span(group)), suffix=note and Span(*note.span(note.lastindex or 0)))
        narrative, silent = re.search(r'form:\s*"(prose|author)', call[4]), re.search(r'form:\s*(none|"full)', call[4])
        self.cite(Marker(Span(start, self.at), (citation,), bool(narrative), bool(silent) or self.in_code))
        return True

    def _label(self, span: Span) -> None:
        """A function may attach it to a figure, or hand it on to `cite`. The library tells which."""
        self.declare(DeclarationKind.LABEL, span.of(self.text), span)
        citation = Citation(span.of(self.text), span, tentative=True)
        self.markers.append(Marker(span, (citation,), silent=self.nesting[-2:] not in ([_GROUP], [_INLINE, _GROUP])))

    def _declaration(self, word: str) -> None:
        if word == "bibliography(" and (files := _FILES.match(self.text, self.at)):
            for name in re.compile(_STRING).finditer(self.text, *files.span(1)):
                self.declare(DeclarationKind.BIBLIOGRAPHY, name[1], Span(*name.span(1)))
        elif not (string := _NEXT_STRING.match(self.text, self.at)):
            return
        elif word in ("include", "import") and not string[1].startswith("@"):
            self.declare(DeclarationKind.IMPORT, string[1], Span(*string.span(1)))
        elif word == "import" and _GLOSSARY.match(string[1]):
            self.declare(DeclarationKind.LABEL, ANY_WORD, Span(*string.span(1)))
        elif word == "label(":  # A star stands for the rest.
            self.declare(DeclarationKind.LABEL, string[1] + "*" * bool(string[2]), Span(*string.span(1)))
        elif word == "key:":  # Glossary packages make labels of each key: @dna, @Dna, @dna:pl.
            for term in (string[1], string[1][:1].upper() + string[1][1:]):
                for label in (f"{term}*",) if string[2] else (term, f"{term}:*"):
                    self.declare(DeclarationKind.LABEL, label, Span(*string.span(1)))

    def _open(self, kind: str) -> None:
        if len(self.nesting) < _DEEPEST_NESTING:
            self.nesting.append(kind)

    def _hide_code(self, start: int, shown: str = "") -> None:
        """Code comes in many small pieces, which make one atom."""
        if start == self.at:
            return
        self.mask(start, self.at, shown)
        last = self.atoms[-1] if self.atoms else None
        if last and last.kind is AtomKind.CODE and last.span.end == start:
            start = self.atoms.pop().span.start
        self.atoms.append(Atom(AtomKind.CODE, Span(start, self.at)))
