"""OpenAlex: the widest coverage, with abstracts, open copies and retractions."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import httpx

from multilo_ls.scholar.record import Ids, Record, Standing, addresses, dig, person
from multilo_ls.scholar.service import Page, Service, plain_words, segment

_TYPES = {"preprint": "article", "dissertation": "thesis"} | dict.fromkeys(
    ("article", "review", "letter", "editorial", "erratum"), "article-journal"
)


class OpenAlex(Service):
    name = "OpenAlex"
    default_address = "https://api.openalex.org"
    interval = 0.1
    key_name = "OPENALEX_API_KEY"

    def knows(self, ids: Ids) -> bool:
        return bool(ids.doi or ids.pmid)

    async def look_up(self, ids: Ids) -> list[Record]:
        name = f"doi:{ids.doi}" if ids.doi else f"pmid:{ids.pmid}"
        return await self.ask(f"/works/{segment(name)}", {}, lambda body: [_record(json.loads(body))]) or []

    async def titled(self, title: str, author: str) -> list[Record]:
        query = {"filter": f"title.search:{' '.join(plain_words(title))}", "per-page": "5"}
        return await self.ask("/works", query, _results) or []

    async def page(self, words: Sequence[str], size: int, cursor: str) -> Page:
        number = int(cursor or 1)
        found = await self.ask("/works", {"search": " ".join(words), "per-page": size, "page": number}, _results)
        return found or [], str(number + 1) if len(found or ()) >= size else None

    def introduce(self, request: httpx.Request) -> None:
        if self.key:  # A blank one is refused.
            request.url = request.url.copy_add_param("api_key", self.key)


def _results(body: bytes) -> list[Record]:
    return [_record(work) for work in json.loads(body)["results"]]


def _record(work: Any) -> Record:
    names = (one.get("raw_author_name") or dig(one, "author", "display_name") for one in work.get("authorships") or ())
    pages = dict.fromkeys(filter(None, (dig(work, "biblio", f"{end}_page") for end in ("first", "last"))))
    item = {
        "type": _TYPES.get(work.get("type"), work.get("type")),
        "title": work["title"],
        "author": [person(name) for name in names if name],
        "issued": work.get("publication_date") or work.get("publication_year"),
        "container-title": dig(work, "primary_location", "source", "display_name"),
        "volume": dig(work, "biblio", "volume"),
        "issue": dig(work, "biblio", "issue"),
        "page": "-".join(pages),
        "DOI": work.get("doi"),
        "PMID": (dig(work, "ids", "pmid") or "").rpartition("/")[2],
        "abstract": _in_order(work.get("abstract_inverted_index") or {}),
    }
    places = [one for one in (work.get("best_oa_location"), *(work.get("locations") or ())) if dig(one, "is_oa")]
    links = addresses(*(place.get(kind) for kind in ("pdf_url", "landing_page_url") for place in places))
    return Record(OpenAlex.name, item, links=links, standing=Standing.RETRACTED if work.get("is_retracted") else None)


def _in_order(places: Mapping[str, Sequence[int]]) -> str:
    return " ".join(word for _, word in sorted((place, word) for word in places for place in places[word]))
