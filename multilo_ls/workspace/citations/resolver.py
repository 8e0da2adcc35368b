"""Decides, with the library in hand, what is a citation and which work it means."""

import re
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import pairwise
from pathlib import Path

from multilo_ls.core.reference import Reference
from multilo_ls.library.identifiers import identifier
from multilo_ls.library.library import Library
from multilo_ls.library.lookup.unlisted import cited_as
from multilo_ls.library.source import Source
from multilo_ls.manuscript.block import HIDDEN, Block
from multilo_ls.manuscript.citation import AuthorYear, Citation
from multilo_ls.manuscript.cross_references import ANY_WORD
from multilo_ls.workspace.structure.document import Document

# Manubot fetches these itself, so they need no entry.
_FETCHED = re.compile(r"(?:doi|arxiv|pmid|pmcid|pmc|pubmed|isbn|url|wikidata|tag|raw):.", re.IGNORECASE)


class Resolver:
    def __init__(self, document: Document, library: Library) -> None:
        self.document, self.library = document, library
        self._references: dict[str, Reference | None] = {}
        self._guesses: dict[str, list[str]] = {}
        self._has_bibliography = bool(document.bibliographies or document.declares or document.missing)

    def reference(self, key: str) -> Reference | None:
        if key not in self._references:
            meant = self.document.labels.get(key) or key
            found = self.library.get(meant) or self._by_identifier(meant)
            self._references[key] = found or (
                self._in_any_case.get(key.lower()) if self.document.ignores_case else None
            )
        return self._references[key]

    def source(self, key: str) -> Source | None:
        return self.library.source(reference.key) if (reference := self.reference(key)) else None

    def unlisted(self, key: str, manuscript: Path) -> Reference | None:
        """What there is to look up of a work that is cited by its identifier and has no entry."""
        return None if self.reference(key) else cited_as(self.document.labels.get(key) or key, manuscript)

    def is_unknown(self, key: str) -> bool:
        """Only when that is certain: no bibliography that might hold the key is missing or unreadable."""
        if self.library.knows(key) or self.reference(key) or self.document.missing or not self.library.complete:
            return False
        return not (key in self.document.labels or _FETCHED.match(key) or identifier(key))

    def is_label(self, key: str) -> bool:
        is_declared = self.document.labels.get(key) == "" or key.startswith(self._label_prefixes)
        is_term = ANY_WORD in self.document.labels and not re.search(r"\d\d", key)
        return (is_declared or is_term) and not self.library.knows(key)

    def guesses(self, key: str) -> list[str]:
        if key not in self._guesses:
            self._guesses[key] = self.library.similar_keys(key)
        return self._guesses[key]

    def resolve(self, block: Block) -> Block:
        """The block with its real citations only. Beside a resolved one, an unresolved typed one stays, tentative."""
        markers, prose = [], block.prose
        for marker, following in pairwise([*block.markers, None]):
            assert marker
            citations = tuple(found for citation in marker.citations if (found := self.citation(citation)))
            if all(citation.tentative for citation in citations):
                continue
            is_before_key = following and marker.citations[0].typed and following.span.start - marker.span.end <= 1
            if following and is_before_key and citations[0].key == following.citations[0].key:
                continue  # "Lee (2020) @lee2020" cites it once.
            markers.append(marker if citations == marker.citations else replace(marker, citations=citations))
            if any(citation.tentative for citation in marker.citations):
                prose = prose[: marker.span.start] + HIDDEN * len(marker.span.of(prose)) + prose[marker.span.end :]
        return block if tuple(markers) == block.markers else replace(block, markers=tuple(markers), prose=prose)

    def citation(self, citation: Citation) -> Citation | None:
        key = citation.key
        if citation.typed is not None:
            work = self._typed(citation.typed)
            return replace(citation, key=work.key, tentative=False) if work else citation
        if self.is_label(key):
            return None
        if self.document.labels.get(key, "").startswith("http") and not (self.document.declares or self.reference(key)):
            return None  # A link to somebody's page: [@ada].
        if citation.tentative or not self._has_bibliography:
            is_certain = self.library.knows(key) or (
                not citation.tentative and identifier(self.document.labels.get(key) or key)
            )
            return replace(citation, tentative=False) if is_certain else None
        return citation

    @cached_property
    def twins(self) -> frozenset[str]:
        """Keys whose work the library also has under another key."""
        return _twins(self.library)

    def _by_identifier(self, key: str) -> Reference | None:
        name = identifier(key)
        return (self.library.by_identifier(key) or self.library.unlisted.get(name)) if name else None

    def _typed(self, typed: AuthorYear | int) -> Reference | None:
        if isinstance(typed, AuthorYear):
            return self.library.by_author_year(typed)
        return self.library.by_entry_text(line) if (line := self.document.numbered.get(typed)) else None

    @cached_property
    def _in_any_case(self) -> dict[str, Reference]:
        read_by_bibtex = (one for one in reversed(self.library.references) if one.path.suffix.lower() == ".bib")
        return {reference.key.lower(): reference for reference in read_by_bibtex}

    @cached_property
    def _label_prefixes(self) -> tuple[str, ...]:
        return tuple(label[:-1] for label in self.document.labels if label.endswith("*") and len(label) > 1)


@lru_cache(maxsize=4)
def _twins(library: Library) -> frozenset[str]:
    return frozenset(reference.key for reference in library.references if library.same_work(reference.key))
