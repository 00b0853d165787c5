from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
import sqlalchemy as sa

from mishu.company.roles import SYSTEM
from mishu.company.tables import people
from mishu.features.accounts.sessions import SignInForm
from mishu.features.accounts.tables import passwords
from mishu.identity import tables
from mishu.identity.origin import Origin
from mishu.refusals import NotFoundError


def later(service, **time):
    return replace(service, clock=lambda: datetime.now(UTC) + timedelta(**time))


def test_the_first_start_makes_one_administrator(open_site):
    site = open_site(company=False)
    client, links = site.stranger(), site.services.links
    assert "mishu serve --demo" in client.get("/").text
    first, second = links.setup_secret(), links.setup_secret()
    form = {"secret": first, "id": "E1", "name": "林怡君", "password": site.password}
    assert client.get(f"/setup/{first}").status_code == 200
    assert client.post("/api/v1/setup", json=form | {"secret": "guess"}).status_code == 404
    assert client.post("/api/v1/setup", json=form | {"password": None}).json()["code"] == "password_needed"
    assert client.post("/api/v1/setup", json=form).status_code == 204
    assert client.get("/api/v1/me").json()["roles"] == ["administrator", "employee"]
    for secret in first, second:
        assert site.stranger().post("/api/v1/setup", json=form | {"secret": secret, "id": "E2"}).status_code == 404
    assert links.setup_secret() is None


def test_an_invitation_works_once_and_replaces_the_one_before(site, admin):
    old, url = (admin.post("/api/v1/people/A103/invitation").json()["url"] for _ in range(2))
    client, form = site.stranger(), {"secret": url.rpartition("/")[2], "password": site.password}
    assert "has been used or has expired" in client.get(old).text
    assert "Hello, 王小明" in client.get(url).text
    assert client.post("/api/v1/invitation", json=form | {"password": "short"}).json()["fields"] == ["password"]
    assert client.post("/api/v1/invitation", json=form).status_code == 204
    assert client.person == "A103"
    assert site.stranger().post("/api/v1/invitation", json=form).status_code == 404


def test_links_sessions_and_tokens_expire(site, admin):
    services = site.services
    invitation = services.links.invite(SYSTEM, "A104").secret
    session = site.with_password("A103").cookies["mishu_session"]
    token = admin.post("/api/v1/tokens", json={"days": 2}).json()["token"]
    assert [later(services.sessions, days=days).holder(session) for days in (13, 15)] == ["A103", None]
    assert [later(services.tokens, days=days).holder("token", token) for days in (1, 3)] == ["A101", None]
    with pytest.raises(NotFoundError):
        later(services.links, days=8).invited(invitation)


def test_one_kind_of_secret_is_not_another(site):
    client = site.stranger()
    secret = site.services.links.invite(SYSTEM, "A103").secret
    client.cookies.set("mishu_session", secret)
    assert client.person is None
    assert client.get("/api/v1/me", headers={"authorization": f"Bearer {secret}"}).status_code == 401


def test_sign_in_takes_an_id_or_an_address_and_tells_nothing_of_who_exists(site):
    site.with_password("A103")
    client = site.stranger()
    refusals = [client.sign_in(account, wrong) for account, wrong in [("A103", "x"), ("A104", ""), ("nobody", "")]]
    assert {(one.status_code, one.json()["code"]) for one in refusals} == {(401, "wrong_password")}
    for account in " a103 ", "ming@EXAMPLE.com":
        assert client.sign_in(account, site.password.replace("correct", "ｃｏｒｒｅｃｔ")).status_code == 204
    # Earlier releases stored shared addresses.
    with site.assistant.database.write() as connection:
        connection.execute(people.update().where(people.c.id == "A104"), {"email": "ming@example.com"})
    assert client.sign_in("ming@example.com", site.password).status_code == 401


def test_no_secret_is_stored(site, admin):
    secrets = [site.password, site.with_password("A103").cookies["mishu_session"], admin.headers["authorization"][7:]]
    with site.assistant.database.read() as connection:
        stored = str([connection.execute(sa.select(one)).all() for one in (passwords, tables.credentials)])
    assert "$argon2id$" in stored
    assert not any(secret in stored for secret in secrets)


