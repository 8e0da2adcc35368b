"""Finding text that a model quoted loosely: rewrapped, with straight quotes, plain hyphens and plain spaces."""

import re
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass

from rapidfuzz import fuzz

from multilo_ls.core.lines import LineIndex
from multilo_ls.core.problem import Problem
from multilo_ls.core.span import Span
from multilo_ls.editing.passages import PARAGRAPH_BREAK, cite_place, sentences_around, stripped

_KINDS = {
    "dash": r"-{1,3}(?!-)|[‐‑‒–—―−]",
    "double": r"[\"“”„‟«»]|``|''",
    "single": r"['‘’‚‛ʼ`]",
    "ellipsis": r"\.\.\.|…",
}
_PIECE = re.compile(
    r"(?P<space>\s+)|"
    + "".join(rf"(?P<{kind}>{forms})|" for kind, forms in _KINDS.items())
    + r"-+|[\w\u0300-\u036f]+|."
)
_SPACE = r"\s*[\r\n](?:[ \t]*>)+\s*|\s++|~"
"""Also a line break within a block quote, and TeX's no-break space."""
_INVISIBLE = "\u00ad\u200b\u2060\ufeff"
_MOST_LISTED = 5


@dataclass(frozen=True, slots=True)
class Match:
    """Where a quotation stands in the file, piece by piece."""

    quoted_cuts: tuple[int, ...]
    file_cuts: tuple[int, ...]
    """Piece n of the quotation, from cut n to cut n + 1, stands in the file between the cuts of the same numbers."""

    @property
    def span(self) -> Span:
        return Span(self.file_cuts[0], self.file_cuts[-1])

    def pieces(self) -> list[tuple[Span, Span]]:
        here, there = self.quoted_cuts, self.file_cuts
        return [(Span(here[n], here[n + 1]), Span(there[n], there[n + 1])) for n in range(len(here) - 1)]

    def widened(self, span: Span) -> tuple[Span, Span]:
        """The whole pieces that a span of the quotation covers, there and in the file."""
        first = bisect_right(self.quoted_cuts, span.start) - 1
        last = max(bisect_right(self.quoted_cuts, span.end - 1), first)
        return Span(self.quoted_cuts[first], self.quoted_cuts[last]), Span(self.file_cuts[first], self.file_cuts[last])


def find(text: str, old: str) -> Match:
    """The one place that `old` can mean. A match to the letter counts for no more than a loose one."""
    core = stripped(old, Span(0, len(old)))
    pieces = list(_PIECE.finditer(old, core.start, core.end))
    gap = f"[{_INVISIBLE}]*" if any(mark in text for mark in _INVISIBLE) else ""
    pattern = re.compile(gap.join(f"({_forms(piece, gap)})" for piece in pieces))
    found = _only(text, old, _search(pattern, text))
    cuts = {piece.start(): found.start(number) for number, piece in enumerate(pieces, 1)} | {core.end: found.end()}
    if core.start:
        reach = _edge(text[max(found.start() - 200, 0) : found.start()], old[: core.start], leading=True)
        cuts = {0: found.start() - reach} | cuts
    if core.end < len(old):
        cuts[len(old)] = found.end() + _edge(text[found.end() : found.end() + 200], old[core.end :], leading=False)
    return Match(tuple(cuts), tuple(cuts.values()))


def _forms(piece: re.Match[str], gap: str) -> str:
    if piece.lastgroup == "space":
        return _SPACE
    if piece.lastgroup:
        return f"{_KINDS[piece.lastgroup]}|{re.escape(piece[0])}"
    if piece[0] == "~":
        return r"~|\s"
    spellings = {piece[0], unicodedata.normalize("NFC", piece[0]), unicodedata.normalize("NFD", piece[0])}
    return "|".join(gap.join(map(re.escape, spelling)) for spelling in sorted(spellings, key=len, reverse=True))


def _search(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    """Overlapping matches too, but not one that only starts later in the same dash."""
    matches: list[re.Match[str]] = []
    start = 0
    while len(matches) < 10_000 and (match := pattern.search(text, start)):
        if not matches or matches[-1].end() != match.end():
            matches.append(match)
        start = match.start() + 1
    return matches


def _only(text: str, old: str, matches: list[re.Match[str]]) -> re.Match[str]:
    whole = [match for match in matches if not (_in_word(text, match.start()) or _in_word(text, match.end()))]
    matches = whole or matches
    if not matches:
        raise Problem(f"The old text is not in the file, and nothing was changed. {_nearest(text, old)}")
    if len(matches) > 1:
        lines = LineIndex(text)
        places = "\n".join(cite_place(lines, Span(*match.span())) for match in matches[:_MOST_LISTED])
        raise Problem(
            f"The old text is in {len(matches)} places, and nothing was changed. "
            f"Quote more of the words around the one that you mean.\n{places}"
        )
    return matches[0]


def _in_word(text: str, offset: int) -> bool:
    return bool(offset and re.fullmatch(r"[^\W_\u3040-\u9fff]{2}", text[offset - 1 : offset + 1]))


def _edge(beside: str, quoted: str, leading: bool) -> int:
    """How much of the file's white space at one end of the match the quotation takes in."""
    space = beside[len(beside.rstrip()) :] if leading else beside[: len(beside) - len(beside.lstrip())]
    for spelling in (quoted.replace("\r\n", "\n").replace("\n", "\r\n"), quoted):
        if space.endswith(spelling) if leading else space.startswith(spelling):
            return len(spelling)
    is_more_than_quoted = PARAGRAPH_BREAK.search(space) and not PARAGRAPH_BREAK.search(quoted)
    return 0 if is_more_than_quoted or space == beside else len(space)


def _nearest(text: str, old: str) -> str:
    old = old.strip()
    candidates = []
    # The search is quick only for 64 characters at a time.
    for start in {0, max(len(old) // 2 - 32, 0), max(len(old) - 64, 0)}:
        if near := fuzz.partial_ratio_alignment(old[start : start + 64], text, score_cutoff=60):
            first = max(near.dest_start - start, 0)
            candidates.append(Span(first, min(first + len(old), len(text))))
    if not candidates:
        return "Nothing like it is there. Read the file again."
    best = stripped(text, sentences_around(text, max(candidates, key=lambda span: fuzz.ratio(old, span.of(text)))))
    return f"The nearest text starts on line {LineIndex(text).position(best.start)[0] + 1}:\n{best.of(text)[:2000]}"
