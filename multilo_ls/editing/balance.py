"""Markup that was balanced stays balanced."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from multilo_ls.editing.passages import quoted
from multilo_ls.manuscript.block import AtomKind, Block
from multilo_ls.manuscript.format import Format
from multilo_ls.manuscript.formats import LATEX, MARKDOWN, TYPST
from multilo_ls.manuscript.manuscript import Manuscript

# Each pattern first steps over escapes. A `pair` mark opens and closes with the same characters.
_ENVIRONMENT = r"\\(?P<side>begin|end)\s*\{(?P<environment>[^{}]*)\}"
_MARKS: dict[Format, re.Pattern[str]] = {
    LATEX: re.compile(rf"{_ENVIRONMENT}|\\.|(?P<bracket>[{{}}])|(?P<pair>\$)"),
    MARKDOWN: re.compile(rf"{_ENVIRONMENT}|\\.|^\s*\*{{3,}}\s*$|(?P<bracket>[][{{}}])|(?P<pair>\*\*|~~|`)", re.M),
    TYPST: re.compile(r'\\.|"[^"\n]*"|(?P<bracket>[][{}()])|(?P<pair>[$`])'),
}
_BRACKETS = {pair[side]: (" ".join(pair), step) for pair in ("{}", "[]", "()") for side, step in enumerate((1, -1))}
_PERCENTAGE = re.compile(r"\d[ ~]?%")
_ADVICE = "Open and close it in the same edit."


def unbalanced(before: Manuscript, after: Manuscript, gone: list[int], come: list[int]) -> Iterator[str]:
    """`gone` and `come` are the blocks that differ."""
    if after.unclosed and not before.unclosed:
        opening = quoted(after.text[after.unclosed.span.start :][:40])
        yield f"The {after.unclosed.kind} that starts with {opening} would never end. {_ADVICE}"
    elif pattern := _MARKS.get(after.format):
        change = _excess(pattern, (after.blocks[index] for index in come))
        change.subtract(_excess(pattern, (before.blocks[index] for index in gone)))
        if any(change.values()):
            was = _excess(pattern, before.blocks)
            for mark, by in change.items():
                if abs(was[mark] + by) > abs(was[mark]):
                    yield f"The markup {mark} would be unbalanced. {_ADVICE}"


def commented_out(before: Manuscript, after: Manuscript, gone: list[int], come: list[int]) -> Iterator[str]:
    """LaTeX takes the sign of "50%" for a comment, and drops the rest of the line without a word."""
    if after.format is LATEX and len(new := _percentages(after, come)) > len(old := _percentages(before, gone)):
        text = next((text for text in new if text not in old), new[0])
        yield f"The % in {quoted(text, 60)} would start a comment. Write \\% for a percent sign."


def _percentages(manuscript: Manuscript, indexes: list[int]) -> list[str]:
    return [
        block.text[found.start() : atom.span.end]
        for block in (manuscript.blocks[index] for index in indexes)
        for found in _PERCENTAGE.finditer(block.text)
        for atom in block.atoms
        if atom.kind is AtomKind.COMMENT and atom.span.start == found.end() - 1
        if " " not in found[0] or atom.span.of(block.text)[1:2] in ",.;)"  # "x = 5 % my note" is meant.
    ]


def _excess(pattern: re.Pattern[str], blocks: Iterable[Block]) -> Counter[str]:
    """For each kind of mark, how many more are opened than closed."""
    excess: Counter[str] = Counter()
    for block in blocks:
        pairs: Counter[str] = Counter()
        for mark in pattern.finditer(block.text):
            if not _counts(block, mark):
                continue
            if mark.lastgroup == "environment":
                name = mark["environment"]
                excess[rf"\begin{{{name}}} \end{{{name}}}"] += 1 if mark["side"] == "begin" else -1
            elif mark.lastgroup == "bracket":
                name, step = _BRACKETS[mark[0]]
                excess[name] += step
            elif mark.lastgroup == "pair":
                pairs[f"{mark[0]} {mark[0]}"] += 1
        excess.update({name: count % 2 for name, count in pairs.items()})
    return excess


def _counts(block: Block, mark: re.Match[str]) -> bool:
    atom = next((atom for atom in block.atoms if atom.span.start <= mark.start() < atom.span.end), None)
    if atom is None:
        return mark[0] not in "()"
    if atom.kind is AtomKind.MATH:
        return mark[0][0] in "{}\\"  # An interval such as [0, 1) is sound in a formula. A stray brace is not.
    if atom.kind is AtomKind.CODE:
        return mark.re is _MARKS[TYPST] and block.text[atom.span.start] != "`"  # Typst's code is part of its markup.
    return atom.kind is not AtomKind.COMMENT and mark[0] not in "()"
