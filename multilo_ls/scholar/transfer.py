"""One request with its redirects, within limits of size and time."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing
from dataclasses import dataclass

import httpx

from multilo_ls import __version__
from multilo_ls.core.problem import Problem
from multilo_ls.project.files import MEGABYTE

HEADERS = {"User-Agent": f"multilo-ls/{__version__}", "Accept-Encoding": "gzip"}
SILENCE = httpx.Timeout(30.0, connect=10.0)
_SECONDS = 120.0
_MOST_REDIRECTS = 10


class Failed(Problem):
    """Its message reads on from the name of the host: "did not answer in time"."""


class Unreachable(Failed):
    """It may well work later."""


@dataclass(frozen=True, slots=True)
class Reply:
    url: httpx.URL
    status: int
    headers: httpx.Headers
    body: bytes


async def transfer(
    client: httpx.AsyncClient, request: httpx.Request, limit: int, may_follow: Callable[[httpx.URL], bool]
) -> Reply:
    """httpx could follow the redirects, but would read each one's body without a limit."""
    try:
        async with asyncio.timeout(_SECONDS):
            for _ in range(_MOST_REDIRECTS):
                async with aclosing(await client.send(request, stream=True)) as response:
                    if not response.next_request:
                        return Reply(request.url, response.status_code, response.headers, await _body(response, limit))
                request = response.next_request
                if not may_follow(request.url):
                    raise Failed("redirected to an address that is not allowed")
    except (TimeoutError, httpx.TimeoutException) as error:
        raise Unreachable("did not answer in time") from error
    except (httpx.HTTPError, httpx.InvalidURL, OSError, UnicodeError) as error:
        # The error's own words may hold the address, and with it a key.
        raise Unreachable(f"could not be reached ({type(error).__name__})") from error
    raise Failed("redirected too often")


async def _body(response: httpx.Response, limit: int) -> bytes:
    too_large = Failed(f"sent more than the limit of {limit // MEGABYTE} MB")
    stated = response.headers.get("Content-Length", "")
    if stated.isdecimal() and int(stated) > limit:
        raise too_large
    # Under layers of compression, a single chunk can unpack to more than any limit.
    if response.headers.get("Content-Encoding", "").lower() not in ("", "identity", "gzip"):
        raise Failed("sent its reply in an encoding that was not asked for")
    body = bytearray()
    async for chunk in response.aiter_bytes():
        if len(body) + len(chunk) > limit:
            raise too_large
        body += chunk
    return bytes(body)
