import socket

import pytest

from mishu.channels.web_chat.routes import section
from mishu.cli.serve import serve
from mishu.errors import MishuError
from mishu.web import server
from mishu.web.identity import DEMO_COOKIE

ROUTES = [*section.api.routes, *section.uploads.routes]
DATA_ROUTES = [(method, route.path.format(file_id="0", work_id="0")) for route in ROUTES for method in route.methods]


@pytest.mark.parametrize(("demo", "cookie"), [(False, "A103"), (True, None), (True, "nobody")])
def test_a_stranger_gets_no_data(open_client, demo, cookie):
    client = open_client(demo)
    if cookie:
        client.cookies.set(DEMO_COOKIE, cookie)
    assert {client.request(method, path).status_code for method, path in DATA_ROUTES} == {401}
    assert client.get("/healthz").status_code == 200


def test_without_the_demo_nobody_can_pick_who_they_are(open_client):
    client = open_client(demo=False)
    assert client.get("/", follow_redirects=False).headers["location"] == "/sign-in?next=%2F"
    assert client.post("/demo/person", data={"person": "A103"}).status_code == 401
    assert not client.cookies


def test_the_demos_page_shows_who_you_are_and_the_date(web):
    assert "王小明，你好" in web.get("/").text
    assert "2026/12/21（一）" in web.get("/").text
    assert "孙浩然，你好" in web.post("/demo/person", data={"person": "S202"}).text
    assert web.post("/demo/person", data={"person": "nobody"}).status_code == 422


def test_a_page_that_shows_someone_else_cannot_speak(web):
    response = web.post("/api/v1/messages", json={"text": "確認"}, headers={"x-mishu-shown-person": "A104"})
    assert response.status_code == 409


@pytest.mark.parametrize(
    ("accepted", "locale"),
    [("zh-CN,zh;q=0.9", "zh-Hans"), ("zh-HK", "zh-Hant"), ("fr, en;q=0.5", "en"), ("fr", "zh-Hant")],
)
def test_the_page_follows_the_browsers_language_until_one_is_picked(web, accepted, locale):
    headers = {"accept-language": accepted}
    assert f'<html lang="{locale}">' in web.get("/", headers=headers).text
    assert '<html lang="en">' in web.post("/language", data={"locale": "en"}, headers=headers).text


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"origin": "http://localhost"}, 200),
        ({"sec-fetch-site": "same-origin"}, 200),
        ({"origin": "https://other.example"}, 403),
        ({"origin": "http://localhost:9"}, 403),
        ({"origin": "null"}, 403),
        ({"origin": "http://["}, 403),
        ({"sec-fetch-site": "same-site"}, 403),
        ({"sec-fetch-site": "cross-site"}, 403),
        ({"host": "other.example"}, 400),
    ],
)
def test_only_our_own_page_may_post(web, headers, status):
    assert web.post("/api/v1/messages", json={"text": "/help"}, headers=headers).status_code == status
    assert web.post("/demo/person", data={"person": "A104"}, headers=headers).status_code == status


def test_every_response_carries_the_policy(web):
    for path in ("/", "/static/js/chat.js", "/api/v1/history", "/missing"):
        headers = web.get(path).headers
        assert headers["content-security-policy"].startswith("default-src 'none'")
        assert "unsafe" not in headers["content-security-policy"]
        assert headers["x-content-type-options"] == "nosniff"


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "192.0.2.1", "office.example", "127.0.0.1.example"])
def test_the_demo_refuses_to_listen_beyond_loopback(monkeypatch, data_folder, host):
    monkeypatch.setattr(server, "listening", lambda *_: pytest.fail("it went on to listen"))
    with pytest.raises(MishuError, match="only on loopback"):
        serve(demo=True, host=host)
    assert not data_folder.exists()


@pytest.mark.parametrize("host", ["127.0.0.1", "::1", "localhost"])
def test_loopback_is_known_by_its_usual_names(host):
    server.require_loopback(host)


def test_a_busy_port_is_a_clear_error(run_mishu):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = run_mishu("serve", "--demo", "--port", str(port))
    assert done.returncode == 1
    assert f"Port {port} is in use" in done.stderr
