"""Limits, paging, errors and caching."""

import time

import pytest

from multilo_ls.library.lookup.work import Work, merged
from multilo_ls.scholar.record import Ids
from multilo_ls.scholar.scholar import Inquiry
from tests.scholar.services import Paper

DEPTH = Paper("Depth and summer drying of ponds", "10.5555/depth")
IDS = Ids(DEPTH.doi, "2101.00001")


def look_up(scholar, ids=IDS):
    return scholar.look_up(scholar.services, ids, Inquiry())


def feed(*comments):
    entry = "<entry><id>http://arxiv.org/abs/2101.0000{}v2</id><title>Ponds</title><a:comment>{}</a:comment></entry>"
    entries = "".join(entry.format(*numbered) for numbered in enumerate(comments))
    return f'<feed xmlns="http://www.w3.org/2005/Atom" xmlns:a="http://arxiv.org/schemas/atom">{entries}</feed>'


async def test_a_reply_and_an_absence_are_asked_for_once(services, visit):
    services.answer("/crossref/", body={"message": DEPTH.crossref})
    for _ in range(2):
        async with visit("crossref", "openalex") as scholar:
            assert len(await look_up(scholar)) == 1
    assert len(services.requests) == 2


async def test_a_rate_limit_is_waited_out(services, visit):
    services.answer("/crossref/", status=429, headers={"Retry-After": 1}, times=1)
    services.know(DEPTH)
    async with visit("crossref") as scholar:
        started = time.monotonic()
        assert len(await look_up(scholar)) == 1
    assert time.monotonic() - started >= 0.99


async def test_a_service_that_asks_for_hours_is_left_alone_and_the_others_carry_on(services, visit):
    services.answer("/openalex/", status=429, headers={"Retry-After": 54000})
    services.know(DEPTH)
    async with visit("crossref", "openalex") as scholar:
        assert [record.service for record in await look_up(scholar)] == ["Crossref"]
        await look_up(scholar, Ids("10.5555/other"))
    assert sum("/openalex/" in request for request in services.requests) == 1
    assert scholar.troubles == {"OpenAlex": "OpenAlex has reached its limit (set OPENALEX_API_KEY)."}


@pytest.mark.parametrize("body", ["<html>Maintenance</html>", "", "[1]", '{"message": 1, "resultList": 2}', "null"])
async def test_a_strange_reply_is_a_failure_and_is_not_kept(body, services, visit):
    services.answer("/", body=body, times=6)
    async with visit() as scholar:
        assert await look_up(scholar) == []
    assert len(scholar.troubles) == 6
    services.know(DEPTH)
    async with visit("crossref") as scholar:
        assert len(await look_up(scholar)) == 1


async def test_the_pace_that_crossref_states_is_kept(services, visit):
    services.answer("/crossref/", status=404, headers={"x-rate-limit-limit": 2, "x-rate-limit-interval": "1s"})
    async with visit("crossref") as scholar:
        started = time.monotonic()
        for number in range(3):
            await look_up(scholar, Ids(f"10.5555/{number}"))
    assert time.monotonic() - started >= 0.99


