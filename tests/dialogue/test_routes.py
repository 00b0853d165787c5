"""The skill in focus keeps its own follow-ups, and no message that is for another skill."""

import pytest

pytestmark = pytest.mark.wording

LIST = "本週有什麼會議"
ASKING = "我想請假"


@pytest.mark.parametrize(
    ("turns", "skill", "kind"),
    [
        (f"{ASKING} / 明天的會", "meetings", "results"),
        (f"{ASKING} / 那個週五好了 / 那天有什麼會", "meetings", "results"),
        (f"{ASKING} / 我主管是誰", "people", "info"),
        (f"{LIST} / 禮拜四請特休", "leave", "preview"),
        (f"{LIST} / 二十分鐘後叫我去拿包裹", "reminders", "info"),
        (f"{LIST} / 明天上午十点有空闲会议室吗", "meetings", "info"),
        (f"{LIST} / 後天下午兩點訂個會議室", "meetings", "preview"),
    ],
)
def test_the_skill_in_focus_does_not_keep_another_skills_request(talk, turns, skill, kind):
    reply = talk(turns)
    assert (reply.skill, reply.kind) == (skill, kind)


OVERTIME = "上週五加班七點到九點，換補休"
BOOKING = "後天下午三點訂501，跟建宏討論改版"
ROOMS = "後天十一點有空的會議室嗎"


@pytest.mark.parametrize("before", [OVERTIME, BOOKING, ROOMS])
@pytest.mark.parametrize(
    ("said", "skill", "kind"),
    [
        ("12/16有會嗎", "meetings", "results"),
        ("下週三的會", "meetings", "results"),
        ("幫我看下週的會議", "meetings", "results"),
        ("my meetings next week", "meetings", "results"),
        ("四十分鐘後叫我", "reminders", "info"),
        ("ping me in 20 minutes", "reminders", "info"),
        ("下午四點記得叫我把架構評審改期", "reminders", "info"),
        ("禮拜五只請到三點", "leave", "ask"),
        ("週四要幹嘛", "reminders", "info"),
    ],
)
def test_a_time_does_not_make_another_request_a_follow_up(talk, before, said, skill, kind):
    reply = talk(f"{before} / {said}")
    assert (reply.skill, reply.kind) == (skill, kind), reply.text
    assert reply.data.get("action") not in ("overtime", "book")


@pytest.mark.parametrize(
    ("said", "action"),
    [
        ("取消下週三的架構評審", "cancel"),
        ("把架構評審刪掉", "cancel"),
        ("架構評審改到下午四點", "move"),
        ("週四 1430-1730 補休", "request"),
    ],
)
def test_overtime_is_left_as_it_was_by_another_request(talk, said, action):
    assert talk(f"{OVERTIME} / {said}").data["action"] == action
    assert talk("繼續加班").data["start"] == "2026-12-04T19:00"


def test_a_remark_with_a_time_does_not_edit_overtime(talk):
    reply = talk(f"{OVERTIME} / 明天尾牙抽獎")
    assert (reply.kind, reply.data["unused"]) == ("info", ["明天尾牙抽獎"])


@pytest.mark.parametrize(
    ("said", "field", "value"),
    [
        ("其實做到十點才走", "end", "2026-12-04T22:00"),
        ("那天系統上線弄到十一點", "end", "2026-12-04T23:00"),
        ("可以改到十點嗎", "end", "2026-12-04T22:00"),
        ("是上週四", "start", "2026-12-03T19:00"),
        ("I'd rather have the money", "paid_as", "pay"),
        ("因為要趕簡報", "reason", "趕簡報"),
    ],
)
def test_an_edit_of_overtime_need_not_name_it(talk, said, field, value):
    assert talk(f"{OVERTIME} / {said}").data[field] == value


@pytest.mark.parametrize("said", ["只看下個月的", "only show next month"])
def test_narrowing_a_list_does_not_edit_leave(talk, said):
    assert talk(f"{LIST} / 週四請特休 / {said}").data["query"]["meetingTimeStart"] == "2027-01-01 00:00:01"


def test_a_request_for_a_room_is_no_question_about_the_listed_meeting(talk):
    assert talk("架構評審是哪天 / 我要預約會議室").data["action"] == "book"


def test_leave_can_be_asked_for_over_the_days_summary(talk):
    assert talk("我週四有什麼安排 / 那就請那天").data["start"] == "2026-12-10T08:30"


def test_a_question_about_leave_does_not_narrow_a_list(talk):
    assert talk(f"{LIST} / was my leave approved?").skill == "leave"


def test_a_day_taken_out_of_a_list_withdraws_no_leave(say):
    assert say("下週三請特休", "確認").kind == "submitted"
    assert say("下週有什麼會議", "下週三的去掉").kind == "results"


def test_a_reason_can_be_left_blank(talk):
    assert talk("週四請特休，事由搬家 / 事由欄位請留白").data["reason"] is None


@pytest.mark.parametrize(
    ("turns", "start"),
    [
        ("後天訂個會議室 / 下午三點開會", "2026-12-10T15:00"),
        (f"{BOOKING} / 會議時間五點", "2026-12-10T17:00"),
        (f"{ROOMS} / 幫我看週五", "2026-12-11T11:00"),
        ("上週五加班七點到九點 / 我要請補休", "2026-12-04T19:00"),
    ],
)
def test_a_follow_up_may_hold_a_word_of_another_skill(talk, turns, start):
    assert talk(turns).data["start"] == start


def test_whether_the_manager_is_in_is_no_question_for_the_directory(talk):
    assert talk("我老闆週四在嗎").data["away"] == []


@pytest.mark.parametrize("said", ["2", "第二個"])
def test_a_number_picks_from_a_list_that_came_after_a_question(talk, said):
    reply = talk(f"12/16早上十點訂設計中心 / 12/16有什麼會議 / {said}")
    assert [each["id"] for each in reply.data["meetings"]] == ["M4"]
