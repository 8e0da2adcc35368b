"""Compares a text before and after an agent's edit. It is pure: the same texts give the same answer."""

import re
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice
from pathlib import Path

from multilo_ls.editing.balance import commented_out, unbalanced
from multilo_ls.editing.losses import Comparison
from multilo_ls.editing.mentions import mentions
from multilo_ls.editing.passages import quoted
from multilo_ls.editing.reading import read
from multilo_ls.editing.valuables import CITATION, REFERENCE, Valuable, valuables
from multilo_ls.manuscript.citation import AuthorYear, Citation
from multilo_ls.manuscript.formats import format_of
from multilo_ls.manuscript.macros import CiteMacros

_MOST_NAMED = 12
_DATE = re.compile(
    r"Jan(uary)?|Feb(ruary)?|Mar(ch)?|Apr(il)?|May|June?|July?|Aug(ust)?|Sept?(ember)?|Oct(ober)?|(Nov|Dec)(ember)?"
    r"|Spring|Summer|Autumn|Fall|Winter"
)
_NO_SOURCE = "Cite a source from the library, or tell the writer that you found no real source."

_BySource = Iterator[tuple[str, str]]
"""Objections, each after the source that it is to."""


@dataclass(frozen=True, slots=True)
class Objections:
    losses: tuple[str, ...] = ()
    """With a reason, the edit may wait as a suggestion."""
    refusals: tuple[str, ...] = ()
    """The edit must not be made, nor suggested."""

    def __bool__(self) -> bool:
        return bool(self.losses or self.refusals)


def guard(
    path: Path,
    before: str,
    after: str,
    resolves: Callable[[Citation], bool],
    original: str | None = None,
    strict: bool = True,
    macros: CiteMacros | None = None,
    writers: Callable[[], Container[str]] = frozenset,
) -> Objections:
    """`resolves` says whether the library has a citation's source, be it cited by key or typed out.

    `original` is `before` without the run's own work (`Desk.text_without`), which is free to change.
    `writers` gives the `sources_named` in the text that this one is made from, such as a translation's original.
    """
    named_by_writer = cache(writers)
    old, new = read(path, before, macros), read(path, after, macros)
    comparison = Comparison(old, new, old if original in (None, before) else read(path, original or "", macros))
    refusals = [*unbalanced(old, new, comparison.gone, comparison.come)] if format_of(path) else []
    refusals += commented_out(old, new, comparison.gone, comparison.come)
    if strict:
        invented = _inventions(comparison, resolves, is_manuscript=bool(format_of(path)))
        refusals += (sentence for source, sentence in invented if source not in named_by_writer())
    # Unclosed markup hides all that follows it, which would be listed as lost.
    hidden = new.unclosed and not old.unclosed
    doubts = (sentence for source, sentence in _unverified(comparison, resolves) if source not in named_by_writer())
    return Objections(_first(chain(() if hidden else comparison.losses(), doubts if strict else ())), _first(refusals))


def sources_named(path: Path, text: str, macros: CiteMacros | None = None) -> set[str]:
    manuscript = read(path, text, macros)
    found = valuables(manuscript, range(len(manuscript.blocks)))
    return {item.value for item in found if item.kind in (CITATION, REFERENCE)} | {one.key for one in mentions(text)}


def _inventions(comparison: Comparison, resolves: Callable[[Citation], bool], is_manuscript: bool) -> _BySource:
    listed = {item.value.split()[0] for item in comparison.old if item.kind == REFERENCE}
    for item in comparison.added():
        if not (is_manuscript or _cites_in_any_file(item)):
            continue
        citation = item.citation
        if item.kind == REFERENCE and item.value.split()[0] not in listed and comparison.surplus[item.key] > 0:
            yield (
                item.value,
                f"The reference {quoted(item.value, 80)} was typed out, so it can't be verified. {_NO_SOURCE}",
            )
        elif citation and _is_meant(citation) and not resolves(citation) and comparison.surplus[item.key] > 0:
            what = "key" if citation.typed is None else "citation"
            yield item.value, f"The {what} {quoted(citation.key)} is not in the library. {_NO_SOURCE}"


def _unverified(comparison: Comparison, resolves: Callable[[Citation], bool]) -> _BySource:
    """These are for the writer to decide, as the DOI of their own data is in no library."""
    before, after = comparison.before, comparison.after
    added = [one for index in comparison.come for one in mentions(after.blocks[index].text)]
    there = {one.key for one in mentions(before.text)} if added else set()
    for mention in added:
        if mention.key not in there and _is_meant(mention) and not resolves(mention):
            yield mention.key, f"The source {quoted(mention.key)} would be added, and is not in the library."


def _cites_in_any_file(item: Valuable) -> bool:
    """In code or data, "@cache" and "[1]" are no citations."""
    if not (item.citation and item.marker):
        return False
    typed = item.citation.typed
    return isinstance(typed, AuthorYear) or (typed is None and not item.marker.narrative)


def _is_meant(citation: Citation) -> bool:
    """Not a cross-reference that looks like a key, nor a date such as "(May 2020)"."""
    if isinstance(citation.typed, AuthorYear):
        return citation.typed.et_al or not all(map(_DATE.fullmatch, citation.typed.families))
    return citation.typed is not None or not citation.tentative


def _first(sentences: Iterable[str]) -> tuple[str, ...]:
    named = tuple(dict.fromkeys(islice(sentences, 20 * _MOST_NAMED)))
    return named if len(named) <= _MOST_NAMED else (*named[:_MOST_NAMED], "There are more besides these.")
