"""A person's day at a glance. Today is Tuesday 8 December."""

import pytest
from support.roles import say_marked

from mishu.features.meetings.booking import SearchFailedError


@pytest.mark.parametrize(
    ("turns", "start", "end"),
    [
        ("今天有什麼事", "08T00", "09T00"),
        ("我明天的行程 / 下午呢", "09T12", "09T18"),
        ("今天有啥事 / 那周五呢", "11T00", "12T00"),
        ("這週有哪些安排", "07T00", "14T00"),
        ("不是今天，明天有什麼事", "09T00", "10T00"),
        ("What does my day look like? / and tomorrow?", "09T00", "10T00"),
    ],
)
def test_the_days_that_are_meant(talk, turns, start, end):
    data = talk(turns).data
    assert (data.get("start"), data.get("end")) == (f"2026-12-{start}:00", f"2026-12-{end}:00")


@pytest.mark.parametrize(
    ("text", "skill"), [("明天行程", "meetings"), ("今天有什麼會", "meetings"), ("明天有事要請假", "leave")]
)
def test_near_misses_go_elsewhere(talk, text, skill):
    assert talk(text).skill == skill


def test_each_person_sees_only_their_own(company, say, tmp_path):
    (transcript := tmp_path / "週會.txt").write_text(
        "周三豐：思妤，測試報告請你12月16日前交。\n何思妤：好，我12月16日前交測試報告。\n", "utf-8"
    )
    say("摘要和待辦", attachments=[transcript])
    say("12/16下午請事假，搬家", "好", "12/16九點提醒我帶鑰匙")

    def day(user, text="12/16有什麼事"):
        reply = company.chat(user, group=True)(text)
        assert reply.private and not any(word in reply.text for word in ("事假", "搬家"))
        return [each["kind"] for each in reply.data["agenda"]]

    assert day("A1") == ["own_leave", "meeting", "action", "reminder"]
    assert day("A2") == ["meeting", "away"]
    assert day("A3") == ["approval", "away"]
    assert day("A5") == []
    assert [day(user, "12/2有什麼事") for user in ("A1", "A3")] == [[], ["meeting"]]


def test_a_booking_system_that_is_down_is_not_taken_for_a_free_day(say, monkeypatch):
    def fail(*_):
        raise SearchFailedError

    monkeypatch.setattr("mishu.features.meetings.scheduling.schedule.MeetingSchedule.meetings_of", fail)
    assert "會議系統沒有回應" in say("今天有什麼事").text


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("我主管明天的行程", "周三豐"),
        ("建宏今天有什麼事", "羅建宏"),
        ("what is my manager's schedule tomorrow", "周三豐"),
    ],
)
def test_a_colleagues_day_is_a_search_of_their_meetings(say, text, name):
    reply = say_marked(say, text, "agenda")
    assert (reply.data["query"]["attendeeUserName"], reply.data["unused"]) == (name, [])
    assert len(reply.card.filters) == 2, "only the time and the attendee, and not the asker's own meetings"


@pytest.mark.parametrize(
    ("text", "unused", "is_shown"),
    [
        ("他明天的行程", ["他"], False),
        ("研發部明天有什麼事", ["研發部"], False),
        ("幫建宏開啟早安摘要", ["幫建宏"], False),
        ("阿嬤明天的行程", ["阿嬤"], True),
        ("主管在問，我明天有什麼事", None, True),
    ],
)
def test_nobody_elses_day_passes_for_ones_own(say, text, unused, is_shown):
    data = say_marked(say, text, "agenda").data
    assert (data.get("unused"), "agenda" in data) == (unused, is_shown)


@pytest.mark.parametrize("text", ["不要關掉早安摘要", "如果關掉早安摘要會怎樣", "早安摘要週五不要傳"])
def test_only_a_wish_to_stop_it_stops_the_morning_message(say, text):
    assert say("開啟早安摘要", text).data["morning_message"]["on"]
    assert not say("不要再傳早安摘要了").data["morning_message"]["on"]


def test_cancelling_after_the_day_asks_what_unless_a_draft_is_open(say):
    assert say("12/16有什麼事", "取消它").data == {"missing": ["entry"]}
    assert say("明天請特休", "12/16有什麼事", "取消").kind == "cancelled"
