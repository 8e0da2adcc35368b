"""Semantic Scholar: it ties a paper to its preprint, but knows of no retractions."""

import json
from collections.abc import Sequence
from typing import Any

import httpx

from multilo_ls.scholar.record import Ids, Record, addresses, dig, person
from multilo_ls.scholar.service import Page, Service, phrase, segment

_FIELDS = {"fields": "title,authors,year,abstract,venue,journal,externalIds,openAccessPdf,publicationTypes"}


class SemanticScholar(Service):
    name = "Semantic Scholar"
    default_address = "https://api.semanticscholar.org/graph/v1"
    interval = 1.0
    key_name = "SEMANTIC_SCHOLAR_API_KEY"

    def knows(self, ids: Ids) -> bool:
        return bool(_names(ids))

    async def look_up(self, ids: Ids) -> list[Record]:
        """It may know a work by only one of its ids, and a batch tries them all at once."""
        if len(names := _names(ids)) > 1:
            return await self.ask("/paper/batch", _FIELDS, _batch, post={"ids": names}) or []
        return await self.ask(f"/paper/{segment(names[0])}", _FIELDS, lambda body: [_record(json.loads(body))]) or []

    async def titled(self, title: str, author: str) -> list[Record]:
        found = await self.ask("/paper/search/match", {"query": phrase(title), **_FIELDS}, _page)
        return found[0] if found else []

    async def page(self, words: Sequence[str], size: int, cursor: str) -> Page:
        query = {"query": " ".join(words), "offset": cursor or "0", "limit": str(size), **_FIELDS}
        return await self.ask("/paper/search", query, _page) or ([], None)

    def introduce(self, request: httpx.Request) -> None:
        if self.key:
            request.headers["x-api-key"] = self.key


def _names(ids: Ids) -> list[str]:
    return [f"{kind}:{value}" for kind, value in (("DOI", ids.doi), ("ARXIV", ids.arxiv), ("PMID", ids.pmid)) if value]


def _batch(body: bytes) -> list[Record]:
    return [_record(paper) for paper in json.loads(body) if paper]


def _page(body: bytes) -> Page:
    reply = json.loads(body)
    return [_record(paper) for paper in reply.get("data", ())], str(reply["next"]) if "next" in reply else None


def _record(paper: Any) -> Record:
    ids = paper.get("externalIds") or {}
    item = {
        "type": "paper-conference" if "Conference" in (paper.get("publicationTypes") or ()) else "",
        "title": paper["title"],
        "author": [person(author["name"]) for author in paper.get("authors") or ()],
        "issued": paper.get("year"),
        "container-title": dig(paper, "journal", "name") or paper.get("venue"),
        "DOI": ids.get("DOI"),
        "PMID": ids.get("PubMed"),
        "abstract": paper.get("abstract"),
    }
    links = addresses(dig(paper, "openAccessPdf", "url"))
    return Record(SemanticScholar.name, item, str(ids.get("ArXiv") or ""), links)
