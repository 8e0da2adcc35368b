"""arXiv: preprints, each with its abstract and its PDF."""

import re
from collections.abc import Sequence
from xml.etree import ElementTree

from multilo_ls.scholar.record import Ids, Record, Standing, addresses, person
from multilo_ls.scholar.service import Page, Service, phrase

_ID = re.compile(r"/abs/(.+?)(?:v\d+)?$")
# "Supersedes the withdrawn arXiv:…" is about another paper.
_WITHDRAWN = re.compile(
    r"^\W*(?:(?:paper|article) )?withdrawn\b|\bth(?:is|e) \w+ (?:has been|is|was) withdrawn|\bwe (?:have )?withdraw",
    re.I,
)


class Arxiv(Service):
    name = "arXiv"
    default_address = "https://export.arxiv.org/api"
    interval = 3.0
    absent = (400,)

    def knows(self, ids: Ids) -> bool:
        return bool(ids.arxiv)

    async def look_up(self, ids: Ids) -> list[Record]:
        return await self.ask("/query", {"id_list": ids.arxiv}, _entries) or []

    async def titled(self, title: str, author: str) -> list[Record]:
        return await self.ask("/query", {"search_query": f'ti:"{phrase(title)}"', "max_results": 5}, _entries) or []

    async def page(self, words: Sequence[str], size: int, cursor: str) -> Page:
        start, wanted = int(cursor or 0), " AND ".join(f"all:{word}" for word in words)
        found = await self.ask("/query", {"search_query": wanted, "start": start, "max_results": size}, _entries)
        return found or [], str(start + size) if len(found or ()) >= size else None


def _entries(body: bytes) -> list[Record]:
    """An error comes as an entry too, but has no paper's id."""
    if not (feed := ElementTree.fromstring(body)).tag.endswith("}feed"):
        raise ValueError("no feed")
    entries = feed.iterfind("{*}entry")
    return [_record(entry, found[1]) for entry in entries if (found := _ID.search(entry.findtext("{*}id", "")))]


def _record(entry: ElementTree.Element, number: str) -> Record:
    """Without the journal's DOI, which with the preprint's date would make a reference to neither."""
    item = {
        "type": "article",
        "title": entry.findtext("{*}title"),
        "author": [person(name.text) for name in entry.iterfind("{*}author/{*}name") if name.text],
        "issued": entry.findtext("{*}published"),
        "publisher": Arxiv.name,
        "abstract": entry.findtext("{*}summary"),
    }
    links = addresses(*(link.get("href") for link in entry.iterfind("{*}link[@title='pdf']")))
    standing = Standing.WITHDRAWN if _WITHDRAWN.search(entry.findtext("{*}comment", "")) else None
    return Record(Arxiv.name, item, number, links, standing)
