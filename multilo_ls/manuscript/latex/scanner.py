import re
from functools import cached_property

from multilo_ls.core.span import Span
from multilo_ls.manuscript.block import BREAK, OPAQUE, AtomKind, DeclarationKind
from multilo_ls.manuscript.latex import commands
from multilo_ls.manuscript.latex.structure import Structure
from multilo_ls.manuscript.macros import UNREAD
from multilo_ls.manuscript.scanner import NEVER, rule
from multilo_ls.manuscript.tex_symbols import SYMBOLS, accented, readable_math

_LIGATURES = {"~": " ", "--": "–", "---": "—", "``": "“", "''": "”", "`": "‘", "{": "", "}": "", "&": BREAK}
_MAGIC_ROOT = re.compile(r"%\s*!\s*TeX\s+root\s*=\s*(.*\S)", re.IGNORECASE)
_TABLES = re.compile(r"tabular|longtable|array|minipage|thebibliography|wrapfigure|subfigure|deluxetable")
_ESCAPED_OR_COMMENT = r"\\[\\%{}]|%.*"
# \iff is an arrow, and commands like \ifthenelse{…} take arguments instead of a \fi.
_END_OF_BRANCH = (
    rf"(?P<passed>{_ESCAPED_OR_COMMENT}|\\newif\s*\\\w+)|(?P<deeper>\\if(?!f\b)[A-Za-z@]*+(?!\{{))"
    r"|(?P<outermost>\\else\b)|\\fi\b"
)
_END_OF_GROUP = rf"(?P<passed>{_ESCAPED_OR_COMMENT})|(?P<deeper>\{{)|\}}"
_CODE_OPTIONS = r"(?:\[[^]\n]{0,300}\])?"
_INLINE_CODE = rf"(?:verb\*?|(?:lstinline|Verb){_CODE_OPTIONS}|mint(?:inline)?{_CODE_OPTIONS}\{{[\w+]+\}})"
_OPENING_BRACE = re.compile(r"\s*\{")


