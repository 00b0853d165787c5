"""What is said on Tuesday 2026-12-08, marked as a role reader would read it, and the draft that it makes."""

from datetime import datetime

import pytest
from support.roles import say_marked


def periods(reply):
    assert reply.kind == "preview", reply.text
    return " + ".join(
        f"{each['start'][5:].removesuffix('T08:30')} {each['end'][5:].removesuffix('T17:30')}"
        for each in reply.data.get("requests") or [reply.data]
    )


@pytest.mark.parametrize(
    ("before", "marked", "intent", "expected"),
    [
        ([], "[明天上午|want]請[事假|want]，[下午兩點|back]現身", "leave", "12-09 12-09T14:00"),
        ([], "[明天|want][四點|leave_at]先溜，扣[補休|want]", "leave", "12-09T16:00 12-09"),
        ([], "[14號|want]開始休[特休|want]，[18號|back]銷假", "leave", "12-14 12-17"),
        ([], "[明天|want]請[兩小時|want]事假，[四點|back]現身", "leave", "12-09T14:00 12-09T16:00"),
        ([], "PTO [tomorrow|want], at my desk by [11|back]", "leave", "12-09 12-09T11:00"),
        ([], "[下週|want]請特休，[週三|drop]得露個臉", "leave", "12-14 12-15 + 12-17 12-18"),
        ([], "[週五八點|story]的飛機，[週四|want]特休", "leave", "12-10 12-10"),
        ([], "[明天下午|want]事假那邊得跑一趟", "leave", "12-09T13:30 12-09"),
        (["12/14到12/16特休"], "[禮拜一|drop]我得進來開會", "edit", "12-15 12-16"),
        (["12/14到12/18特休"], "[17號|back]就會現身", "edit", "12-14 12-16"),
        (["明天上午補休，下午事假"], "[上午|want]的保留，[下午|drop]的不要了", "edit", "12-09 12-09T12:30"),
        (["12/28特休", "改成2月30日"], "算了，日期不改", "keep", "12-28 12-28"),
        (["12/28特休", "改成12/29"], "不了不了，照舊", "keep", "12-28 12-28"),
        (["12/28特休", "改成12/29"], "這樣就不必再動", "keep", "12-29 12-29"),
        (["12/28特休", "改成12/29"], "算了，假別不改", "keep", "12-29 12-29"),
        (["12/14到12/15特休", "確認"], "[下週一二|story]的假，[週二|drop]取消", "leave", "12-14 12-14"),
        (["12/14到12/16特休", "確認"], "事情辦完了，我[16號|back]就現身", "change", "12-14 12-15"),
    ],
)
def test_the_period_follows_the_roles(say, before, marked, intent, expected):
    for text in before:
        say(text)
    reply = say_marked(say, marked, intent)
    assert (periods(reply), reply.data.get("unused")) == (expected, None)


@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        ("每週三週四上午請事假 / 到12/16", "12-09 12-09T12:30 + 12-10 12-10T12:30 + 12-16 12-16T12:30"),
        ("12/14到1/8每週五請特休", "12-18 12-18 + 01-08 01-08"),
        ("PTO every Monday and Friday from Dec 14 to Dec 21", "12-14 12-14 + 12-18 12-18 + 12-21 12-21"),
        ("每天都好累，週五請特休", "12-11 12-11"),
        ("十三個工作天後請特休", "12-28 12-28"),
        ("下週請特休，不含週三下午", "12-14 12-16T12:30 + 12-17 12-18"),
        ("週五三點以後補休 / 再早半小時", "12-11T14:30 12-11"),
        ("事假 1.14下午-1.15上午", "01-14T13:30 01-15T12:30"),
    ],
)
def test_the_rules_alone_read_repeats_and_counts(talk, turns, expected):
    assert periods(talk(turns)) == expected


