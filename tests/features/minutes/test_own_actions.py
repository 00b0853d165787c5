"""A person's own actions: asking what is due, notices and reminders."""

from datetime import datetime

import pytest
import sqlalchemy as sa

from mishu.features.minutes.components import remind_of_actions
from mishu.features.minutes.tools import ActionQuery, actions
from mishu.notices.queue import load_notice
from mishu.notices.tables import notices
from mishu.notices.wording import render_notice


@pytest.fixture
def told(company):
    """Takes the notices that have been posted since it was last called."""

    def take():
        with company.assistant.database.write() as connection:
            rows = connection.execute(sa.select(notices).order_by(notices.c.person_id, notices.c.id)).all()
            connection.execute(notices.delete())
        worded = [(row.person_id, render_notice(load_notice(row.content), "zh-Hant")) for row in rows]
        return [" ".join([person_id, each.title, *each.lines]) for person_id, each in worded]

    return take


def test_the_period_of_a_question_is_applied(company, trip):
    company.chat("A4")("任務2改給羅建宏", "新增待辦：訂便當，羅建宏負責", "分享給羅建宏")
    say = company.chat("A2")
    for question, tasks in {
        "這週有什麼要交的？": ["訂車票"],
        "下周有哪些东西要交": ["給行程表"],
        "本週有哪些截止日": ["訂車票"],
        "我下週的待辦": ["給行程表"],
        "下週三前有什麼到期？": ["訂車票", "給行程表"],
        "這禮拜我要交什麼": ["訂車票"],
        "明天有東西要交嗎": [],
        "What's due this week?": ["訂車票"],
        "Do I have anything due by Friday?": ["訂車票"],
        "週六以後有什麼要交？": ["給行程表"],
        "What is due by next Wednesday?": ["訂車票", "給行程表"],
        "我有哪些待辦": ["訂車票", "給行程表", "訂便當"],
    }.items():
        reply = say(question)
        assert (reply.skill, [each["task"] for each in reply.data.get("actions", [])]) == ("minutes", tasks), question
    assert "actions" not in say("這週報帳要交什麼單據？").data
    assert say("下週有什麼要交的", "第1項完成了").text.startswith("已標為完成：給行程表")
    assert "另有 1 項已逾期" in say("這週有什麼要交的？", wait=6 * 24 * 60).text
    assert [each["task"] for each in say("我有什麼逾期的").data["actions"]] == ["訂車票"]


def test_only_readers_are_told_and_only_once(company, trip, told):
    say = company.chat("A4")
    assert told() == []
    say(next(choice for choice in trip.choices if choice.startswith("分享給")), "分享給周三豐")
    assert told() == [
        "A1 「員工旅遊」有你負責的待辦 給行程表，期限 2026/12/15（二）",
        "A2 「員工旅遊」有你負責的待辦 訂車票，期限 2026/12/11（五）",
        "A3 江雅文 把「員工旅遊」的會議記錄分享給你",
    ]
    say("分享給周三豐", "任務1完成了", "復原", "重新整理", "任務1改給錢磊")
    assert told() == []
    say("任務2改給周三豐")
    assert told() == ["A3 「員工旅遊」有你負責的待辦 給行程表，期限 2026/12/15（二）"]
    assert say("刪除這份會議記錄", "確認刪除").kind == "submitted"


def test_an_owner_is_reminded_once_on_the_working_day_before(company, trip, told):
    def at(moment):
        remind_of_actions(company.assistant, datetime.fromisoformat(f"2026-12-{moment}+08:00"))
        return told()

    say = company.chat("A4")
    say("分享給羅建宏")
    told()
    assert at("09T10:00") == at("10T08:00") == []
    assert at("10T09:00") == ["A2 你在「員工旅遊」的待辦快到期了 訂車票，期限 2026/12/11（五）"]
    assert at("10T09:10") == at("11T09:00") == []
    say("任務1改到12/14")
    assert len(at("11T09:10")) == 1
    say("任務1改到12/15", "任務1完成了")
    # The other action's owner may not read the minutes.
    assert at("14T09:00") == []


def test_deleting_minutes_deletes_the_notices_that_repeat_them(company, trip, told):
    say = company.chat("A4")
    say("分享給羅建宏", "分享給周三豐")
    with company.assistant.database.read() as connection:
        assert "訂車票" in str(connection.scalars(sa.select(notices.c.content)).all())
    assert say("刪除這份會議記錄", "確認刪除").kind == "submitted"
    assert told() == []


def test_an_agent_gets_no_quote_that_an_edit_has_made_untrue(company, trip):
    company.chat("A4")("任務2改給羅建宏", "分享給羅建宏")
    found = actions(company.assistant, company.assistant.directory.get("A2"), ActionQuery()).actions
    assert {each.task: bool(each.quote) for each in found} == {"訂車票": True, "給行程表": False}
