"""Setting, listing, changing and cancelling reminders. It is just after 10:00 on Tuesday 8 December."""

import pytest


@pytest.mark.parametrize(
    ("turns", "at", "text"),
    [
        ("明天九點提醒我交報告", "12-09T09:00", "交報告"),
        ("提醒我明天九点交报告", "12-09T09:00", "交报告"),
        ("明天提醒我九點交報告", "12-09T09:00", "交報告"),
        ("提醒我交報告，明天九點", "12-09T09:00", "交報告"),
        ("九點提醒我打卡", "12-09T09:00", "打卡"),
        ("週二九點提醒我打卡", "12-15T09:00", "打卡"),
        ("半小時後叫我", "12-08T10:31", ""),
        ("兩點提醒我三點開會", "12-08T14:00", "三點開會"),
        ("下週一下午3點提醒我請特休", "12-14T15:00", "請特休"),
        ("明天八點提醒我取消週四的週會", "12-09T08:00", "取消週四的週會"),
        ("三點提醒我取消這個訂單", "12-08T15:00", "取消這個訂單"),
        ("三點提醒我填申請", "12-08T15:00", "填申請"),
        ("明天三點有客戶來，兩點四十提醒我去樓下接", "12-09T14:40", "去樓下接"),
        ("明天要出差，晚上八點提醒我收行李", "12-08T20:00", "收行李"),
        ("週四四點，不對，五點提醒我關機", "12-10T17:00", "關機"),
        ("明天九點提醒我交報告，啊不對，十點", "12-09T10:00", "交報告"),
        ("明天下午三點提醒我打給會計師，不對他三點在開會，四點再提醒", "12-09T16:00", "打給會計師"),
        ("幫我設個提醒，12月18號上午十點，續約網域", "12-18T10:00", "續約網域"),
        ("明天三點面試，提前十分鐘提醒我", "12-09T14:50", "明天三點面試"),
        ("架構評審開始前15分鐘提醒我", "12-16T09:45", "架構評審"),
        ("如果明天下雨，八點提醒我問客戶會不會來", "12-09T08:00", "問客戶會不會來"),
        ("明天九點提醒我不要取消訂單", "12-09T09:00", "不要取消訂單"),
        ("每週五下午四點提醒我填工時", "12-11T16:00", "填工時"),
        ("提醒我交報告 / 明天 / 下午三點", "12-09T15:00", "交報告"),
        ("明天下午提醒我寄樣品 / 1", "12-09T14:00", "寄樣品"),
        ("明天九點提醒我 / 請特休", "12-09T09:00", "請特休"),
        ("晚上八點提醒我吃藥 / 不對，九點", "12-08T21:00", "吃藥"),
        ("明天九點提醒我澆花 / 延後半小時 / 改到後天", "12-10T09:30", "澆花"),
        ("Can you remind me to call Ken tomorrow at 3pm?", "12-09T15:00", "call Ken"),
        ("remind me at 4 to move the Thursday standup", "12-08T16:00", "move the Thursday standup"),
    ],
)
def test_a_reminder_is_set_at_once(talk, turns, at, text):
    reply = talk(turns)
    assert (reply.skill, reply.kind, reply.data.get("unused")) == ("reminders", "info", None), reply.text
    assert (reply.data["reminder"]["at"], reply.data["reminder"]["text"]) == (f"2026-{at}", text)


@pytest.mark.parametrize(
    "text",
    [
        "提醒我交報告",
        "明天提醒我交報告",
        "今天九點提醒我打卡",
        "明天開會前十分鐘提醒我",
        "2月30號九點提醒我繳費",
        "明天三點提醒我回電，不對，他三點要開會到五點",
    ],
)
def test_a_time_that_is_vague_or_past_is_asked_for(talk, text):
    assert talk(text).data == {"missing": ["period"]}


