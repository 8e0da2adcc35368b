"""Tells when two entries, or an entry and a typed-out citation, are the same work. It answers only when certain."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from multilo_ls.core.reference import Reference
from multilo_ls.library.identifiers import find_arxiv, find_doi, identifier, identifiers_of
from multilo_ls.library.words import squeezed, words
from multilo_ls.manuscript.citation import AuthorYear

_ENOUGH_TITLE = 20


class Works:
    def __init__(self, references: Iterable[Reference] = ()) -> None:
        self._by_mark: defaultdict[str, list[Reference]] = defaultdict(list)
        for reference in references:
            self.add(reference)

    def add(self, reference: Reference) -> None:
        for mark in _marks(reference):
            self._by_mark[mark].append(reference)

    def same_as(self, reference: Reference) -> list[Reference]:
        candidates = {id(one): one for mark in _marks(reference) for one in self._by_mark.get(mark, ())}
        return [other for other in candidates.values() if not _differ(reference, other)]


class TypedCitations:
    def __init__(self, references: Iterable[Reference]) -> None:
        self._references = list(references)

    def by_identifier(self, key: str) -> Reference | None:
        return self._by_identifier.get(name) if (name := identifier(key)) else None

    def by_author_year(self, cited: AuthorYear) -> Reference | None:
        same_start = (
            self._by_first_author.get((_last_word(cited.families[0]), cited.year), []) if cited.families else []
        )
        found = [reference for reference in same_start if _has_authors(reference, cited)]
        if cited.letter:  # The letter belongs to one reference list. Only a key can say which work has it.
            lettered = [reference for reference in found if reference.key.endswith(f"{cited.year}{cited.letter}")]
            return _the_one(lettered)
        return _the_one(found)

    def by_entry_text(self, text: str) -> Reference | None:
        doi = find_doi(text).lower()
        if known := self.by_identifier(f"doi:{doi}") or self.by_identifier(f"arxiv:{find_arxiv(text)}"):
            return known
        names = dict.fromkeys(words(text))
        years = [int(year) for year in re.findall(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)", text)]
        found = [
            reference
            for year in dict.fromkeys(years)
            for name in names
            for reference in self._by_first_author.get((name, year), ())
            if not (doi and reference.doi) and _is_whole_title(reference.title, text)
        ]
        return _the_one(found)

    @cached_property
    def _by_identifier(self) -> dict[str, Reference]:
        return {name: reference for reference in reversed(self._references) for name in identifiers_of(reference)}

    @cached_property
    def _by_first_author(self) -> dict[tuple[str, int | None], list[Reference]]:
        table = defaultdict(list)
        for reference in self._references:
            table[_first_author(reference), reference.year].append(reference)
        return table


def _marks(reference: Reference) -> list[str]:
    stated = {"doi": reference.doi.lower(), "arxiv": reference.arxiv, "pmid": reference.details.get("PMID")}
    marks = [f"{kind}:{value}" for kind, value in stated.items() if value]
    title, author = squeezed(reference.title), _first_author(reference)
    if title and (author or reference.url or len(title) >= _ENOUGH_TITLE):
        marks.append(f"{title} {reference.year} {author or reference.url}")
    return marks


def _differ(one: Reference, other: Reference) -> bool:
    """Chapters may carry their book's DOI, and an editor may write two editorials in a year."""
    if one.doi and one.doi.lower() == other.doi.lower():
        is_part = "chapter" in (one.type, other.type) or one.type == other.type == "paper-conference"
        titles = sorted((squeezed(one.title), squeezed(other.title)))
        return is_part and not titles[1].startswith(titles[0])
    if one.arxiv and one.arxiv == other.arxiv:
        return False
    pairs = [
        (one.doi, other.doi),
        *((one.details.get(n), other.details.get(n)) for n in ("volume", "issue", "version")),
    ]
    return any(ours and theirs and ours != theirs for ours, theirs in pairs)


def _the_one(found: list[Reference]) -> Reference | None:
    if not found:
        return None
    return found[0] if len(found) == 1 or len(Works(found).same_as(found[0])) == len(found) else None


def _has_authors(reference: Reference, cited: AuthorYear) -> bool:
    families = [name.family for name in reference.authors or reference.editors]
    has_more = len(families) > max(2, len(cited.families)) or families[-1:] == ["others"]
    if not (has_more if cited.et_al else len(families) == len(cited.families)):
        return False
    pairs = [(words(ours), words(theirs)) for ours, theirs in zip(families, cited.families, strict=False)]
    return all(ours[-len(theirs) :] == theirs or theirs[-len(ours) :] == ours for ours, theirs in pairs)


def _is_whole_title(title: str, text: str) -> bool:
    """ "Pond depth" is not the title of "Pond depth in dry years"."""
    parts, wanted = [squeezed(part) for part in re.split(r"""[.,;?!"“”‘’'()\[\]*_]""", text)], squeezed(title)
    return any(
        wanted == "".join(parts[a:b])
        for a, part in enumerate(parts)
        if part and wanted.startswith(part)
        for b in range(a + 1, min(a + 12, len(parts) + 1))
    )


def _first_author(reference: Reference) -> str:
    people = reference.authors or reference.editors
    return _last_word(people[0].family) if people else ""


def _last_word(family: str) -> str:
    """Particles come and go: "van Dijk" is also cited as "Dijk"."""
    return "".join(words(family)[-1:])
