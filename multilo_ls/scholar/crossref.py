"""Crossref: publishers' own records, with Retraction Watch's notices."""

import json
import re
from collections.abc import Sequence
from typing import Any

import httpx

from multilo_ls.scholar.record import Ids, Record, Standing, dig
from multilo_ls.scholar.service import Page, Service, phrase, segment
from multilo_ls.scholar.transfer import Reply

_AS_IN_CSL = ("DOI", "author", "editor", "container-title", "volume", "issue", "publisher")
_TYPES = {"posted-content": "article", "monograph": "book", "edited-book": "book", "dissertation": "thesis"}
_UPDATES = {
    "retraction": Standing.RETRACTED,
    "removal": Standing.RETRACTED,
    "withdrawal": Standing.WITHDRAWN,
    "partial_retraction": Standing.CONCERN,
    "expression_of_concern": Standing.CONCERN,
}
_HEADING = re.compile(r"<jats:title>.*?</jats:title>", re.S)


class Crossref(Service):
    name = "Crossref"
    default_address = "https://api.crossref.org"
    interval = 0.2

    async def look_up(self, ids: Ids) -> list[Record]:
        found = await self.ask(f"/works/{segment(ids.doi)}", {}, lambda body: [_record(json.loads(body)["message"])])
        return found or []

    async def titled(self, title: str, author: str) -> list[Record]:
        return (await self.page([phrase(f"{title} {author}")], 5, ""))[0]

    async def page(self, words: Sequence[str], size: int, cursor: str) -> Page:
        # An offset, as a cursor expires long before the cached page that holds it.
        offset = int(cursor or 0)
        found = await self.ask(
            "/works", {"query.bibliographic": " ".join(words), "rows": size, "offset": offset}, _items
        )
        return found or [], str(offset + size) if len(found or ()) >= size else None

    def introduce(self, request: httpx.Request) -> None:
        if self.email:
            request.url = request.url.copy_add_param("mailto", self.email)

    def heed(self, reply: Reply) -> None:
        stated = " ".join(reply.headers.get(f"x-rate-limit-{part}", "") for part in ("limit", "interval"))
        if rate := re.fullmatch(r"([1-9]\d*) (\d\d?)s", stated):
            self.pace.interval = int(rate[2]) / int(rate[1])


def _items(body: bytes) -> list[Record]:
    return [_record(work) for work in json.loads(body)["message"]["items"]]


def _record(work: Any) -> Record:
    item = {name: work.get(name) for name in _AS_IN_CSL} | {
        "type": _TYPES.get(work.get("type"), work.get("type")),
        "title": ": ".join(filter(None, [*(work.get("title") or ())[:1], *(work.get("subtitle") or ())[:1]])),
        "abstract": _HEADING.sub(" ", work.get("abstract") or ""),
        "page": work.get("page") or work.get("article-number"),
        # `issued` is the day it came online. The year that is cited is that of its volume.
        "issued": work.get("published-print") or work.get("issued"),
    }
    updates = {_UPDATES.get(dig(update, "type")) for update in work.get("updated-by") or ()}
    return Record(Crossref.name, item, standing=next((one for one in Standing if one in updates), None))