@pytest.mark.parametrize(
    ("text", "skill", "unused"),
    [
        ("三點提醒我打電話，四點提醒我交報告", "reminders", "四點提醒我交報告"),
        ("五點提醒我交接，另外明天請特休", "reminders", "另外明天請特休"),
        ("明天請特休，順便五點提醒我交接", "leave", "順便五點提醒我交接"),
        ("主管提醒我特休快過期，下週一請一天", "leave", None),
        ("remind me what the hotel limit is", "knowledge", None),
    ],
)
def test_what_stands_beside_a_reminder_is_accounted_for(talk, text, skill, unused):
    reply = talk(text)
    assert (reply.skill, reply.data.get("unused")) == (skill, unused and [unused])


def test_nobody_else_can_be_reminded(talk):
    assert talk("提醒建宏明天交報告").data == {"unsupported": True}


@pytest.mark.parametrize(
    ("turns", "left"),
    [
        ("取消", ["打電話給客戶"]),
        ("不用提醒我打電話了", ["交報告"]),
        ("提醒我打電話那條取消", ["交報告"]),
        ("我有哪些提醒 / 算了", ["打電話給客戶", "交報告"]),
        ("我有哪些提醒 / 刪掉 / 1", ["交報告"]),
        ("取消三點的提醒", ["交報告"]),
        ("我有哪些提醒 / 取消第一個", ["交報告"]),
        ("我有哪些提醒 / 取消提醒 / 2", ["打電話給客戶"]),
        ("把提醒全部刪掉", []),
        ("取消打電話給媽媽的提醒", ["打電話給客戶", "交報告"]),
        ("除了交報告，提醒都取消", ["打電話給客戶", "交報告"]),
        ("不要取消提醒", ["打電話給客戶", "交報告"]),
    ],
)
def test_only_the_reminder_that_is_meant_is_cancelled(say, turns, left):
    reply = say("三點提醒我打電話給客戶", "四點提醒我交報告", *turns.split(" / "), "我現在有哪些提醒")
    assert [each["text"] for each in reply.data["reminders"]] == left


def test_reminders_are_private_and_a_repeated_message_sets_one(company, say):
    for _ in range(2):
        assert company.chat(group=True)("一小時後提醒我看醫生", id="once").private
    assert company.chat("A2")("把提醒全部刪掉", "我有哪些提醒").data["reminders"] == []
    assert len(say("我有哪些提醒").data["reminders"]) == 1


TWO = ("三點提醒我打電話", "四點提醒我交報告")


def stored(say):
    return [(each["at"][11:], each["text"]) for each in say("我有哪些提醒").data["reminders"]]


@pytest.mark.parametrize(
    "text",
    [
        "如果明天九點提醒我會怎樣",
        "假如我把提醒全部刪掉會怎樣",
        "你會在明天九點提醒我嗎",
        "交報告的提醒取消了嗎",
        "what if you remind me tomorrow at 9",
        "不要取消提醒",
        "不要改成五點",
        "我沒有要取消交報告的提醒",
        "don't cancel the reminder",
        "幫建宏設個明天九點的提醒",
        "我主管有哪些提醒",
    ],
)
def test_what_is_no_request_of_ones_own_changes_and_asks_nothing(say, text):
    reply = say(*TWO, text)
    assert (reply.skill, reply.kind != "ask") == ("reminders", True)
    assert stored(say) == [("15:00", "打電話"), ("16:00", "交報告")]


@pytest.mark.parametrize(("answer", "left"), [("好", 0), ("1", 0), ("全部取消", 0), ("不要", 2), ("算了", 2)])
def test_a_question_cancels_several_only_after_a_yes(say, answer, left):
    assert say(*TWO, "可以取消全部提醒嗎？").data == {"missing": ["confirmation"]}
    say(answer)
    assert len(stored(say)) == left


@pytest.mark.parametrize("text", ["把提醒全部刪掉", "取消", "改成五點"])
def test_a_change_or_a_cancellation_can_be_undone_once(say, text):
    say(*TWO, text, "復原", "復原")
    assert stored(say) == [("15:00", "打電話"), ("16:00", "交報告")]


def test_an_excepted_day_is_reported_and_is_not_the_first_day(say):
    data = say("除了週五，每天九點提醒我打卡").data
    assert (data["reminder"]["at"], data["unused"]) == ("2026-12-09T09:00", ["除了週五"])
