"""Paging and OAuth, against fakes of the usual kinds of API."""

from base64 import b64encode
from urllib.parse import parse_qsl, urlsplit

import pytest

from mishu.remote.calls import Caller, Shape
from mishu.remote.client import Client, RemoteError, UnsentError
from mishu.remote.paging import read_list
from mishu.remote.settings import Api, ListOperation


class Row(Shape):
    n: int


@pytest.fixture
def read(fake):
    """Reads seven records, three to a page. `around(end)` gives the fields beside them, and headers in `_`."""

    def read_(around, query="", **operation):
        def answer(received):
            asked = dict(parse_qsl(urlsplit(received.path).query))
            start = int(asked.get("from", 0)) + 3 * (int(asked.get("page", 1)) - 1)
            more = around(start + 3)
            return 200, {"rows": [{"n": n} for n in range(7)][start : start + 3]} | more, more.pop("_", {})

        fake.answers["/list"] = answer
        caller = Caller(
            Api(url=fake.url), {"list": ListOperation(call=f"GET /list{query}", result="rows", **operation)}
        )
        return [row.n for row in read_list(caller, "list", {}, Row)]

    return read_


@pytest.mark.parametrize(
    ("around", "mapping", "calls"),
    [
        (lambda end: {}, {"query": "?page={page}"}, 4),
        (lambda end: {"all": "7"}, {"query": "?from={offset}", "total": "all"}, 3),
        (lambda end: {"more": end < 7}, {"query": "?page={page}", "next": "more"}, 3),
        (lambda end: {"after": end if end < 7 else None}, {"query": "?from={cursor}", "next": "after"}, 3),
        (lambda end: {"after": f"list?from={end}" if end < 7 else ""}, {"next": "after"}, 3),
        (lambda end: {"pages": 3, "_": {"link": f'</list?from={end}>; rel="next"'} if end < 7 else {}}, {}, 3),
    ],
)
def test_a_list_is_read_to_its_end(read, fake, around, mapping, calls):
    assert (read(around, **mapping), len(fake.received)) == (list(range(7)), calls)


@pytest.mark.parametrize(
    ("fields", "mapping", "why"),
    [
        ({"meta": {"TotalCount": 7}}, {}, "has `TotalCount`"),
        ({"has_more": True}, {}, "has `has_more`"),
        ({"@odata.nextLink": "list?from=3"}, {}, "has `@odata.nextLink`"),
        ({"_": {"x-total-count": "7"}}, {}, "gave 3 of 7"),
        ({"all": 9}, {"query": "?page={page}", "total": "all"}, "gave 7 of 9"),
        ({}, {"query": "?ignored={page}"}, "same page twice"),
        ({}, {"query": "?page={page}", "total": "all"}, "has no count"),
    ],
)
def test_a_list_is_never_cut_short_in_silence(read, fields, mapping, why):
    with pytest.raises(RemoteError, match=why):
        read(lambda _: dict(fields), **mapping)


def test_a_whole_list_is_not_taken_for_a_page(read):
    assert read(lambda _: {"total": 3, "pages": 1, "has_more": False, "next": None}) == [0, 1, 2]
    assert read(lambda _: {"total": 24}, unpaged=True) == [0, 1, 2]


def test_the_next_page_is_not_fetched_from_another_server(read, open_fake):
    other = open_fake()
    with pytest.raises(RemoteError, match="not an address on that server"):
        read(lambda _: {"after": f"{other.url}/list"}, next="after")
    assert other.received == []


def test_a_token_is_kept_until_it_expires_or_is_refused(fake):
    oauth = {"token_url": f"{fake.url}/token", "client_id": "app", "client_secret": "a:b", "client_auth": "basic"}
    client, valid = Client(Api(url=fake.url, oauth=oauth)), "t1"
    fake.answers["/token"] = lambda _: {"access_token": valid, "expires_in": "5" if valid == "t2" else 3600}
    fake.answers["/add"] = lambda sent: {} if sent.headers["authorization"] == f"Bearer {valid}" else (401, b"", {})

    def add():
        return client.send("POST", f"{fake.url}/add", json={}).status, len(fake.to("/token"))

    assert [add(), add()] == [(200, 1), (200, 1)]
    assert fake.received[0].headers["authorization"] == f"Basic {b64encode(b'app:a%3Ab').decode()}"
    valid = "t2"
    assert [add(), add()] == [(200, 2), (200, 3)]
    fake.answers["/token"] = b"<html>"
    with pytest.raises(UnsentError, match="gave no token"):
        add()
