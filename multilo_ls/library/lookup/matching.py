"""Tells whether a record is of the work that an entry describes. Another work's text would give false verdicts."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rapidfuzz.fuzz import ratio

from multilo_ls.core.reference import Reference
from multilo_ls.library.lookup.retraction import STAMP
from multilo_ls.library.lookup.work import Work
from multilo_ls.library.words import squeezed, words
from multilo_ls.library.works import TypedCitations

_TELLING = 25
"""Letters. A shorter title, such as "Editorial", may be that of several works by one author."""
_NEARLY = 90
_NOTICE = re.compile(
    r"(?:author|publisher)?(?:correction|erratum|corrigendum|retraction|comment|reply|response|supplement)"
)
_NUMERAL = re.compile(r"\d|\b[ivx]+\b")
_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)")


def fits(entry: Reference, found: Reference) -> bool:
    """For the record that an identifier led to. That may have been mistyped, or be the DOI of a chapter's book."""
    ours, theirs = _title(entry), _title(found)
    if not ours or titles_agree(entry.title, found.title):
        return True
    if not theirs or is_notice(entry.title) != is_notice(found.title):
        return False
    if is_printed(entry):  # Some styles print no title.
        marks = [*(word for name in found.authors[:1] for word in words(name.family)[-1:]), str(found.year)]
        return theirs in ours or (bool(found.authors) and set(marks) <= set(words(entry.title)))
    if ours.startswith(theirs) or theirs.startswith(ours):  # One of them lacks the subtitle.
        return same_author(entry, found) or (not entry.authors and min(len(ours), len(theirs)) >= _TELLING)
    # A title may be translated, and a preprint's changes from one version to the next.
    same_place = _agree(entry, found, "volume") and _agree(entry, found, "page")
    return same_author(entry, found) and (same_place or bool(entry.arxiv and entry.arxiv == found.arxiv))


def certain_match(entry: Reference, works: Sequence[Work]) -> Work | None:
    """Among the results of a search. A preprint and its paper both match, and the entry has to say which it means."""
    matches = [work for work in works if is_certain(entry, work.reference)]
    matches.sort(key=lambda work: _closeness(entry, work.reference), reverse=True)
    is_tie = len(matches) > 1 and _closeness(entry, matches[0].reference) == _closeness(entry, matches[1].reference)
    return matches[0] if matches and not is_tie else None


def is_namesake(entry: Reference, found: Reference) -> bool:
    return len(_title(entry)) >= _TELLING and _title(entry) == _title(found)


def is_printed(entry: Reference) -> bool:
    """A `\\bibitem`, or a line of a paper's reference list, has all of its words in the place of the title."""
    return not (entry.authors or entry.editors or entry.year) and bool(_YEAR.search(entry.title))


def titles_agree(one: str, other: str) -> bool:
    """Spelling may differ, but not "Part I" and "Part II", nor a paper and its erratum."""
    one, other = (" ".join(words(STAMP.sub("", title, 1))) for title in (one, other))
    if squeezed(one) == squeezed(other):
        return bool(one)
    same_kind = is_notice(one) == is_notice(other) and _NUMERAL.findall(one) == _NUMERAL.findall(other)
    return same_kind and ratio(squeezed(one), squeezed(other)) >= _NEARLY


def is_notice(title: str) -> bool:
    return bool(_NOTICE.match(squeezed(title)))


def same_author(entry: Reference, found: Reference) -> bool:
    """The services split names at different places: "Van Dijk", "Dijk", "García López", "López"."""
    ours, theirs = ((one.authors or one.editors)[:1] for one in (entry, found))
    return any(
        words(one.family)[-1:] and words(one.family)[-1] in words(f"{other.given} {other.family}")[bool(other.given) :]
        for one, other in (*zip(ours, theirs, strict=False), *zip(theirs, ours, strict=False))
    )


def years_apart(entry: Reference, found: Reference) -> int | None:
    return abs(entry.year - found.year) if entry.year and found.year else None


def is_certain(entry: Reference, found: Reference) -> bool:
    if is_printed(entry):
        return (
            TypedCitations([replace(found, title=STAMP.sub("", found.title, 1))]).by_entry_text(entry.title) is not None
        )
    apart = years_apart(entry, found)
    # Online in December, and in print in January.
    if _title(entry) != _title(found) or not same_author(entry, found) or (apart or 0) > 1:
        return False
    # A review of a book bears the book's title, and often its author.
    if found.type != "document" and any((entry.type == kind) != (found.type == kind) for kind in ("book", "thesis")):
        return False
    if _agree(entry, found, "volume") is False:
        return False
    if len(_title(entry)) >= _TELLING:
        return True
    same_place = _same_container(entry, found) or _agree(entry, found, "volume") or entry.type == "book"
    return apart == 0 and bool(same_place) and _agree(entry, found, "page") is not False


def _closeness(entry: Reference, found: Reference) -> tuple[bool, ...]:
    in_print = bool(_agree(entry, found, "page")), _same_container(entry, found)
    return *in_print, bool(entry.container) == bool(found.container), years_apart(entry, found) == 0


def _same_container(entry: Reference, found: Reference) -> bool:
    return bool(entry.container) and squeezed(entry.container) == squeezed(found.container)


def _agree(entry: Reference, found: Reference, detail: str) -> bool | None:
    """None unless both state it."""
    ours, theirs = (re.findall(r"\d+", one.details.get(detail, ""))[:1] for one in (entry, found))
    return ours == theirs if ours and theirs else None


def _title(reference: Reference) -> str:
    return squeezed(STAMP.sub("", reference.title, 1))
