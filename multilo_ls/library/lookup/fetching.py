"""Gets a work's abstract, its open full text and its standing, and keeps them in the cache."""

import asyncio
from dataclasses import dataclass, replace
from urllib.parse import urljoin, urlsplit

from multilo_ls.core.reference import Reference
from multilo_ls.library.keys import KeyStyle
from multilo_ls.library.ledger import SECONDS
from multilo_ls.library.lookup.examining import Download, Examined, examine
from multilo_ls.library.lookup.fetched import Fetched, folder_of, keep, recall
from multilo_ls.library.lookup.identifying import Identity, identify, is_web_page
from multilo_ls.scholar.europe_pmc import EuropePmc
from multilo_ls.scholar.scholar import Scholar
from multilo_ls.scholar.transfer import Failed, Unreachable
from multilo_ls.worker import Worker, WorkerStopped

_MOST_DOWNLOADS = 6


async def fetch(scholar: Scholar, reader: Worker, entry: Reference, *, wants_text: bool) -> Fetched:
    wants_text = wants_text and not recall(entry).file
    identity = await identify(scholar, entry, for_text=wants_text)
    fetched = await remember(entry, identity)
    if wants_text:
        hunt = _Hunt(scholar, reader, entry, identity)
        found = await hunt.run()
        is_settled = bool(found.file) or not identity.inquiry.silent
        fetched = replace(
            fetched, file=found.file, note=hunt.note(), is_settled=is_settled, is_as_printed=found.is_as_printed
        )
        await asyncio.to_thread(keep, entry, fetched)
    return fetched


async def remember(entry: Reference, identity: Identity) -> Fetched:
    """What was known before stays, unless all who could have said it again have answered."""
    fetched = recall(entry)
    if work := identity.work:
        is_silent = fetched.retraction and fetched.retraction.according_to not in identity.inquiry.answered
        retraction = work.retraction or (fetched.retraction if is_silent else None)
        abstract = fetched.abstract or work.reference.abstract
        fetched = replace(fetched, abstract=abstract, retraction=retraction, title=work.reference.title)
        await asyncio.to_thread(keep, entry, fetched)
    return fetched


@dataclass
class _Hunt:
    """Tries each place where the text may be, until one has it."""

    scholar: Scholar
    reader: Worker
    entry: Reference
    identity: Identity
    found_at: str = ""
    first_fault: str = ""

    async def run(self) -> Examined:
        if (found := await self._in_europe_pmc()).file:
            return found
        work, url = self.identity.work, self.entry.url
        # Where the services know of no open copy, a DOI leads only to the paywall. A wrong one leads to another work.
        is_resolver = _host(url).endswith("doi.org") and (work or self.identity.misled_to)
        links = list(dict.fromkeys([*(work.links if work else ()), *([url] if url and not is_resolver else ())]))
        for at, link in enumerate(links):
            if at == _MOST_DOWNLOADS or (found := await self._at(link)).file:
                break
            if found.pdf_link and found.pdf_link not in links:
                links.insert(at + 1, found.pdf_link)
        return found

    def note(self) -> str:
        identity = self.identity
        if self.found_at:
            return f"The full text is from {self.found_at}."
        if self.first_fault:
            return self.first_fault
        if silent := sorted(identity.inquiry.silent):
            return f"{', '.join(silent)} did not answer."
        if identity.work:
            has_email = any(service.email for service in self.scholar.services)
            return "No open full text is known." + " Set `contact_email` to ask Unpaywall too." * (not has_email)
        if identity.misled_to:
            return f"Its identifier is that of another work: “{identity.misled_to.title}”."
        return "No service has a certain match for it. A DOI in its entry would help."

    async def _in_europe_pmc(self) -> Examined:
        pmcid = self.identity.work.ids.pmcid if self.identity.work else ""
        for service in self.scholar.services:
            try:
                if pmcid and isinstance(service, EuropePmc) and (page := await service.full_text(pmcid)):
                    return await self._examine(Download(page.encode(), is_whole=True), service.name)
            except Failed as failure:
                self.scholar.note(service, failure, self.identity.inquiry)
        return Examined()

    async def _at(self, link: str) -> Examined:
        host = _host(link) or "Its address"
        try:
            reply = await self.scholar.downloads.get(link)
        except Failed as failure:
            if isinstance(failure, Unreachable):
                self.identity.inquiry.silent.add(host)
            return self._failed(f"{host} {failure}.")
        if urlsplit(link).path.count("/", 1, -1) and reply.url.raw_path == b"/" and reply.url.host == host:
            return self._failed(f"{host} now leads to its home page instead.")
        found = await self._examine(Download(reply.body, reply.headers.get("Content-Type", "")), reply.url.host)
        try:
            return replace(found, pdf_link=found.pdf_link and urljoin(str(reply.url), found.pdf_link))
        except ValueError:
            return replace(found, pdf_link="")

    async def _examine(self, download: Download, origin: str) -> Examined:
        entry, work = self.entry, self.identity.work
        versions, target = [entry, *(work.versions if work else ())], folder_of(entry) / KeyStyle().key(entry)
        try:
            found = await self.reader.run(
                examine, download, versions, is_web_page(entry) and not work, target, timeout=SECONDS
            )
        except WorkerStopped:
            found = Examined(fault="could not be read in time")
        if found.file:
            self.found_at = origin
        else:
            self._failed(f"What {origin} sent {found.fault}.")
        return found

    def _failed(self, fault: str) -> Examined:
        self.first_fault = self.first_fault or fault
        return Examined()


def _host(link: str) -> str:
    try:
        return urlsplit(link).hostname or ""
    except ValueError:
        return ""
