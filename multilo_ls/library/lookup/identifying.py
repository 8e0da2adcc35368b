"""Finds the work that an entry describes: by its identifiers, or failing that by its title."""

from dataclasses import dataclass, field, replace

from multilo_ls.core.reference import Reference
from multilo_ls.library.identifiers import find_arxiv, find_doi
from multilo_ls.library.lookup.matching import certain_match, fits, is_namesake, is_printed
from multilo_ls.library.lookup.work import Work, ids_of, joined_ids, merged, reference_of
from multilo_ls.scholar.arxiv import Arxiv
from multilo_ls.scholar.crossref import Crossref
from multilo_ls.scholar.record import Ids, Record
from multilo_ls.scholar.scholar import Inquiry, Scholar
from multilo_ls.scholar.semantic_scholar import SemanticScholar
from multilo_ls.scholar.service import Service
from multilo_ls.scholar.unpaywall import Unpaywall

_WEB_PAGES = ("webpage", "post", "post-weblog", "software", "article-newspaper", "article-magazine")
_LONGEST_QUERY = 300


@dataclass
class Identity:
    work: Work | None = None
    misled_to: Reference | None = None
    """The other work that the entry's identifier belongs to."""
    namesake: Reference | None = None
    """A work with the entry's title, which can't be said to be the same."""
    inquiry: Inquiry = field(default_factory=Inquiry)


async def identify(scholar: Scholar, entry: Reference, *, for_text: bool = False) -> Identity:
    """With `for_text`, every service is asked, even those that could add only where to read it."""
    identity, ids = Identity(), stated_ids(entry)
    main = [one for one in scholar.services if for_text or not isinstance(one, SemanticScholar | Unpaywall)]
    records = await _by_ids(scholar, main, entry, ids, identity)
    if not records and not identity.misled_to and len(main) < len(scholar.services):
        records = await _by_ids(scholar, scholar.services, entry, ids, identity)
    if not records and is_searchable(entry) and (match := await _by_title(scholar, entry, identity)):
        more = await _by_ids(scholar, main, match.reference, match.ids, Identity(inquiry=identity.inquiry))
        records = [*match.records, *more]
    identity.work = Work(tuple(records)) if records else None
    return identity


def stated_ids(entry: Reference) -> Ids:
    if is_printed(entry):
        entry = replace(entry, doi=entry.doi or find_doi(entry.title), arxiv=entry.arxiv or find_arxiv(entry.title))
    return ids_of(entry)


def is_web_page(entry: Reference) -> bool:
    """Whether the page at its address is the work itself, and not a page about it."""
    return bool(entry.url) and not stated_ids(entry) and entry.type in (*_WEB_PAGES, "document")


def is_searchable(entry: Reference) -> bool:
    """Without an author no match is certain. What is unpublished keeps its title to itself."""
    is_listed = entry.type not in ("manuscript", "personal_communication") and not (
        entry.url and entry.type in _WEB_PAGES
    )
    return is_listed and bool(entry.title) and bool(entry.authors or entry.editors or is_printed(entry))


async def _by_ids(
    scholar: Scholar, services: list[Service], entry: Reference, ids: Ids, identity: Identity
) -> list[Record]:
    """One service's record may give the identifier that another needs."""
    records: list[Record] = []
    waiting = list(services)
    while ready := [service for service in waiting if service.knows(ids)]:
        waiting = [service for service in waiting if not service.knows(ids)]
        for record in await scholar.look_up(ready, ids, identity.inquiry):
            if fits(entry, found := reference_of(record)):
                records.append(record)
                ids = joined_ids([ids, ids_of(found)])
            elif found.title:
                identity.misled_to = identity.misled_to or found
    if records:
        identity.misled_to = None
    return records


async def _by_title(scholar: Scholar, entry: Reference, identity: Identity) -> Work | None:
    """One service after another, since a search is dear. Only Crossref can make out a whole printed entry."""
    title, author = entry.title[:_LONGEST_QUERY], "".join(name.family for name in (entry.authors or entry.editors)[:1])
    services = [service for service in scholar.services if isinstance(service, Crossref) or not is_printed(entry)]
    for service in sorted(services, key=lambda service: isinstance(service, Arxiv)):
        works = merged(await scholar.ask([service], lambda one: one.titled(title, author), identity.inquiry))
        if match := certain_match(entry, works):
            return match
        namesakes = (work.reference for work in works if is_namesake(entry, work.reference))
        identity.namesake = identity.namesake or next(namesakes, None)
    return None
