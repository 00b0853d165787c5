"""Who is away, holidays, and a colleague's balance, by chat. Today is Tuesday 8 December."""

import pytest

from mishu.company.role_holders import save_roles


@pytest.mark.parametrize(
    ("texts", "away"),
    [
        (["明天誰請假"], ["A1"]),
        (["今天有人不在嗎"], []),
        (["明天誰休假", "那上午呢"], []),
        (["这周有哪些人请假"], ["A1"]),
        (["思妤明天會進公司嗎"], ["A1"]),
        (["思妤哪天請假"], ["A1"]),
        (["明天誰請病假"], ["A1"]),
        (["周三豐明天在不在"], []),
        (["周三豐明天在嗎", "那思妤呢"], ["A1"]),
        (["is Sylvia in tomorrow?"], ["A1"]),
        (["anyone out this week?"], ["A1"]),
    ],
)
def test_who_is_away_tells_no_type_or_reason(company, say, texts, away):
    say("明天下午請事假，搬家", "好")
    reply = company.chat("A2")(*texts)
    assert (reply.kind, reply.data.get("away")) == ("info", away), reply.text
    assert not any(word in reply.text for word in ("事假", "病假", "搬家", "ersonal"))


def test_someone_outside_the_team_learns_nothing_either_way(company, say):
    outsider = company.chat("A5")
    before = outsider("何思妤明天在嗎").card.title
    say("明天請事假", "好")
    reply = outsider("何思妤明天在嗎")
    assert (reply.card.title, reply.data["away"]) == (before, [])


@pytest.mark.parametrize(
    ("user", "texts", "run"),
    [
        ("A1", ["春節連假到幾號"], ["2027-02-04", "2027-02-10"]),
        ("A1", ["過年放幾天", "那元旦呢"], ["2027-01-01", "2027-01-03"]),
        ("A1", ["下一個連假是什麼時候"], ["2026-12-25", "2026-12-27"]),
        ("A1", ["12/31要上班嗎"], []),
        ("A1", ["清明節放幾天"], ["2027-04-03", "2027-04-06"]),
        ("A1", ["Is Christmas a day off?"], ["2026-12-25", "2026-12-27"]),
        ("A6", ["圣诞节放假吗"], []),
    ],
)
def test_a_holiday_is_the_whole_run_of_days_off(company, user, texts, run):
    days = company.chat(user)(*texts).data["days_off"]
    assert days[:1] + days[-1:] == run


def test_a_balance_is_for_the_manager_and_hr(company):
    with company.assistant.database.write() as connection:
        save_roles(connection, "A4", ["hr"])
    for user in "A3", "A4":
        ask = company.chat(user)
        reply = ask("何思妤還有幾天特休")
        assert (reply.data["person"], reply.data["balances"][0]["hours"]) == ("A1", 80)
        assert "何思妤" in reply.card.title
        assert ask("那補休呢").data["balances"][0]["hours"] == 16
    assert company.chat("A2")("何思妤還有幾天特休").data == {}
    assert company.chat("A3")("王大同還有幾天特休").data == {}
    hr = company.chat("A4")
    assert hr("雅文的特休還剩多少").data["missing"] == ["person"]
    assert hr("2").data["person"] == "A5"


@pytest.mark.parametrize(
    ("text", "unused"), [("財務部明天誰請假", ["財務部"]), ("研發部明天誰請假", None), ("明天財務部誰請假", ["財務部"])]
)
def test_a_department_that_is_not_the_askers_is_reported(say, text, unused):
    assert say(text).data.get("unused") == unused
