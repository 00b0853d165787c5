"""Cue words in another sense or place, said on Tuesday 2026-12-08."""

import pytest
from support.roles import say_marked

pytestmark = pytest.mark.wording

ONE_DAY = "12/16特休"
THREE_DAYS = "12/14-12/16特休"


@pytest.mark.parametrize(
    ("turns", "start", "end"),
    [
        (f"{ONE_DAY} / 上午不用請了", "16T13:30", "16T17:30"),
        (f"{ONE_DAY} / 取消下午", "16T08:30", "16T12:30"),
        (f"{ONE_DAY} / 上午我會來", "16T13:30", "16T17:30"),
        (f"{ONE_DAY} / 下午再進公司", "16T08:30", "16T12:30"),
        (f"{ONE_DAY} / I'll work the morning", "16T13:30", "16T17:30"),
        (f"{ONE_DAY} / cancel the morning, just the afternoon", "16T13:30", "16T17:30"),
        (f"{THREE_DAYS} / 把週三取消", "14T08:30", "15T17:30"),
        (f"{THREE_DAYS} / drop Monday", "15T08:30", "16T17:30"),
        (f"{THREE_DAYS} / Ken is off on Tuesday, use Ava", "14T08:30", "16T17:30"),
        (f"{THREE_DAYS} / 週末也算嗎 / 繼續請假", "14T08:30", "16T17:30"),
        ("明天早上請事假，下午會來", "09T08:30", "09T12:30"),
        ("明天上午請病假 下午再看看", "09T08:30", "09T12:30"),
        ("明天上午请个病假，下午看情况", "09T08:30", "09T12:30"),
        ("明天請病假，後天再說", "09T08:30", "09T17:30"),
        ("sick leave tomorrow morning, not sure about the afternoon", "09T08:30", "09T12:30"),
        ("sick leave tomorrow morning, afternoon TBD", "09T08:30", "09T12:30"),
        ("下周请年假，除了周一其余几天全休", "15T08:30", "18T17:30"),
        ("明天9點到11點請事假 / 下午會進公司", "09T09:00", "09T11:00"),
        ("明天請事假，水電師傅下午會來", "09T08:30", "09T17:30"),
        ("我要請特休 / 明天方便嗎", "09T08:30", "09T17:30"),
        ("我要請特休 / 明天如何", "09T08:30", "09T17:30"),
        ("annual leave / would tomorrow be possible?", "09T08:30", "09T17:30"),
    ],
)
def test_period(talk, turns, start, end):
    reply = talk(turns)
    assert (reply.kind, reply.data["start"][8:], reply.data["end"][8:]) == ("preview", start, end)


@pytest.mark.parametrize(
    ("turns", "field", "expected"),
    [
        ("明天請事假去銀行撤銷信用卡", "type", "personal"),
        ("personal leave tomorrow to cancel my lease", "type", "personal"),
        (f"{ONE_DAY} / not annual, personal", "type", "personal"),
        ("12/16特休 / 不要扣特休，扣補休", "type", "compensatory"),
        ("12/16特休 / switch from PTO to comp time", "type", "compensatory"),
        ("day off tomorrow / I guess personal", "type", "personal"),
        ("明天特休，代理人雅文 / 不是第一個，是第二個", "deputy", "A5"),
        ("明天特休，代理人雅文 / 當然是第二個啊", "deputy", "A5"),
        ("明天特休，代理人雅文 / probably 2", "deputy", "A5"),
        ("拉了一晚肚子，今天請假", "type", "sick"),
        ("明天告個假 / 事假", "type", "personal"),
        ("明天想放一天假 / 特休", "type", "annual"),
        (f"{ONE_DAY} / 取消代理人羅建宏改江雅文", "deputy", "A4"),
        ("PTO tomorrow, Ava's got me covered", "deputy", "A4"),
        ("明天特休，代理人雅文 / 不是財務那個", "deputy", "A4"),
        ("明天特休，代理人雅文 / 不是江雅文", "deputy", "A5"),
    ],
)
def test_field(talk, turns, field, expected):
    reply = talk(turns)
    assert (reply.kind, reply.data[field]) == ("preview", expected)


@pytest.mark.parametrize(
    ("text", "missing"),
    [
        ("明天要請假，用特休還是補休我再想想", "type"),
        ("明天请假，事假或者年假还没想好", "type"),
        ("明天调休半天，上午下午还没定", "period"),
    ],
)
def test_what_is_undecided_is_asked(talk, text, missing):
    reply = talk(text)
    assert (reply.kind, reply.data["missing"][0]) == ("ask", missing)


