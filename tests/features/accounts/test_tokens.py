import pytest
from typer.testing import CliRunner

from mishu.cli.commands import app
from mishu.errors import MishuError


def mishu(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout


def test_a_token_from_the_command_line_speaks_as_its_owner_until_revoked(site):
    (token,) = mishu("token", "create", "王小明", "--label", "intranet").splitlines()
    client, headers = site.stranger(), {"authorization": f"Bearer {token}"}
    message = {"text": "明天請特休", "user": "A101", "at": "2030-01-01T09:00"}
    assert client.post("/api/v1/messages", json=message).status_code == 401
    reply = client.post("/api/v1/messages", json=message, headers=headers).json()
    assert (reply["to"], reply["kind"], reply["data"]["start"]) == ("A103", "preview", "2026-12-22T08:30")
    assert client.post("/api/v1/messages", json={"attachments": [__file__]}, headers=headers).status_code == 422

    number, owner, created, used, expires, label, scope = mishu("token", "list").rstrip("\n").split("\t")
    assert (owner, used, expires, label, scope) == ("A103", created, "-", "intranet", "api")
    mishu("token", "revoke", number)
    assert client.post("/api/v1/messages", json=message, headers=headers).status_code == 401
    assert site.logged("token") == [("", "token.create", f"A103 {number}"), ("", "token.revoke", f"A103 {number}")]


def test_an_agents_token_opens_nothing_but_mcp(site):
    agent, owner = site.stranger(), site.with_password("A103")
    (token,) = mishu("token", "create", "A103", "--agent").splitlines()
    agent.headers.update({"authorization": f"Bearer {token}", "accept": "application/json, text/event-stream"})
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call"}
    call["params"] = {"name": "message", "arguments": {"text": "明天請特休"}}
    assert agent.post("/mcp", json=call).json()["result"]["structuredContent"]["kind"] == "preview"
    for path, body in ("messages", {"text": "/review"}), ("tokens", {}), ("calendar-link", {}):
        refused = agent.post(f"/api/v1/{path}", json=body)
        assert (refused.status_code, "only /mcp" in refused.text) == (401, True)
    assert [each["for_agent"] for each in owner.get("/api/v1/tokens").json()] == [True]
    assert mishu("token", "list").endswith("\tagent\n")
    mishu("token", "revoke", mishu("token", "list").split()[0])
    assert agent.post("/mcp", json=call).status_code == 401


def test_a_new_password_ends_an_agents_token(site):
    mishu("token", "create", "A103", "--agent")
    site.with_password("A103")
    assert mishu("token", "list") == ""


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["create", "nobody"], "Unknown user 'nobody'"),
        (["create", "冠宇"], "A107, A108"),
        (["create", "A103", "--days", "0"], "--days"),
        (["revoke", "7"], "no such token"),
    ],
)
def test_a_bad_command_names_its_cause(site, arguments, cause):
    with pytest.raises(MishuError, match=cause):
        mishu("token", *arguments)


def test_only_its_owner_and_an_administrator_see_or_revoke_a_token(site, admin):
    owner, hr = site.with_token("A103"), site.with_token("A110")
    (token,) = owner.get("/api/v1/tokens").json()
    assert hr.get("/api/v1/tokens?person=A103").status_code == 403
    assert hr.delete(f"/api/v1/tokens/{token['id']}").status_code == 404
    assert admin.get("/api/v1/tokens?person=A103").json() == [token]
    assert admin.delete(f"/api/v1/tokens/{token['id']}").status_code == 204
    assert owner.person is None


def test_the_command_line_can_let_a_locked_out_administrator_in(site):
    assert "Hello, 許雅雯" in site.stranger().get(mishu("invite", "A101").strip()).text
