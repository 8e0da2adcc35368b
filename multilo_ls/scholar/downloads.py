"""Full texts and web pages, from wherever a record or an entry says that they are."""

import httpx

from multilo_ls.project.files import MEGABYTE
from multilo_ls.scholar.pace import Pace
from multilo_ls.scholar.transfer import Failed, Reply, Unreachable, transfer

MAX_BYTES = 50 * MEGABYTE
_INTERVAL = 1.0
_SLOWER = {"arxiv.org": 3.0}


class Downloads:
    def __init__(self, client: httpx.AsyncClient, paces: dict[str, Pace]) -> None:
        """The client's transport is `PublicOnly`."""
        self._client, self._paces = client, paces

    async def get(self, address: str) -> Reply:
        try:
            request = self._client.build_request("GET", address)
        except (httpx.InvalidURL, ValueError) as error:
            raise Failed("is no web address") from error
        if not _is_plain(request.url):
            raise Failed("is no plain web address")
        host = request.url.raw_host.decode()
        pace = self._paces.setdefault(host, Pace(_SLOWER.get(host, _INTERVAL)))
        async with pace.turn:
            await pace.wait()
        reply = await transfer(self._client, request, MAX_BYTES, _is_plain)
        if reply.status != httpx.codes.OK:
            may_pass = reply.status == httpx.codes.TOO_MANY_REQUESTS or httpx.codes.is_server_error(reply.status)
            raise (Unreachable if may_pass else Failed)(f"answered with status {reply.status}")
        return reply


def _is_plain(url: httpx.URL) -> bool:
    return url.scheme in ("http", "https") and bool(url.raw_host) and not url.userinfo and (url.port or 0) < 2**16
