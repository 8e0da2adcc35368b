"""What the readers share: a walk over one block that masks its markup and collects what it finds."""

import re
from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple, TypeVar

from multilo_ls.core.span import Span
from multilo_ls.manuscript.block import (
    BREAK,
    HIDDEN,
    OPAQUE,
    Atom,
    AtomKind,
    Block,
    Declaration,
    DeclarationKind,
    Heading,
    plain,
)
from multilo_ls.manuscript.citation import Marker
from multilo_ls.manuscript.macros import CiteMacros
from multilo_ls.manuscript.typed import read_typed

NEVER = "(?!)"
"""The closer of what rightly runs to the end of the file."""

DEEPEST_NESTING = 30
"""Of brackets or braces within a paragraph. Each level reads its inside again."""

Handler = TypeVar("Handler", bound=Callable[..., None])
_BETWEEN_GROUPED = re.compile(r"[ \t\n~,;–-]{0,4}")
_NO_SENTENCE_AROUND = frozenset({AtomKind.COMMENT, AtomKind.LABEL})


class Carry(NamedTuple):
    """All that one block tells the next. Equal carries and equal texts give equal blocks, so blocks can be reused."""

    unclosed: tuple[AtomKind, str, int] | None = None
    """A comment, formula or code block that is still open, with the pattern that ends it and how deep it has nested."""
    nesting: tuple[str, ...] = ()
    in_references: bool = False


def rule(first_characters: str, pattern: str) -> Callable[[Handler], Handler]:
    """Call this method where `pattern` matches. Rules are tried in the order of their definition."""

    def mark(handler: Handler) -> Handler:
        vars(handler).setdefault("rules", []).append((first_characters, re.compile(pattern, re.MULTILINE)))
        return handler

    return mark


class Scanner:
    _rules: ClassVar[dict[str, list[tuple[re.Pattern[str], Any]]]]
    _trigger: ClassVar[re.Pattern[str]]

    def __init_subclass__(cls) -> None:
        cls._rules = {}
        for handler in (member for owner in cls.__mro__ for member in vars(owner).values()):
            for first_characters, pattern in getattr(handler, "rules", ()):
                for character in first_characters:
                    cls._rules.setdefault(character, []).append((pattern, handler))
        cls._trigger = re.compile(f"[\n{re.escape(''.join(cls._rules))}]")

    def __init__(self, text: str, carry: Carry, macros: CiteMacros) -> None:
        self.original = text
        self.text = text.replace("\r\n", " \n").replace("\r", "\n")  # Rules know one line end; offsets stay.
        self.macros = macros
        self.unclosed, nesting, self.in_references = carry
        self.nesting = list(nesting)
        self.at = 0
        self.prose = list(self.text)
        self.markers: list[Marker] = []
        self.atoms: list[Atom] = []
        self.headings: list[tuple[int, Span]] = []
        self.footnotes: list[Span] = []
        self.declarations: list[Declaration] = []

    def read(self) -> tuple[Block, Carry]:
        if self.unclosed:
            self.enclose(0, *self.unclosed)
        else:
            self.start_line()
        self.scan(len(self.text))
        prose = "".join(self.prose)
        headings = tuple(Heading(level, plain(span.of(prose)), span) for level, span in self.headings)
        typed, entries, in_references = read_typed(self.text, prose, headings, self.in_references)
        block = Block(
            self.original,
            prose,
            self._grouped(self.markers + typed),
            tuple(self.atoms),
            headings,
            tuple(self.footnotes),
            (*self.declarations, *entries),
        )
        return block, Carry(self.unclosed, tuple(self.nesting), in_references)

    def scan(self, end: int) -> None:
        while self.at < end and self.step(end):
            pass

    def step(self, end: int) -> bool:
        """Handle the next piece of markup. False when none is left."""
        if not (trigger := self._trigger.search(self.text, self.at, end)):
            return False
        self.at = trigger.end()
        if trigger[0] == "\n":
            self.start_line()
        for pattern, handler in self._rules.get(trigger[0], ()):
            if match := pattern.match(self.text, trigger.start(), end):
                self.at = match.end()
                handler(self, match)
                break
        return True

    def start_line(self) -> None:
        """Handle markup that counts only at the start of a line."""

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.text, self.at):
            self.at = match.end()
        return match

    def mask(self, start: int, end: int, shown: str = "") -> None:
        self.prose[start:end] = shown[: end - start].ljust(end - start, HIDDEN)

    def atom(self, kind: AtomKind, start: int, end: int, shown: str = OPAQUE) -> None:
        self.atoms.append(Atom(kind, Span(start, end)))
        self.mask(start, end, "" if kind in _NO_SENTENCE_AROUND else shown)

    def enclose(self, start: int, kind: AtomKind, closer: str, depth: int = 1) -> None:
        """Skip to the end of something that may run on into later blocks.

        If it nests, `closer` has groups for what goes `deeper`, is `passed` over, or ends only the `outermost`.
        """
        for found in re.compile(closer, re.MULTILINE).finditer(self.text, self.at):
            depth += {"deeper": 1, "passed": 0, "outermost": -(depth == 1)}.get(found.lastgroup or "", -1)
            if not depth:
                break
        self.at = len(self.text) if depth else found.end()
        self.unclosed = (kind, closer, depth) if depth else None
        self.atom(kind, start, self.at, BREAK if kind is AtomKind.CODE else OPAQUE)

    def cite(self, marker: Marker) -> None:
        self.markers.append(marker)
        self.mask(marker.span.start, marker.span.end)

    def declare(self, kind: DeclarationKind, value: str, span: Span, detail: str = "") -> None:
        self.declarations.append(Declaration(kind, value, span, detail))

    def _grouped(self, markers: list[Marker]) -> tuple[Marker, ...]:
        r"""Markers side by side, as in `\cite{a}, \cite{b}`, cite their sources together."""
        groups: list[list[Marker]] = []
        for marker in sorted(markers, key=lambda marker: marker.span):
            if groups and self._stand_together(groups[-1][-1], marker):
                groups[-1].append(marker)
            else:
                groups.append([marker])
        return tuple(group[0] if len(group) == 1 else _joined(group) for group in groups)

    def _stand_together(self, one: Marker, following: Marker) -> bool:
        is_apart = one.narrative or one.silent or following.narrative or following.silent
        return not is_apart and bool(_BETWEEN_GROUPED.fullmatch(self.text, one.span.end, following.span.start))


def _joined(group: list[Marker]) -> Marker:
    citations = tuple(citation for marker in group for citation in marker.citations)
    return Marker(Span(group[0].span.start, group[-1].span.end), citations)
