"""What the services have in common: asking politely, paging, and giving up in good time."""

import asyncio
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import ClassVar, TypeVar
from urllib.parse import quote

import httpx

from multilo_ls.core.retry_after import seconds_to_wait
from multilo_ls.project.files import MEGABYTE
from multilo_ls.scholar import replies
from multilo_ls.scholar.pace import Pace
from multilo_ls.scholar.record import Ids, Record
from multilo_ls.scholar.transfer import Failed, Reply, Unreachable, transfer

Parsed = TypeVar("Parsed")
Page = tuple[list[Record], str | None]
"""Some results, and the cursor of the next page."""

_MAX_BYTES = 20 * MEGABYTE
_BACKOFF = (1.0, 2.0)
_LONGEST_WAIT, _REST = 20.0, 60.0
_PAGE = 100
_FEWER_WORDS = 4
_MISREAD = (ValueError, LookupError, TypeError, AttributeError, SyntaxError, RecursionError)


@dataclass
class Service:
    """Each method raises `Failed` if there is no usable answer, which is not the same as finding nothing."""

    name: ClassVar[str]
    default_address: ClassVar[str]
    interval: ClassVar[float]
    """Seconds from one request to the next."""
    key_name: ClassVar[str] = ""
    """The variable that holds its optional API key."""
    absent: ClassVar[tuple[int, ...]] = (404,)

    client: httpx.AsyncClient
    address: str
    pace: Pace
    email: str = ""
    key: str = ""

    def knows(self, ids: Ids) -> bool:
        """Whether it can look up a work by any of these."""
        return bool(ids.doi)

    async def look_up(self, ids: Ids) -> list[Record]:
        raise NotImplementedError

    async def titled(self, title: str, author: str) -> list[Record]:
        """The nearest that it has, which may be other works altogether."""
        raise NotImplementedError

    async def page(self, words: Sequence[str], size: int, cursor: str) -> Page:
        """The first page has the empty cursor."""
        return [], None

    async def search(self, words: Sequence[str], limit: int) -> list[Record]:
        """The most telling words come first. Most services want them all, so fewer are tried if that finds nothing."""
        if not (words := plain_words(" ".join(words))):
            return []
        found: list[Record] = []
        cursor: str | None = ""
        while cursor is not None and len(found) < limit:
            records, following = await self.page(words, min(limit, _PAGE), cursor)
            found += records
            cursor = following if records and following != cursor else None
        return found[:limit] if found or len(words) <= _FEWER_WORDS else await self.search(words[:_FEWER_WORDS], limit)

    def introduce(self, request: httpx.Request) -> None:
        """Add the address or key that the service wants. They are no part of what a reply is kept under."""

    def heed(self, reply: Reply) -> None:
        """Take up the limits that a reply states."""

    async def ask(
        self, path: str, query: Mapping[str, str | int], parse: Callable[[bytes], Parsed], post: object = None
    ) -> Parsed | None:
        """None if the service has no such thing."""
        url = self.address.rstrip("/") + path
        request = self.client.build_request("POST" if post else "GET", url, params=query, json=post)
        question = f"{request.url} {request.content!r}"
        with suppress(*_MISREAD):
            if (body := await asyncio.to_thread(replies.recall, question)) is not None:
                return parse(body) if body else None
        self.introduce(request)
        reply = await self._send(request)
        if reply.status != httpx.codes.OK and reply.status not in self.absent:
            raise Failed(f"answered with status {reply.status}")
        body = reply.body if reply.status == httpx.codes.OK else b""
        try:
            parsed = parse(body) if reply.status == httpx.codes.OK else None
        except _MISREAD as error:
            raise Failed("sent a reply that can't be read") from error
        await asyncio.to_thread(replies.keep, question, body)
        return parsed

    async def _send(self, request: httpx.Request) -> Reply:
        async with self.pace.turn:
            if self.pace.resting:
                raise Unreachable(self.pace.resting)
            pause = 0.0
            for backoff in (*_BACKOFF, None):
                await self.pace.wait(pause)
                try:
                    reply = await transfer(self.client, request, _MAX_BYTES, _same_origin(request.url))
                except Unreachable as error:
                    reason, asked = str(error), None
                else:
                    self.heed(reply)
                    if not (reason := self._refusal(reply.status)):
                        return reply
                    asked = seconds_to_wait(reply.headers.get("Retry-After", ""))
                if backoff is None or (pause := backoff if asked is None else asked) > _LONGEST_WAIT:
                    break
            self.pace.rest(max(asked or 0, _REST), reason)
            raise Unreachable(reason)

    def _refusal(self, status: int) -> str:
        if status == httpx.codes.TOO_MANY_REQUESTS:
            return "has reached its limit" + (f" (set {self.key_name})" if self.key_name and not self.key else "")
        if status in (httpx.codes.UNAUTHORIZED, httpx.codes.FORBIDDEN):
            return f"refused the key in {self.key_name}" if self.key else f"refused to answer (status {status})"
        return f"is down (status {status})" if httpx.codes.is_server_error(status) else ""


def plain_words(text: str) -> list[str]:
    """Nothing that a query language could take for an operator, a field or a quotation."""
    return [word for word in re.findall(r"[^\W_]+", text.lower()) if word not in ("and", "or", "not", "andnot")]


def phrase(text: str) -> str:
    """To stand between quotation marks, where no word is an operator."""
    return " ".join(re.findall(r"[^\W_]+", text.lower()))


def segment(text: str) -> str:
    """A DOI may hold anything, "?" and "/../" included."""
    return quote(text, safe=":" if "/." in text else ":/", errors="replace")


def _same_origin(origin: httpx.URL) -> Callable[[httpx.URL], bool]:
    return lambda url: (url.scheme, url.netloc) == (origin.scheme, origin.netloc)