@pytest.mark.parametrize(
    ("name", "page", "second"),
    [
        ("crossref", {"message": {"items": [DEPTH.crossref] * 100}}, "offset=100"),
        ("openalex", {"results": [DEPTH.openalex] * 100}, "&page=2"),
        ("semantic_scholar", {"next": 100, "data": [{"title": "Ponds"}] * 100}, "offset=100"),
        ("europe_pmc", {"nextCursorMark": "A=", "resultList": {"result": [DEPTH.europe_pmc] * 100}}, "cursorMark=A="),
        ("arxiv", feed(*[""] * 100), "start=100"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
async def test_a_long_search_turns_the_page(name, page, second, services, visit):
    services.answer("/", body=page)
    async with visit(name) as scholar:
        assert len(await scholar.search(["ponds"], 150)) == 150
    assert [second in request for request in services.requests] == [False, True]


async def test_a_cursor_that_is_echoed_ends_the_search(services, visit):
    services.answer("cursorMark=*", body={"nextCursorMark": "A", "resultList": {"result": [DEPTH.europe_pmc]}})
    services.answer("cursorMark=A", body={"nextCursorMark": "A", "resultList": {"result": [DEPTH.europe_pmc]}})
    async with visit("europe_pmc") as scholar:
        assert len(await scholar.search(["ponds"], 50)) == 2


async def test_nothing_in_a_query_is_an_operator(services, visit):
    async with visit() as scholar:
        await scholar.search(['"ponds" NOT au:lee)', "&rows=9"], 5)
    async with visit() as scholar:
        await scholar.ask(scholar.services, lambda one: one.titled('Ponds", is_oa:true|x', ""), Inquiry())
    assert len(services.requests) >= 11
    for request in services.requests:
        assert not any(sign in request for sign in ("NOT", "au:", ")", "rows=9", "is_oa:", "|", '",'))


async def test_a_doi_can_not_leave_its_path(services, visit):
    async with visit("crossref") as scholar:
        await look_up(scholar, Ids("10.5555/../../members?rows=1#x"))
    assert services.requests == ["/crossref/works/10.5555/../../members?rows=1#x?mailto=ada@example.org"]


async def test_each_service_gets_only_its_own_key_and_no_key_is_shown(services, visit):
    services.answer("/openalex/", status=401, headers={"Retry-After": 0})
    async with visit(keys={"OPENALEX_API_KEY": "secret-a", "SEMANTIC_SCHOLAR_API_KEY": "secret-b"}) as scholar:
        await look_up(scholar)
    assert {request.split("/")[1] for request in services.requests if "secret-a" in request} == {"openalex"}
    assert {request.split("/")[1] for request in services.requests if "ada@" in request} == {"crossref", "unpaywall"}
    assert [sent["x-api-key"] for sent in services.headers if "x-api-key" in sent] == ["secret-b"]
    assert scholar.troubles == {"OpenAlex": "OpenAlex refused the key in OPENALEX_API_KEY."}


async def test_unpaywall_is_not_asked_without_an_address(services, visit):
    async with visit("unpaywall", email=None) as scholar:
        await look_up(scholar)
    assert services.requests == []


async def test_a_service_can_redirect_only_to_itself(services, visit):
    elsewhere = services.addresses("openalex")["openalex"].replace("127.0.0.1", "localhost")
    services.answer("/crossref/works/10.5555/old", status=301, headers={"Location": f"/crossref/works/{DEPTH.doi}"})
    services.answer("/openalex/", status=302, headers={"Location": f"{elsewhere}/moved"})
    services.know(DEPTH)
    async with visit("crossref", "openalex") as scholar:
        assert [record.service for record in await look_up(scholar, Ids("10.5555/old"))] == ["Crossref"]
    assert not any("moved" in request for request in services.requests)


async def test_retractions_are_read_from_each_service_that_has_them(services, visit):
    marked = DEPTH.europe_pmc | {"commentCorrectionList": {"commentCorrection": [{"type": "Retraction in"}]}}
    services.answer("/europe_pmc/", body={"resultList": {"result": [marked]}})
    services.answer("/openalex/", body=DEPTH.openalex | {"is_retracted": True})
    services.answer("/arxiv/", body=feed("This paper has been withdrawn by the author", "Replaces a withdrawn one"))
    async with visit("openalex", "europe_pmc", "arxiv") as scholar:
        assert [str(Work((record,)).retraction) for record in await look_up(scholar)] == [
            "has been retracted, according to Europe PMC",
            "has been retracted, according to OpenAlex",
            "has been withdrawn, according to arXiv",
            "None",
        ]


async def test_duplicates_are_merged(services, visit):
    services.find(DEPTH, Paper("Depth and summer drying of lakes", "10.5555/lakes"))
    async with visit("crossref", "openalex") as scholar:
        works = merged(await scholar.search(["drying"], 10))
    assert [(work.ids.doi, work.services) for work in works] == [
        (DEPTH.doi, "Crossref, OpenAlex"),
        ("10.5555/lakes", "Crossref, OpenAlex"),
    ]