def test_a_handover_names_the_deputy_and_is_no_reason(say):
    reply = say_marked(say, "週五特休，手上的事丟給[Ava|deputy]", "leave")
    assert (reply.data["deputy"], reply.data["reason"]) == ("A4", None)


@pytest.mark.parametrize(
    ("marked", "unused"),
    [
        ("週五特休，麻煩副本給[Ava|other]", "Ava"),
        ("明天請[一天|want]特休，[下週一|back]現身", "下週一"),
        ("下週一到下週五除了開會都請特休", "除了"),
    ],
)
def test_what_cannot_be_applied_is_listed_and_is_no_reason(say, marked, unused):
    reply = say_marked(say, marked, "leave")
    assert unused in "".join(reply.data["unused"])
    assert (reply.data["deputy"], reply.data["reason"]) == ("A2", None)


@pytest.mark.parametrize(
    ("marked", "missing"),
    [
        ("[週四|either]還是[週五|either]請特休都可以", "period"),
        ("明天請假，[特休|either]或[補休|either]都可以", "type"),
    ],
)
def test_alternatives_are_asked_about(say, marked, missing):
    reply = say_marked(say, marked, "leave")
    assert (reply.kind, reply.data["missing"], reply.data.get("unused")) == ("ask", [missing], None)


@pytest.mark.parametrize(
    ("marked", "intent", "key"),
    [
        ("我的假還夠揮霍嗎", "balance", "balances"),
        ("我丟的單有下文嗎", "records", "requests"),
        ("[明天|want]組裡缺誰", "away", "away"),
        ("[元旦|want]可以連著歇幾天", "holiday", "days_off"),
    ],
)
def test_an_enquiry_is_taken_by_its_intent(say, marked, intent, key):
    assert key in say_marked(say, marked, intent).data


def test_a_reason_keeps_its_first_word(talk):
    assert talk("那個來很不舒服 今天請生理假").data["reason"] == "那個來很不舒服"


def test_tomorrow_is_asked_about_just_after_midnight(company, say):
    company.now = datetime.combine(company.now.date(), company.now.timetz().replace(hour=1))
    assert say("明天早上請病假").data["missing"] == ["period"]
    assert periods(say("今天")) == "12-08 12-08T12:30"


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        (
            "這週跟下週的週三、週五下午請特休",
            "12-09T13:30 12-09 + 12-11T13:30 12-11 + 12-16T13:30 12-16 + 12-18T13:30 12-18",
        ),
        ("下週、下下週週二請特休", "12-15 12-15 + 12-22 12-22"),
        ("下週跟下下週的週一到週二請特休", "12-14 12-15 + 12-21 12-22"),
        ("PTO Wednesday and Friday this week and next week", "12-09 12-09 + 12-11 12-11 + 12-16 12-16 + 12-18 12-18"),
        ("下週跟下下週一請特休", "12-14 12-21"),
        ("這週五跟下週請特休", "12-11 12-18"),
    ],
)
def test_weekdays_are_taken_in_each_listed_week(talk, said, expected):
    assert periods(talk(said)) == expected


@pytest.mark.parametrize("marked", ["週五特休，急事請洽Fio[na|deputy?]", "PTO on Friday, handing my work to Fiona"])
def test_an_english_name_that_is_handed_the_work_needs_no_question(say, marked):
    reply = say_marked(say, marked, "leave")
    assert (reply.kind, reply.data["deputy"], reply.data["reason"]) == ("preview", "A5", None)


def test_handing_a_thing_to_an_outsider_names_no_deputy(talk):
    assert talk("PTO Friday, I have to hand my keys to the landlord").data["deputy"] == "A2"


@pytest.mark.parametrize(
    ("text", "is_a_balance"), [("我還夠扣嗎", True), ("社區的公共基金還剩多少", False), ("我們線材還有多少", False)]
)
def test_what_is_left_is_a_balance_only_if_it_may_be_of_leave(say, text, is_a_balance):
    assert (say_marked(say, text, "balance").skill == "leave") == is_a_balance
