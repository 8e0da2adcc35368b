"""A snapshot of a project's references. Each table is built when it is first asked for."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from multilo_ls.core.digest import digest
from multilo_ls.core.finding import Finding
from multilo_ls.core.reference import Reference
from multilo_ls.library.formats.reading import Mention
from multilo_ls.library.lookahead import Lookahead
from multilo_ls.library.lookup.fetched import Fetched
from multilo_ls.library.lookup.retraction import Retraction, stated_in_title
from multilo_ls.library.source import Source
from multilo_ls.library.words import composed, folded, words
from multilo_ls.library.works import TypedCitations, Works
from multilo_ls.manuscript.citation import AuthorYear


@dataclass(frozen=True, slots=True)
class Holding:
    """What there is of a work besides its entry."""

    file: Path | None = None
    extracted: Path | None = None
    notes: str = ""
    note_files: tuple[Path, ...] = ()
    fetched: Fetched | None = None


@dataclass(frozen=True, eq=False)
class Library:
    references: tuple[Reference, ...] = ()
    """In the order declared, duplicates included."""
    findings: tuple[Finding, ...] = ()
    complete: bool = True
    """False when a bibliography could not be read, so that an unknown key may be in it."""
    mentions: tuple[Mention, ...] = ()
    holdings: Mapping[str, Holding] = field(default_factory=dict)
    attachments: frozenset[Path] = frozenset()
    """Every file that belongs to a reference as its text or its notes."""
    without_entry: frozenset[str] = frozenset()
    unlisted: Mapping[str, Reference] = field(default_factory=dict)
    """Works that are cited by their identifier alone, and have been fetched."""

    def get(self, key: str) -> Reference | None:
        return self._by_key.get(key) or (None if key.isascii() else self._by_key.get(composed(key)))

    def knows(self, key: str) -> bool:
        """Also true for the key of an entry that is too broken to read."""
        return self.get(key) is not None or composed(key) in self._broken_keys

    def has_entry(self, key: str) -> bool:
        """False for a PDF that joined by itself: citing it would not compile."""
        return self.knows(key) and key not in self.without_entry

    def source(self, key: str) -> Source | None:
        if not (reference := self.get(key) or self.unlisted.get(key)):
            return None
        held = self.holdings.get(reference.key) or Holding()
        notes = "\n".join(filter(None, (reference.annotation, held.notes)))
        fetched = held.fetched or Fetched()
        title, abstract = reference.title or fetched.title, reference.abstract or fetched.abstract
        fingerprint = digest(title, abstract, notes, held.extracted.stem if held.extracted else "")
        return Source(reference.key, title, fingerprint, abstract, notes, held.file, held.extracted)

    def retraction(self, key: str) -> Retraction | None:
        if not (reference := self.get(key) or self.unlisted.get(key)):
            return None
        if standing := stated_in_title(reference.title):
            return Retraction(standing, "its title")
        return held.fetched.retraction if (held := self.holdings.get(reference.key)) and held.fetched else None

    def sources(self) -> list[Source]:
        return [source for reference in self.distinct if (source := self.source(reference.key))]

    def paths_of(self, key: str) -> tuple[Path, ...]:
        """Every file that the source's text came from, its bibliography included."""
        if not (reference := self.get(key)):
            return ()
        held = self.holdings.get(reference.key) or Holding()
        return tuple(dict.fromkeys(filter(None, (reference.path, held.file, *held.note_files))))

    def mentions_of(self, key: str) -> list[Mention]:
        """Where other entries name the key, as in `crossref`. A rename has to change these too."""
        alike = (mention for mention in self.mentions if mention.key.lower() == composed(key).lower())
        return [mention for mention in alike if mention.key == composed(key) or not self.get(mention.key)]

    def similar_keys(self, key: str) -> list[str]:
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        keys, plain = self._folded_keys
        close = process.extract(folded(key), plain, scorer=OSA.distance, score_cutoff=min(3, len(key) // 4), limit=3)
        longer = [at for at, one in enumerate(plain) if one.startswith(folded(key))] if len(key) > 4 else []
        return [keys[at] for at in dict.fromkeys([*(at for *_, at in close), *longer])][:3]

    def matching(self, query: str, limit: int) -> list[Reference]:
        return self._lookahead.matching(query, limit) if words(query) else self.distinct[:limit]

    def by_identifier(self, key: str) -> Reference | None:
        return self._typed.by_identifier(key)

    def by_author_year(self, cited: AuthorYear) -> Reference | None:
        return self._typed.by_author_year(cited)

    def by_entry_text(self, text: str) -> Reference | None:
        return self._typed.by_entry_text(text)

    def key_of(self, work: Reference) -> str | None:
        """The key under which a work from elsewhere is here already."""
        return next((one.key for one in self._works.same_as(work)), None)

    def same_work(self, key: str) -> tuple[str, ...]:
        """The other keys that this work has entries under."""
        reference = self.get(key)
        return tuple(one.key for one in self._works.same_as(reference) if one is not reference) if reference else ()

    @cached_property
    def _by_key(self) -> dict[str, Reference]:
        backwards = self.references[::-1]  # The first entry with a key wins, as in BibTeX.
        aliases = {alias: reference for reference in backwards for alias in reference.aliases}
        return aliases | {composed(reference.key): reference for reference in backwards}

    @cached_property
    def distinct(self) -> list[Reference]:
        """Without the entries whose key an earlier one has."""
        return [reference for reference in self.references if self.get(reference.key) is reference]

    @cached_property
    def _broken_keys(self) -> frozenset[str]:
        return frozenset(composed(one.key) for one in self.findings if one.code == "broken-entry" and one.key)

    @cached_property
    def _folded_keys(self) -> tuple[list[str], list[str]]:
        keys = [reference.key for reference in self.distinct]
        return keys, [folded(key) for key in keys]

    @cached_property
    def _lookahead(self) -> Lookahead:
        return Lookahead(self.distinct)

    @cached_property
    def _works(self) -> Works:
        return Works(self.distinct)

    @cached_property
    def _typed(self) -> TypedCitations:
        return TypedCitations(self.distinct)