class LatexScanner(Structure):
    @cached_property
    def closing(self) -> dict[int, tuple[str, int]]:
        """For a closing brace that lies ahead: what it shows, and where to go on from."""
        return {}

    @rule("%", r"%.*")
    def comment(self, match: re.Match[str]) -> None:
        if root := _MAGIC_ROOT.match(match[0]):
            self.declare(DeclarationKind.ROOT, root[1], Span(*match.span()))
        self.atom(AtomKind.COMMENT, match.start(), match.start() + len(match[0].rstrip()))

    @rule("\\", r"\\iffalse\b|\\if ?0(?=\s)")
    def switched_off(self, match: re.Match[str]) -> None:
        self.enclose(match.start(), AtomKind.COMMENT, _END_OF_BRANCH)

    @rule("\\", r"(?<![|+])\\end\s*\{document\}(?!\s*\\end\b)|^\\endinput\b")
    def end_of_document(self, match: re.Match[str]) -> None:
        """Not one that is quoted between bars, or in a listing of a kind that we don't know."""
        self.mask(*match.span(), BREAK)
        self.enclose(match.end(), AtomKind.COMMENT, NEVER)

    @rule("<", r"^<<.*>>=")
    def knitr_chunk(self, match: re.Match[str]) -> None:
        if child := re.search(r"""child\s*=\s*["']([^"']+)""", match[0]):
            self.declare(DeclarationKind.INCLUDE, child[1], Span(*match.span()))
        self.enclose(match.start(), AtomKind.CODE, r"^@")

    @rule("\\", rf"\\{_INLINE_CODE}(?:\{{.{{0,500}}?\}}|([^\w\s]).{{0,500}}?\1)")
    @rule("\\", r"\\string\\[A-Za-z]+")
    def inline_code(self, match: re.Match[str]) -> None:
        self.atom(AtomKind.CODE, *match.span())

    @rule("\\", r"\\(?:url|href|path|doi|nolinkurl)\s*\{[^{}]{0,2000}\}")
    def link(self, match: re.Match[str]) -> None:
        self.atom(AtomKind.LINK, *match.span(), "" if match[0].startswith("\\href") else OPAQUE)

    @rule("$", r"\$\$((?:[^$\\]|\\[\s\S]){1,5000}+)\$\$")
    @rule("$", r"\$((?:[^$\\]|\\[\s\S]){1,2000}+)\$")
    @rule("\\", r"\\\(((?:[^\\]|\\[^()]){1,2000}+)\\\)")
    @rule("\\", r"\\\[((?:[^\\]|\\[^\[\]]){1,5000}+)\\\]")
    def math(self, match: re.Match[str]) -> None:
        self.atom(AtomKind.MATH, *match.span(), readable_math(match[1]))

    @rule("\\", r"\\(begin|end)\s*\{([^{}\n]{1,60})\}")
    def environment(self, match: re.Match[str]) -> None:
        edge, name = match.groups()
        closer = rf"\\end\s*\{{{re.escape(name)}\}}"
        if edge == "end":
            self.mask(*match.span(), BREAK)
        elif commands.MATH_ENVIRONMENT.fullmatch(name):
            self.enclose(match.start(), AtomKind.MATH, closer)
        elif commands.VERBATIM_ENVIRONMENT.fullmatch(name) or self.macros.get(name) == UNREAD:
            if name.startswith("filecontents"):
                self._written_file(match.start())
            self.enclose(match.start(), AtomKind.CODE, closer)
        elif name == "comment":
            self.enclose(match.start(), AtomKind.COMMENT, closer)
        elif name.endswith("displaycquote"):
            self.cite_command(name, match.start())
        else:
            if name == "refsection":
                self.bibliographies(name, *self.options()[:1], is_certain=False)  # Or it is the label of one.
            if _TABLES.match(name):
                self.options()
                self.argument()
            self.mask(match.start(), self.at, BREAK)

    @rule("\\", r"\\([`'^~=.\"]|[urHvdck](?![A-Za-z]))\s?(?:\{\\?([A-Za-z])\}|\\?([A-Za-z]))")
    def accent(self, match: re.Match[str]) -> None:
        self.mask(*match.span(), accented(match[2] or match[3], match[1]))

    @rule("\\", r"\\(?:added|deleted|replaced|DIFadd|DIFdel|DIFaddFL|DIFdelFL)\b")
    def tracked_change(self, match: re.Match[str]) -> None:
        self.options()
        text = self.argument()
        if match[0] == "\\replaced":
            self.argument()
        end = self.at
        self.atom(AtomKind.TRACKED_CHANGE, match.start(), end, "")
        if text and "del" not in match[0]:
            self.prose[text.start : text.end] = text.of(self.text)
            self.at = text.start
            self.closing[text.end] = "", end

    @rule("~-`'{}&", r"---?|``?|''|[~{}&]")
    def ligature(self, match: re.Match[str]) -> None:
        shown, self.at = self.closing.pop(match.start(), (_LIGATURES[match[0]], self.at))
        self.mask(*match.span(), shown)

    @rule("\\", r"\\([A-Za-z]+|[\s\S])\*?")
    def command(self, match: re.Match[str]) -> None:
        name, start = match[1], match.start()
        if self.read_structure(name, start):
            return
        if self.cites(name):
            self.cite_command(name, start)
        elif self.macros.get(name) == UNREAD and self.take(_OPENING_BRACE):
            self.enclose(start, AtomKind.COMMENT, _END_OF_GROUP)
        elif name in SYMBOLS or name in commands.STYLES:
            self.mask(start, self.at, SYMBOLS.get(name, ""))
        elif name in commands.BREAKS:
            self.mask(start, self.at, BREAK)
        elif name in commands.CROSS_REFERENCES or name in ("label", "todo", "Sexpr"):
            self.options()
            self.argument()
            kinds = {"label": AtomKind.LABEL, "todo": AtomKind.COMMENT, "Sexpr": AtomKind.CODE}
            self.atom(kinds.get(name, AtomKind.CROSS_REFERENCE), start, self.at)
        elif name in commands.SETTINGS:
            self.options()
            for _ in range(commands.SETTINGS[name]):
                self.argument()
            self.atom(AtomKind.MACRO, start, self.at, "")
        elif name in commands.HEADING_LEVELS or name in commands.SET_APART or name in commands.NOTES:
            self.set_apart(name, start)
        else:
            if "cite" in name.lower():
                self.possible_cite_command(start)
            self.possible_bibliographies(start)
            # Its arguments are often words of the sentence, as in \ac{WFS}; without any, it prints we know not what.
            wraps_words = self.text.startswith("{", self.at) and not self.text.startswith("{}", self.at)
            self.atom(AtomKind.MACRO, start, self.at, "" if wraps_words else OPAQUE)

    def _written_file(self, start: int) -> None:
        self.options()
        if name := self.argument():
            self.declare(DeclarationKind.WRITTEN_FILE, name.of(self.text), Span(start, self.at))

    def set_apart(self, name: str, start: int) -> None:
        short_forms = self.options()
        if not (inside := self.argument()):
            self.mask(start, self.at)
            return
        for short_form in short_forms:
            self.list_keys(short_form)
        self.at = inside.start
        if name in commands.NOTES:
            self.footnotes.append(Span(start, inside.end + 1))
            self.mask(start, inside.start)
            return
        if name in commands.HEADING_LEVELS:
            self.headings.append((commands.HEADING_LEVELS[name], inside))
        self.mask(start, inside.start, BREAK)
        self.closing[inside.end] = BREAK, inside.end + 1
