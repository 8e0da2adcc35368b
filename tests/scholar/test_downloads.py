"""The resolver and the transport are both fakes, so nothing here opens a socket."""

import gzip

import pytest

from multilo_ls.scholar import downloads
from multilo_ls.scholar.transfer import Failed
from tests.scholar.services import PUBLIC

PAPER = "https://journal.test/paper.pdf"


@pytest.fixture
async def get(visit):
    async with visit() as scholar:
        yield scholar.downloads.get


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "10.0.0.5", "172.16.0.1", "192.168.1.1", "169.254.0.7", "100.64.0.1", "0.0.0.0", "224.0.0.1"),
        *("::1", "::", "fe80::1", "fd00::1", "ff0e::1", "::ffff:10.0.0.5", "64:ff9b::a00:5", "2002:a00:5::1"),
    ],
)
async def test_a_private_address_is_never_contacted(address, sites, get):
    sites.addresses["journal.test"] = [[PUBLIC, address]]
    with pytest.raises(Failed, match="private address"):
        await get(PAPER)
    assert sites.requests == []


async def test_a_redirect_is_checked_too(sites, get):
    sites.serve(PAPER, status=302, Location="http://printer.test/admin")
    sites.addresses["printer.test"] = [["192.168.1.9"]]
    with pytest.raises(Failed, match="private address"):
        await get(PAPER)
    assert len(sites.requests) == 1


async def test_the_address_that_was_checked_is_the_one_contacted(sites, get):
    sites.addresses["journal.test"] = [[PUBLIC], ["10.0.0.5"]]
    sites.serve(PAPER, "text")
    assert (await get(PAPER)).body == b"text"
    [request] = sites.requests
    assert (request.url.host, request.extensions["sni_hostname"]) == (PUBLIC, "journal.test")
    with pytest.raises(Failed, match="private address"):
        await get(PAPER)


@pytest.mark.parametrize(
    "url",
    ["file:///notes.txt", "ftp://journal.test/a", "https://ada:pw@journal.test/", "http://[zz]", "http://a.test:99999"],
)
async def test_only_plain_web_addresses_are_followed(url, sites, get):
    sites.serve(PAPER, status=302, Location=url)
    for start in (url, PAPER):
        with pytest.raises(Failed):
            await get(start)
    assert len(sites.requests) == 1


async def test_a_relative_redirect_keeps_its_host_and_cookie_and_a_loop_ends(sites, get):
    sites.serve(PAPER, status=302, Location="/open.pdf", Set_Cookie="seen=1")
    sites.serve("https://journal.test/open.pdf", "text")
    assert (await get(PAPER)).body == b"text"
    assert sites.requests[-1].headers["Cookie"] == "seen=1"
    sites.serve(PAPER, status=302, Location=PAPER)
    with pytest.raises(Failed, match="too often"):
        await get(PAPER)


async def test_the_size_is_capped_whatever_the_site_says(sites, get):
    async def endless():
        while True:
            yield bytes(2**20)

    packed = gzip.compress(bytes(downloads.MAX_BYTES + 1), 1)
    for body, headers in [
        (endless(), {}),
        (b"", {"Content_Length": str(2**40)}),
        (packed, {"Content_Encoding": "gzip"}),
    ]:
        sites.serve(PAPER, body, **headers)
        with pytest.raises(Failed, match="limit of 50 MB"):
            await get(PAPER)
