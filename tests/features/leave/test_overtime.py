"""Overtime by chat. Today is Tuesday 8 December."""

import re
from datetime import date

import pytest

from mishu.features.leave.builtin.overtime import paid_overtime


def comp_hours(say):
    return say("補休還剩多少").data["balances"][0]["hours"]


@pytest.mark.parametrize(
    ("texts", "start", "hours", "paid_as"),
    [
        (["昨天加班七點到十點，換補休"], "12-07T19:00", 3, "time_off"),
        (["昨晚加班到九點半 要加班費"], "12-07T17:30", 4, "pay"),
        (["昨天早上七點到八點加班，領加班費"], "12-07T07:00", 1, "pay"),
        (["上週六九點到六點加班，中間休息一小時，換補休"], "12-05T09:00", 8, "time_off"),
        (["上周五晚上10点加班到凌晨1点，算调休"], "12-04T22:00", 3, "time_off"),
        (["昨天加班八點到十二點，不要補休，要加班費"], "12-07T20:00", 4, "pay"),
        (["昨天加班三小時", "六點開始", "1"], "12-07T18:00", 3, "time_off"),
        (["我要報加班", "昨天18:00-20:00", "2"], "12-07T18:00", 2, "pay"),
        (["昨天加班六點到九點換補休", "改到十點"], "12-07T18:00", 4, "time_off"),
        (["昨天加班六點到九點換補休", "不對，是上週五"], "12-04T18:00", 3, "time_off"),
        (["昨天加班六點到九點換補休", "我六點先去吃飯了，七點才開始做"], "12-07T19:00", 2, "time_off"),
        (["log overtime last Saturday 9am to 1pm, paid please"], "12-05T09:00", 4, "pay"),
        (["I did OT last night from 7 to 9, comp time"], "12-07T19:00", 2, "time_off"),
    ],
)
def test_overtime_is_read(say, texts, start, hours, paid_as):
    preview = say(*texts)
    assert preview.kind == "preview", preview.text
    assert [preview.data.get(key) for key in ("start", "hours", "paid_as", "reason")] == [
        f"2026-{start}",
        hours,
        paid_as,
        None,
    ]


@pytest.mark.parametrize(
    "text", ["昨天加班太晚，今天下午請補休", "加班費怎麼算", "最近一直加班好累", "明天請加班補休", "加班可以換補休嗎"]
)
def test_other_talk_of_overtime_files_none(say, text):
    assert say(text).data.get("action") != "overtime"


@pytest.mark.parametrize("text", ["昨天下午兩點到四點加班換補休", "上週四和上週五加班六點到八點換補休"])
def test_working_hours_or_several_days_are_asked_about(say, text):
    assert say(text).data["missing"] == ["period"]


@pytest.mark.parametrize(
    "texts", [["昨天加班六點到九點，換錢還是換假我再想想"], ["昨天加班六點到九點換補休", "補休存太多了，這次發加班費"]]
)
def test_pay_that_is_left_open_is_asked_about(say, texts):
    assert say(*texts).data["missing"] == ["paid_as"]


def test_time_off_counts_only_while_it_is_approved(company, say):
    manager = company.chat("A3")
    say("昨天加班六點到九點，換補休", "好")
    assert comp_hours(say) == 16
    assert manager("昨天誰請假").data["away"] == []
    manager("核准何思妤的加班", "確認")
    assert comp_hours(say) == 19
    assert say("昨天加班七點到八點，換補休", "好").data["error"] == "overlap"
    say("取消", "撤回昨天的加班", "好")
    assert comp_hours(say) == 19
    manager("全部核准", "確認")
    assert comp_hours(say) == 16


def test_overtime_for_pay_reaches_payroll_once_approved(company, say):
    def listed():
        with company.assistant.database.read() as connection:
            return [
                each.application.minutes for each in paid_overtime(connection, date(2026, 12, 1), date(2026, 12, 31))
            ]

    say("昨天加班六點到九點，領加班費", "好")
    assert listed() == []
    company.chat("A3")("全部核准", "確認")
    assert (listed(), comp_hours(say)) == ([180], 16)


@pytest.mark.parametrize(
    ("turns", "name", "hours"),
    [
        (["昨天加班六點到九點，換補休", "確認", "有哪些要簽核", "全部核准", "撤回昨天的加班"], "加班單", "3 小時"),
        (
            ["昨天加班六点到九点，换调休", "确认", "有哪些要审批", "全部批准", "请帮我撤回昨天这张加班单"],
            "加班单",
            "3 小时",
        ),
        (
            [
                "I worked overtime yesterday from 6pm to 9pm, as time off",
                "confirm",
                "What's waiting for my approval?",
                "approve all",
                "withdraw my last overtime",
            ],
            "overtime request",
            "3 hours",
        ),
    ],
)
def test_overtime_is_worded_as_overtime_and_in_hours(company, say, turns, name, hours):
    manager, (file, yes, look, approve, withdraw) = company.chat("A3"), turns
    replies = [say(file), say(yes), manager(look), manager(approve), manager(yes)]
    assert name in replies[2].card.title
    assert name in replies[3].card.title
    replies += [say(withdraw), say(yes), manager(approve), manager(yes)]
    for reply in replies:
        assert hours in reply.text
        assert not re.search("假|天）|leave|days?\\)", reply.text), reply.text


@pytest.mark.parametrize(
    ("edit", "end", "hours"),
    [
        ("忙到將近十點", "22:00", 4),
        ("結束時間填十點半", "22:30", 4.5),
        ("我十點才下班", "22:00", 4),
        ("I left work at 10pm", "22:00", 4),
        ("再加一小時", "22:00", 4),
        ("少半小時", "20:30", 2.5),
        ("要扣晚餐一小時", "21:00", 2),
    ],
)
def test_an_edit_of_the_end_keeps_the_start(say, edit, end, hours):
    data = say("昨天加班六點到九點換補休", edit).data
    assert (data["start"], data["end"], data["hours"]) == ("2026-12-07T18:00", f"2026-12-07T{end}", hours)
