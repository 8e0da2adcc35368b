"""The services together. One that is down is noted, and the others carry on."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

import httpx

from multilo_ls.project.settings import ServiceName, Settings
from multilo_ls.scholar.arxiv import Arxiv
from multilo_ls.scholar.crossref import Crossref
from multilo_ls.scholar.downloads import Downloads
from multilo_ls.scholar.europe_pmc import EuropePmc
from multilo_ls.scholar.openalex import OpenAlex
from multilo_ls.scholar.pace import Pace
from multilo_ls.scholar.public import PublicOnly
from multilo_ls.scholar.record import Ids, Record
from multilo_ls.scholar.semantic_scholar import SemanticScholar
from multilo_ls.scholar.service import Service
from multilo_ls.scholar.transfer import HEADERS, SILENCE, Failed
from multilo_ls.scholar.unpaywall import Unpaywall

SERVICES: dict[ServiceName, type[Service]] = {
    "crossref": Crossref,
    "europe_pmc": EuropePmc,
    "openalex": OpenAlex,
    "arxiv": Arxiv,
    "unpaywall": Unpaywall,
    "semantic_scholar": SemanticScholar,
}
"""Where they disagree about a work, the earlier is believed."""


@dataclass
class Inquiry:
    """Who has answered about one thing, and who has not."""

    answered: set[str] = field(default_factory=set)
    silent: set[str] = field(default_factory=set)


@dataclass
class Scholar:
    services: list[Service]
    downloads: Downloads
    troubles: dict[str, str] = field(default_factory=dict)
    """A sentence for each service that has failed."""

    async def ask(
        self, services: Iterable[Service], question: Callable[[Service], Awaitable[list[Record]]], inquiry: Inquiry
    ) -> list[Record]:
        async def answer(service: Service) -> list[Record]:
            try:
                records = await question(service)
            except Failed as failure:
                self.note(service, failure, inquiry)
                return []
            inquiry.answered.add(service.name)
            return records

        return [record for records in await asyncio.gather(*map(answer, services)) for record in records]

    async def look_up(self, services: Iterable[Service], ids: Ids, inquiry: Inquiry) -> list[Record]:
        return await self.ask(services, lambda service: service.look_up(ids), inquiry)

    async def search(self, words: Sequence[str], limit: int) -> list[Record]:
        """Up to `limit` from each service."""
        return await self.ask(self.services, lambda service: service.search(words, limit), Inquiry())

    def note(self, service: Service, failure: Failed, inquiry: Inquiry) -> None:
        self.troubles[service.name] = f"{service.name} {failure}."
        inquiry.silent.add(service.name)


@asynccontextmanager
async def consulting(
    settings: Settings, find_key: Callable[[str], str | None], paces: dict[str, Pace]
) -> AsyncIterator[Scholar]:
    """The caller has the writer's consent. `paces` outlasts the visit, so that the limits hold from one to the next."""

    def prepare() -> tuple[httpx.AsyncClient, httpx.AsyncClient, list[Service]]:
        """Loading certificates and opening a keyring both take a while."""
        client, email = httpx.AsyncClient(headers=HEADERS, timeout=SILENCE), settings.contact_email or ""
        services = []
        for name, kind in SERVICES.items():
            if (address := settings.services.get(name, kind.default_address)) and (email or kind is not Unpaywall):
                key = find_key(kind.key_name) if kind.key_name else None
                services.append(kind(client, address, paces.setdefault(address, Pace(kind.interval)), email, key or ""))
        guarded = httpx.AsyncClient(headers=HEADERS, timeout=SILENCE, transport=PublicOnly(), trust_env=False)
        return client, guarded, services

    client, guarded, services = await asyncio.to_thread(prepare)
    async with client, guarded:
        yield Scholar(services, Downloads(guarded, paces))
