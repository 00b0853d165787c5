"""The typed tools, the guards in front of them, and the official client against `mishu serve`."""

import asyncio
import subprocess
import sys

import httpx2

from mishu.company.sources import Audience, Document, Section


def test_the_official_client_works_with_several_processes_in_both_revisions(fleet):
    from mcp import Client
    from mcp.client.streamable_http import streamable_http_client

    server = fleet.serve("--workers", "2")
    person, before = fleet.client(server), fleet.requests()

    async def work(mode):
        # Each call takes a new connection, which either process may accept.
        options = {"headers": person.headers, "limits": httpx2.Limits(max_keepalive_connections=0), "timeout": 120}
        async with (
            httpx2.AsyncClient(trust_env=False, **options) as http,
            Client(streamable_http_client(f"{server.url}/mcp", http_client=http), mode=mode) as client,
        ):
            tools = (await client.list_tools()).tools
            read_only = {tool.name for tool in tools if tool.annotations.read_only_hint}
            assert read_only == {tool.name for tool in tools} - {"message"}
            for name in "meetings", "balances", "actions":
                assert (await client.call_tool(name, {})).structured_content[name]
            assert (await client.call_tool("answer", {"question": "國內出差住宿每晚上限多少？"})).structured_content[
                "citations"
            ]
            said = [{"text": text, "conversation": "c1"} for text in ("1/13請特休", "確認送出")]
            assert [(await client.call_tool("message", each)).structured_content["kind"] for each in said] == [
                "preview",
                "info",
            ]

    for mode in "auto", "legacy":
        asyncio.run(work(mode))
    assert fleet.requests() == before
    assert person.say("/review", "確認")["kind"] == "submitted"
    assert fleet.requests() == before + 1


def test_the_library_loads_only_when_it_is_called():
    code = "import sys, mishu.channels.mcp.routes; sys.exit('mcp' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_it_has_the_guards_of_the_api(agent_of):
    agent, other = agent_of("A103", "A104", requests_a_minute=4)
    assert agent.post("tools/list", {}, authorization="Bearer wrong").status_code == 401
    assert agent.post("tools/list", {}, origin="https://other.example").status_code == 403
    assert other.post("tools/list", {"padding": "x" * 2**21}).status_code == 413
    assert other.post("tools/call", {"name": "payroll"}).json()["error"]["code"] == -32602
    assert [agent.post("tools/list", {}).status_code for _ in range(5)] == [200] * 4 + [429]


def test_a_browser_session_is_not_a_token(site):
    assert site.with_password("A103").post("/mcp", json={}).status_code == 401


def test_each_tool_shows_only_what_the_owner_may_see(agent_of):
    own, other = agent_of("A103", "A110")
    assert [each.call("meetings", title="一对一")["total"] for each in (own, other)] == [1, 0]
    assert [len(each.call("actions")["actions"]) for each in (own, other)] == [1, 0]
    assert own.call("actions", due_by="2026-01-01") == {"actions": []}
    for each in own, other:
        typed = [{name: row[name] for name in ("type", "hours", "days")} for row in each.call("balances")["balances"]]
        assert typed == each.own("我的假期餘額")["data"]["balances"]

    text, readers = "年終獎金的基數是 2.5 個月。", Audience(people=frozenset({"A110"}))
    own.assistant.library.put([Document("獎金辦法", "獎金辦法", (Section(text),), readers)])
    hidden, cited = (each.call("answer", question="年終獎金的基數是幾個月？") for each in (own, other))
    assert (hidden["kind"], "2.5" in str(hidden)) == ("unknown", False)
    assert cited["citations"] == [{"document": "獎金辦法", "quote": text}]
    assert own.say("我還有幾天特休", user="A110")["to"] == "A103"


def test_meetings_come_in_pages_and_bad_arguments_are_named(agent):
    week = {"first_day": "2026-12-21", "last_day": "2026-12-27"}
    whole = agent.call("meetings", **week)
    in_chat = agent.own("本週有什麼會議")["data"]["meetings"]
    assert whole["meetings"] == [{name: each[name] for name in whole["meetings"][0]} for each in in_chat]
    assert agent.call("meetings", **week, offset=1, limit=1) == whole | {"meetings": whole["meetings"][1:2]}
    assert "first_day" in agent.call("meetings", last_day="2026-12-27")
    assert "person" in agent.call("balances", person="A110")
    assert "conversation" in agent.call("message", text="你好", conversation="x" * 125)


def test_answers_count_against_the_quota(agent_of):
    (agent,) = agent_of("A103", quota={"per_person": 1})
    assert agent.call("answer", question="國內出差住宿每晚上限多少？")["kind"] == "answer"
    assert (
        agent.call("answer", question="國內出差住宿每晚上限多少？") == agent.own("國內出差住宿每晚上限多少？")["text"]
    )
