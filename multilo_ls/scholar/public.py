"""Keeps a request off this machine and its network. Addresses to download come from strangers."""

import asyncio
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

import httpx

from multilo_ls.scholar.transfer import Failed

_UNICAST, _TRANSLATED = IPv6Network("2000::/3"), IPv6Network("64:ff9b::/96")


class PublicOnly(httpx.AsyncBaseTransport):
    """Connects to the very address that it has checked, so a name can't be resolved a second time to another."""

    def __init__(self) -> None:
        self._inner = direct_transport()

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        found = await resolve(request.url.raw_host.decode())
        if not found or not all(map(is_public, found)):
            raise Failed("leads to a private address")
        for address in found[:-1]:
            with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                return await self._send(request, address)
        return await self._send(request, found[-1])

    async def aclose(self) -> None:
        await self._inner.aclose()

    async def _send(self, request: httpx.Request, address: str) -> httpx.Response:
        extensions = {**request.extensions, "sni_hostname": request.url.raw_host.decode()}
        pinned = httpx.Request(
            "GET", request.url.copy_with(host=address), headers=request.headers, extensions=extensions
        )
        return await self._inner.handle_async_request(pinned)


def direct_transport() -> httpx.AsyncBaseTransport:
    # Connections are pooled by address, and one that was certified for one name must not serve another.
    return httpx.AsyncHTTPTransport(limits=httpx.Limits(max_keepalive_connections=0))


async def resolve(host: str) -> list[str]:
    found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(address[0]) for *_, address in found))


def is_public(text: str) -> bool:
    address = ip_address(text)
    if isinstance(address, IPv6Address):
        if address in _TRANSLATED:
            return is_public(str(IPv4Address(address.packed[-4:])))
        if address not in _UNICAST or address.sixtofour or address.teredo:
            return False
    return address.is_global and not address.is_multicast
