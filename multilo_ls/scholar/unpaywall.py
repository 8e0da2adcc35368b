"""Unpaywall: where a paper can be read legally and for free. It answers only those who give an e-mail address."""

import json
from typing import Any

import httpx

from multilo_ls.scholar.record import Ids, Record, addresses, person
from multilo_ls.scholar.service import Service, plain_words, segment


class Unpaywall(Service):
    name = "Unpaywall"
    default_address = "https://api.unpaywall.org/v2"
    interval = 0.1

    async def look_up(self, ids: Ids) -> list[Record]:
        return await self.ask(f"/{segment(ids.doi)}", {}, lambda body: [_record(json.loads(body))]) or []

    async def titled(self, title: str, author: str) -> list[Record]:
        return await self.ask("/search", {"query": " ".join(plain_words(title))}, _results) or []

    def introduce(self, request: httpx.Request) -> None:
        request.url = request.url.copy_add_param("email", self.email)


def _results(body: bytes) -> list[Record]:
    return [_record(result["response"]) for result in json.loads(body)["results"]]


def _record(work: Any) -> Record:
    authors = (person(name) if (name := one.get("raw_author_name")) else one for one in work.get("z_authors") or ())
    item = {
        "type": work.get("genre"),
        "title": work.get("title"),
        "author": list(authors),
        "issued": work.get("published_date") or work.get("year"),
        "container-title": work.get("journal_name"),
        "DOI": work["doi"],
    }
    places = [place for place in (work.get("best_oa_location"), *(work.get("oa_locations") or ())) if place]
    return Record(
        Unpaywall.name, item, links=addresses(*(one.get(kind) for kind in ("url_for_pdf", "url") for one in places))
    )
