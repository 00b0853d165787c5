"""A person's day at a glance. Today is Tuesday 8 December."""

import pytest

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
