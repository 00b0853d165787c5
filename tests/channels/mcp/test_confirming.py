"""An agent prepares a request, and only the person confirms it."""

from datetime import timedelta

import pytest
import sqlalchemy as sa
from support.web import NOW

from mishu.db.metadata import metadata
from mishu.dialogue.messages import Message

TALK = {"conversations", "turns", "receipts", "notices", "outbox", "credentials"}
LEAVE = "1/13請特休"
OPEN_MINUTES = "打開新版首頁設計評審的會議紀錄"


def records(agent):
    """Everything that is stored, but the talk itself."""
    with agent.assistant.database.read() as connection:
        tables = [table for table in metadata.tables.values() if table.name not in TALK]
        return {table.name: sorted(map(repr, connection.execute(sa.select(table)))) for table in tables}


@pytest.mark.parametrize(
    ("person", "earlier", "asked"),
    [
        ("A103", [], [LEAVE]),
        ("A103", [], ["1/12早上特休下午事假"]),
        ("A103", [], ["12/18加班晚上六點到九點，換補休"]),
        ("A103", [LEAVE, "確認"], ["撤回1/13的假"]),
        ("A103", [LEAVE, "確認"], ["把1/13的假改到1/14"]),
        ("A102", [LEAVE, "確認"], ["核准王小明1/13的假"]),
        ("A106", [], [OPEN_MINUTES, "刪除這份會議紀錄"]),
        ("A103", [], ["1/13下午兩點訂貓空討論室"]),
        ("A102", [], ["取消週三的一對一面談"]),
    ],
)
def test_no_yes_of_an_agent_submits_and_the_person_confirms_the_same_preview(agent_of, person, earlier, asked):
    agent, applicant = agent_of(person, "A103")
    for text in earlier:
        applicant.own(text)
    before, preview = records(agent), agent.say(*asked)
    assert (preview["kind"], preview["data"].get("awaits_person")) == ("preview", True), preview["text"]
    for yes in preview["choices"][0], "好", "確認", "ok 送", "1", "/review", "查看代擬的申請":
        reply = agent.say(yes)
        assert reply["kind"] != "submitted"
        # A bare number can be an edit, such as the hour of a booking.
        preview = reply if reply["kind"] == "preview" else preview
    assert records(agent) == before
    assert [notice["page"] for notice in agent.notices()] == ["/?review"]

    shown = agent.own("/review")
    assert (shown["kind"], shown["card"]["rows"]) == ("preview", preview["card"]["rows"])
    assert records(agent) == before
    assert agent.own(shown["choices"][0])["kind"] == "submitted"
    assert records(agent) != before
    assert agent.own("/review")["data"] == {"refused": "review"}


@pytest.mark.parametrize("words", ["確認", "繼續請假"])
def test_a_yes_to_an_unseen_request_only_shows_it(agent, words):
    agent.say(LEAVE, "改成下午", "我還有幾天特休", conversation="c1")
    shown = agent.own(words, conversation="c1")
    assert (shown["kind"], shown["data"]["start"], len(agent.notices())) == ("preview", "2027-01-13T13:30", 1)


def test_an_agent_cannot_change_what_the_person_is_looking_at(agent):
    agent.say(LEAVE)
    agent.own("/review", conversation="web")
    for name in "default", "web":
        agent.say("改成1/14", "1/12請事假", conversation=name)
    done = agent.own("確認", conversation="web")
    assert (done["kind"], done["data"]["start"]) == ("submitted", "2027-01-13T08:30")
    assert agent.web.post("/api/v1/messages", json={"text": "好", "conversation": "mcp:web"}).status_code == 422


def test_the_person_keeps_their_own_draft_and_can_edit_each_request_in_turn(agent):
    agent.own("1/11請事假")
    agent.say(LEAVE, conversation="one")
    agent.say("12/18加班晚上六點到九點，換補休", "取消", "1/14請特休", conversation="two")
    first = agent.own("/review")
    assert "/switch 1" in first["text"]
    assert "還有 1 件" in first["text"]
    done = agent.own("改成下午", "確認"), agent.own("/review", "確認")
    assert [(each["kind"], each["data"]["hours"]) for each in done] == [("submitted", 4), ("submitted", 8)]
    assert agent.own("/review")["data"] == {"refused": "review"}
    assert agent.own("/switch 1", "繼續請假")["data"]["type"] == "personal"


def test_a_request_waits_only_for_its_owner_and_for_a_week(agent_of):
    agent, other = agent_of("A103", "A102")
    agent.say(LEAVE)
    assert (other.own("/review")["kind"], other.notices()) == ("info", [])
    late = Message(user="A103", text="/review", at=NOW + timedelta(days=8))
    assert agent.assistant.engine.handle(late).data == {"refused": "review"}


def test_what_has_no_preview_is_left_to_the_person(agent_of):
    (agent,) = agent_of("A106")
    agent.own("你好")
    before = records(agent)
    assert agent.say(OPEN_MINUTES)["kind"] == "minutes"
    for text in "分享給A110", "給客服的改版說明完成了", "/clear all", "/export", "/report":
        assert agent.say(text)["data"] == {"error": "person_only"}, text
    assert records(agent) == before
    assert len(agent.web.get("/api/v1/history").json()) == 1
    assert agent.say("明天九點提醒我交報告", conversation="other")["data"]["reminder"]["text"] == "交報告"