def test_guesses_are_limited_across_processes_until_time_passes(open_site):
    site = open_site(sign_in={"attempts": 3})
    site.with_password("A103")
    with ThreadPoolExecutor(6) as pool:
        statuses = list(pool.map(lambda n: site.stranger().sign_in("A103", str(n)).status_code, range(6)))
    assert set(statuses) <= {401, 429}
    assert statuses.count(401) <= 3
    for _ in range(3):
        site.stranger().sign_in("A103", "guess")
    other_process = open_site(company=False, sign_in={"attempts": 3})
    assert other_process.stranger().sign_in("a103", site.password).status_code == 429
    assert other_process.stranger().sign_in("A104", "guess").status_code == 401
    assert later(site.services.sessions, minutes=16).sign_in(
        SignInForm(account="A103", password=site.password), Origin()
    )


def test_one_address_cannot_try_every_account(open_site):
    client = open_site(sign_in={"attempts_from_an_address": 2}).stranger()
    assert [client.sign_in(f"A10{n}", "guess").status_code for n in (1, 2, 3)] == [401, 401, 429]


def test_a_session_writes_only_with_its_own_csrf_token(site):
    client, other = site.with_password("A103"), site.with_password("A104")
    for token, status in ("", 403), (other.headers["x-csrf-token"], 403), (client.headers["x-csrf-token"], 200):
        response = client.post("/api/v1/messages", json={"text": "/help"}, headers={"x-csrf-token": token})
        assert response.status_code == status


def test_signing_out_ends_the_session_on_the_server(site):
    client, copy = site.with_password("A103"), site.stranger()
    copy.cookies.set("mishu_session", client.cookies["mishu_session"])
    assert copy.person == "A103"
    assert client.delete("/api/v1/session").status_code == 204
    assert (client.person, copy.person) == (None, None)
    assert [action for _, action, _ in site.logged("session")] == ["session.invitation", "session.end"]


def test_a_new_password_ends_the_other_sessions(site):
    client, elsewhere = site.with_password("A103"), site.stranger()
    elsewhere.sign_in("A103", site.password)
    change = {"current": site.password, "password": "another long phrase"}
    assert client.put("/api/v1/me/password", json=change | {"current": "wrong"}).status_code == 422
    assert client.put("/api/v1/me/password", json=change).status_code == 204
    assert (client.person, elsewhere.person) == ("A103", None)
    assert [elsewhere.sign_in("A103", password).status_code for password in change.values()] == [401, 204]


def test_deactivating_locks_out_at_once_and_for_good(site, admin):
    session, token = site.with_password("A103"), site.with_token("A103")
    invitation = admin.post("/api/v1/people/A103/invitation").json()["url"]
    for active in False, True:
        assert admin.put("/api/v1/people/A103/active", json={"active": active}).status_code == 200
        assert (session.person, token.person) == (None, None)
        assert site.stranger().sign_in("A103", site.password).status_code == 401
        assert site.stranger().get(invitation).status_code == 404


def test_behind_https_the_cookie_is_secure(open_site):
    site = open_site(public_url="https://localhost")
    site.with_password("A103")
    headers = site.stranger().sign_in("A103", site.password).headers
    assert all(
        part in headers["set-cookie"] for part in ("__Host-mishu_session=", "Secure", "HttpOnly", "SameSite=lax")
    )
    assert "strict-transport-security" in headers


def test_passwords_can_be_turned_off(open_site, site):
    site.with_password("A103")
    strict = open_site(company=False, sign_in={"passwords": False})
    assert strict.stranger().sign_in("A103", site.password).json()["code"] == "no_passwords"
    assert 'type="password"' not in strict.stranger().get("/sign-in").text


def test_sign_in_leads_only_to_a_page_of_ours(site):
    client = site.with_token("A103", follow_redirects=False)
    assert client.get("/sign-in", params={"next": "/account?a=1"}).headers["location"] == "/account?a=1"
    for elsewhere in "//localhost:9", "/\\localhost:9", "http://localhost:9", "/\t/localhost:9", "javascript:1":
        assert client.get("/sign-in", params={"next": elsewhere}).headers["location"] == "/"


def test_a_reset_ends_tokens_and_chat_links(site):
    site.with_password("A103")
    token, colleague, chats = site.with_token("A103"), site.with_token("A104"), site.services.chat_accounts
    assert chats.redeem(chats.create_code(SYSTEM, "A103").code, "telegram", "77")
    assert site.with_password("A103").person == "A103"
    assert (token.person, colleague.person, chats.listed(SYSTEM, "A103")) == (None, "A104", [])


def test_a_change_of_password_ends_tokens(site):
    client, token = site.with_password("A103"), site.with_token("A103")
    assert token.person == "A103"
    client.put("/api/v1/me/password", json={"current": site.password, "password": "another long phrase"})
    assert token.person is None
