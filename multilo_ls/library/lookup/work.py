"""The services' records as references, and several records of one work as one."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass, replace
from functools import cached_property
from pathlib import Path

from multilo_ls.core.reference import Reference
from multilo_ls.core.span import Span
from multilo_ls.library.csl import add_item
from multilo_ls.library.formats.reading import Reading
from multilo_ls.library.identifiers import find_arxiv, identifier
from multilo_ls.library.lookup.retraction import Retraction, stated_in_title
from multilo_ls.library.works import Works
from multilo_ls.scholar.record import Ids, Record, Standing

_SHORTEST_ABSTRACT = 12
"""Words. Below that it is a placeholder: "Abstract not available"."""


@dataclass(frozen=True)
class Work:
    records: tuple[Record, ...]
    """The first gives the reference. The others may be of its preprint, or of its later version."""

    @cached_property
    def versions(self) -> list[Reference]:
        return [reference_of(record) for record in self.records]

    @cached_property
    def reference(self) -> Reference:
        abstracts = (one.abstract for one in self.versions if len(one.abstract.split()) >= _SHORTEST_ABSTRACT)
        return replace(self.versions[0], abstract=next(abstracts, ""))

    @property
    def ids(self) -> Ids:
        return joined_ids(map(ids_of, self.versions))

    @property
    def links(self) -> list[str]:
        return list(dict.fromkeys(link for record in self.records for link in record.links))

    @property
    def services(self) -> str:
        return ", ".join(dict.fromkeys(record.service for record in self.records))

    @property
    def retraction(self) -> Retraction | None:
        """Each service misses some, so the word of any one is enough."""
        is_published = bool(ids_of(self.reference).doi)
        found = [
            Retraction(standing, record.service)
            for record, version in zip(self.records, self.versions, strict=True)
            for standing in (record.standing, stated_in_title(version.title))
            # A preprint is also withdrawn because a journal has taken the paper.
            if standing and not (is_published and not version.doi and standing is Standing.WITHDRAWN)
        ]
        return min(found, key=lambda one: list(Standing).index(one.standing), default=None)


def reference_of(record: Record) -> Reference:
    reading = Reading(Path())
    add_item(reading, record.item, Span(0, 0))
    reference = reading.references[0]
    kind = "article-journal" if reference.type == "document" and reference.container else reference.type
    return replace(reference, type=kind, arxiv=find_arxiv(f"arxiv:{record.arxiv}") or reference.arxiv)


def merged(records: Sequence[Record]) -> list[Work]:
    known = Works()
    first_of: dict[str, int] = {}
    groups: dict[int, list[Record]] = {}
    for at, record in enumerate(records):
        reference = replace(reference_of(record), key=str(at))
        same = known.same_as(reference)
        first_of[reference.key] = min((first_of[one.key] for one in same), default=at)
        groups.setdefault(first_of[reference.key], []).append(record)
        known.add(reference)
    return [Work(tuple(group)) for group in groups.values()]


def ids_of(reference: Reference) -> Ids:
    kind, _, number = (identifier(reference.url) or "").partition(":")
    pmid, pmcid = reference.details.get("PMID", number if kind == "pmid" else ""), reference.details.get("PMCID", "")
    # Only arXiv itself knows the DOIs that it gives out.
    doi = "" if find_arxiv(reference.doi) else reference.doi.lower()
    return Ids(doi, reference.arxiv, pmid if pmid.isdecimal() else "", pmcid if re.fullmatch(r"PMC\d+", pmcid) else "")


def joined_ids(several: Iterable[Ids]) -> Ids:
    return Ids(*(next(filter(None, values), "") for values in zip(*map(astuple, several), strict=True)))
