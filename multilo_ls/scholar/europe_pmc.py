"""Europe PMC: PubMed's records, and the full texts of PubMed Central's open articles."""

import json
import re
from collections.abc import Sequence
from typing import Any

from multilo_ls.scholar import jats
from multilo_ls.scholar.record import Ids, Record, Standing, addresses, dig
from multilo_ls.scholar.service import Page, Service, phrase, segment

_HEADING = re.compile(r"<h4>.*?</h4>", re.S)
_NOTICES = {
    Standing.RETRACTED: {"retracted publication", "retraction in"},
    Standing.CONCERN: {"expression of concern in"},
}


class EuropePmc(Service):
    name = "Europe PMC"
    default_address = "https://www.ebi.ac.uk/europepmc/webservices/rest"
    interval = 0.2

    def knows(self, ids: Ids) -> bool:
        return bool(_query(ids))

    async def look_up(self, ids: Ids) -> list[Record]:
        return (await self._search(_query(ids), 1))[0]

    async def titled(self, title: str, author: str) -> list[Record]:
        return (await self._search(f'TITLE:"{phrase(title)}"', 5))[0]

    async def page(self, words: Sequence[str], size: int, cursor: str) -> Page:
        return await self._search(" ".join(words), size, cursor)

    async def full_text(self, pmcid: str) -> str | None:
        """As a web page. None unless the article is open."""
        return await self.ask(f"/{segment(pmcid)}/fullTextXML", {}, jats.as_web_page)

    async def _search(self, wanted: str, size: int, cursor: str = "") -> Page:
        query = {"query": wanted, "format": "json", "resultType": "core", "cursorMark": cursor or "*"}
        return await self.ask("/search", {**query, "pageSize": size}, _page) or ([], None)


def _query(ids: Ids) -> str:
    if ids.doi and not re.search(r'["\\]', ids.doi):
        return f'DOI:"{ids.doi}"'
    if ids.pmid.isdecimal():
        return f"EXT_ID:{ids.pmid} AND SRC:MED"
    return f"PMCID:{ids.pmcid}" if ids.pmcid.isalnum() else ""


def _page(body: bytes) -> Page:
    reply = json.loads(body)
    return [_record(work) for work in reply["resultList"]["result"]], reply.get("nextCursorMark")


def _record(work: Any) -> Record:
    authors = [
        {"family": one.get("lastName") or one.get("collectiveName"), "given": one.get("firstName", one.get("initials"))}
        for one in dig(work, "authorList", "author") or ()
    ]
    item = {
        "type": "article" if work.get("source") == "PPR" else "article-journal",
        "title": work.get("title", "").removesuffix("."),
        "author": authors,
        "issued": work.get("pubYear"),
        "container-title": dig(work, "journalInfo", "journal", "title"),
        "volume": dig(work, "journalInfo", "volume"),
        "issue": dig(work, "journalInfo", "issue"),
        "page": work.get("pageInfo"),
        "DOI": work.get("doi"),
        "PMID": work.get("pmid"),
        "PMCID": work.get("pmcid"),
        "abstract": _HEADING.sub(" ", work.get("abstractText", "")),
    }
    comments = (comment["type"] for comment in dig(work, "commentCorrectionList", "commentCorrection") or ())
    marks = {mark.lower() for mark in (*(dig(work, "pubTypeList", "pubType") or ()), *comments)}
    places = dig(work, "fullTextUrlList", "fullTextUrl") or ()
    free = (
        one["url"] for one in places if one.get("availabilityCode") in ("OA", "F") and one["documentStyle"] == "pdf"
    )
    standing = next((standing for standing, signs in _NOTICES.items() if signs & marks), None)
    return Record(EuropePmc.name, item, links=addresses(*free), standing=standing)
