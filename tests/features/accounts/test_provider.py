import base64
import json
import subprocess
import sys
from pathlib import Path

import httpx2
import pytest
from typer.testing import CliRunner

from mishu.cli.commands import app
from mishu.doctor.check import Installation
from mishu.errors import MishuError
from mishu.features.accounts.bindings import ProviderAccount
from mishu.features.accounts.doctor import sign_in


@pytest.fixture(scope="module")
def provider():
    command = [sys.executable, Path(__file__).with_name("identity_provider.py"), "http://localhost/sign-in/callback"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f"http://127.0.0.1:{int(server.stdout.readline())}"
        finally:
            server.terminate()


@pytest.fixture
def open_with_provider(open_site, provider):
    def open_(**oidc):
        return open_site(
            oidc={"issuer": f"{provider}/o", "client_id": "mishu", "client_secret": "shared secret"} | oidc
        )

    return open_


@pytest.fixture
def visit(provider):
    """Goes to the provider and logs in there. Gives the address that it sends the browser back to."""

    def visit_(client, name):
        leaving = client.get("/sign-in/provider?next=/account", follow_redirects=False)
        with httpx2.Client(trust_env=False) as there:
            there.post(f"{provider}/login", data={"name": name}).raise_for_status()
            return there.get(leaving.headers["location"]).headers["location"]

    return visit_


@pytest.mark.parametrize("claim", ["email", "employee_id"])
def test_the_provider_signs_in_someone_from_the_directory(open_with_provider, visit, claim):
    site = open_with_provider(claim=claim, name="Acme")
    client = site.stranger()
    assert "Sign in with Acme" in client.get("/").text
    assert client.get(visit(client, "ming")).url.path == "/account"
    assert client.person == "A103"
    assert site.logged("session") == [("A103", "session.provider", "A103")]


@pytest.mark.parametrize(
    ("name", "oidc", "cause"),
    [
        ("outsider", {}, "outsider@example.com is not the account"),
        ("unverified", {}, "has not been verified"),
        ("unmarked", {}, "has not been verified"),
        ("unmarked", {"claim": "preferred_username"}, "has not been verified"),
        ("guest", {}, "has not been verified"),
        ("guest", {"trust_claim": True}, "has not been verified"),
        ("posing", {"claim": "upn"}, "has not been verified"),
        ("ming", {"client_secret": "wrong"}, "did not succeed"),
        ("ming", {"claim": "absent"}, "did not succeed"),
        ("ming", {"scope": "openid unknown"}, "did not succeed"),
    ],
)
def test_a_refusal_says_why(open_with_provider, visit, name, oidc, cause):
    client = open_with_provider(**oidc).stranger()
    assert cause in client.get(visit(client, name)).text
    assert client.person is None


def signed_in(site, visit, name):
    client = site.stranger()
    client.get(visit(client, name))
    return client


@pytest.mark.parametrize(
    ("name", "oidc"), [("member", {}), ("member", {"claim": "upn"}), ("unmarked", {"trust_claim": True})]
)
def test_other_ways_to_vouch_for_an_address(open_with_provider, visit, name, oidc):
    assert signed_in(open_with_provider(**oidc), visit, name).person == "A103"


def test_a_bound_account_stays_its_owners_when_the_address_moves(open_with_provider, visit):
    site = open_with_provider()
    admin = site.with_token("A101")
    signed_in(site, visit, "ming")
    admin.patch("/api/v1/people/A103", json={"email": "new@example.com"}).raise_for_status()
    admin.patch("/api/v1/people/A104", json={"email": "ming@example.com"}).raise_for_status()
    assert signed_in(site, visit, "ming").person == "A103"


def test_another_account_with_the_address_waits_for_an_unbinding(open_with_provider, visit):
    site = open_with_provider()
    first, token, second = signed_in(site, visit, "ming"), site.with_token("A103"), site.stranger()
    admin = site.with_token("A101")
    assert "bound to another company account" in second.get(visit(second, "member")).text
    assert "Unbind" in admin.get("/admin/people/A103").text
    assert site.with_token("A110").delete("/api/v1/people/A103/binding").status_code == 403
    assert [admin.delete("/api/v1/people/A103/binding").status_code for _ in range(2)] == [204, 404]
    assert (first.person, token.person, signed_in(site, visit, "member").person) == (None, None, "A103")
    assert "Unbound A103" in CliRunner().invoke(app, ["unbind", "A103"]).output
    assert [action for _, action, _ in site.logged("people")] == ["people.bind", "people.unbind"] * 2


def test_a_new_provider_binds_afresh(site):
    sessions, old, new = site.services.sessions, ProviderAccount("old", "1"), ProviderAccount("new", "1")
    sessions.bind_and_sign_in(old, "A103")
    assert sessions.sign_in_bound(new) is None
    assert sessions.holder(sessions.bind_and_sign_in(new, "A103")) == "A103"
    assert sessions.sign_in_bound(old) is None


@pytest.mark.parametrize("is_bound", [False, True])
def test_someone_deactivated_stays_out(open_with_provider, visit, is_bound):
    site = open_with_provider()
    if is_bound:
        signed_in(site, visit, "ming")
    site.with_token("A101").put("/api/v1/people/A103/active", json={"active": False})
    client = site.stranger()
    assert client.get(visit(client, "ming")).status_code == 403


def test_an_answer_counts_only_in_the_browser_that_asked(open_with_provider, visit):
    site = open_with_provider()
    asker, fresh, busy = site.stranger(), site.stranger(), site.stranger()
    answer = visit(asker, "ming")
    visit(busy, "outsider")
    assert [client.get(answer).status_code for client in (fresh, busy, asker, asker)] == [403, 403, 200, 403]


def test_an_id_token_for_another_request_is_refused(open_with_provider, visit):
    client = open_with_provider().stranger()
    answer = visit(client, "ming")
    flow = json.loads(base64.urlsafe_b64decode(client.cookies["mishu_sign_in"].strip('"'))) | {"nonce": "another"}
    client.cookies.clear()
    client.cookies.set("mishu_sign_in", base64.urlsafe_b64encode(json.dumps(flow).encode()).decode())
    assert "did not succeed" in client.get(answer).text


@pytest.mark.parametrize(("path", "verdict", "status"), [("o", "ok", 303), ("wrong", "failed", 403)])
def test_the_checks_and_the_button_notice_a_wrong_issuer(open_with_provider, provider, path, verdict, status):
    site = open_with_provider(issuer=f"{provider}/{path}")
    checks = site.with_token("A101").get("/api/v1/status/checks").json()
    assert [check["verdict"] for check in checks if check["subject"] == "sign-in"] == [verdict]
    assert site.stranger().get("/sign-in/provider", follow_redirects=False).status_code == status


def test_an_issuer_that_the_provider_does_not_call_itself_is_named(open_site, fake, caplog):
    fake.answers["/.well-known/openid-configuration"] = {"issuer": f"{fake.url}/staff"}
    site = open_site(company=False, oidc={"issuer": fake.url, "client_id": "mishu"})
    with pytest.raises(MishuError, match=f"calls itself {fake.url}/staff: set oidc.issuer"):
        list(sign_in(Installation(None, lambda: site.assistant.settings)))
    assert site.stranger().get("/sign-in/provider", follow_redirects=False).status_code == 403
    assert f"{fake.url}/staff" in caplog.text