@pytest.mark.parametrize(
    "text",
    ["12月14号到18号休年假，15号不休，要来开会", "PTO Dec 14 through Dec 18, except the Tuesday, I'm in that day"],
)
def test_a_day_that_is_spared_splits_the_request(talk, text):
    spans = [(each["start"][8:10], each["end"][8:10]) for each in talk(text).data["requests"]]
    assert spans == [("14", "14"), ("16", "18")]


@pytest.mark.parametrize(
    "turns",
    [
        "Is the wifi off today?",
        "please turn the lights off tomorrow",
        "What's the balance on my meal card?",
        "請假要提前幾天",
        "Nice meeting you",
        "今天的會好無聊",
        "我在開會",
        f"{ONE_DAY} / 密碼怎麼改",
        "我要請特休 / 明天會下雨嗎",
        "查本週會議 / 明天會下雨嗎",
        "查本週會議 / 今天好累",
        "查本週會議 / 雪山有多高",
        "查本週會議 / who is Ken",
    ],
)
def test_is_about_something_else(talk, turns):
    assert talk(turns).skill not in ("leave", "meetings")


@pytest.mark.parametrize(
    ("turns", "key", "expected"),
    [
        ("這週有哪些會還沒開", "meetingStatus", "NOT_STARTED"),
        ("查上週的技術評審，喔不是，是下週的", "meetingTitle", "技術評審"),
        ("查上週的技術評審，不對，下週的", "meetingTimeStart", "2026-12-14 00:00:01"),
        ("find meetings about travel policy", "meetingTitle", "travel policy"),
        ("501明天有人訂嗎", "meetingRoomName", "501會議室"),
        ("Is room 501 booked tomorrow?", "meetingRoomName", "501會議室"),
        ("查本週會議 / 可以跳到下週嗎", "meetingTimeStart", "2026-12-14 00:00:01"),
        ("查本週會議 / 羅建宏會去嗎", "attendeeUserName", "羅建宏"),
    ],
)
def test_is_a_search(talk, turns, key, expected):
    assert talk(turns).data["query"][key] == expected


def test_giving_up_a_part_of_a_new_request_cancels_nothing(company):
    reply = say_marked(company.chat(), "[明天早上|want]請[病假|want]，[下午|other]再跟你說，先不用請", "leave")
    assert (reply.kind, reply.data["end"]) == ("preview", "2026-12-09T12:30")


def test_a_change_whose_story_fits_no_request_gets_a_question(company):
    say = company.chat()
    say(ONE_DAY, "確認")
    reply = say_marked(say, "[16號|story]的車票沒搶到，只買到[22號|want]的，特休跟著往後挪[一天|want]", "change")
    assert (reply.kind, reply.data["missing"]) == ("ask", ["request"])


def test_a_topic_that_the_reader_sees_loses_its_particle(company):
    reply = say_marked(company.chat(), "查[上週|drop][的技術評審|want]，喔不是，是[下週|want]的", "search")
    assert reply.data["query"]["meetingTitle"] == "技術評審"


def test_half_a_day_with_no_story_after_it_is_wanted(company):
    reply = say_marked(company.chat(), "I'm beat so [annual leave|want] [tomorrow|want] [afternoon|story] pls", "leave")
    assert reply.data["start"] == "2026-12-09T13:30"


def test_a_return_that_needs_no_more_leave_keeps_the_draft(company):
    say = company.chat()
    say(ONE_DAY)
    assert say_marked(say, "可以，只是我[三點|back]會回來開會，後面不用請", "edit").data["end"] == "2026-12-16T15:00"


def test_the_request_that_is_taken_back_or_spared_is_not_withdrawn(company):
    say = company.chat()
    say(ONE_DAY, "確認", "12/23特休", "確認")
    corrected = say_marked(say, "撤回[16號|drop]那張，看錯了，是[23號|want]那張才對", "withdraw")
    say("算了")
    spared = say_marked(say, "除了[23號|drop]的特休，其他的撤回", "withdraw")
    assert (corrected.data["number"], spared.kind) == ("LV000002", "ask")


def test_a_reminder_is_not_set_for_the_time_of_its_reason(company):
    marked = "[Ken|story] leaves [at 5 today|story] so remind me [at 4:15|want] to get his signature"
    assert say_marked(company.chat(), marked, "remind").data["reminder"]["at"] == "2026-12-08T16:15"
