"""Whole turns with the real encoder."""

import pytest

pytestmark = pytest.mark.encoder


@pytest.fixture
def say(company, monkeypatch):
    monkeypatch.setenv("MISHU_ENCODERS", "hub")
    company.restart()
    return company.chat()


@pytest.mark.parametrize("said", ["幫我訂一個排骨便當", "幫我把這份合約印三份", "Please call a taxi for me"])
def test_it_declines_what_it_cannot_do_and_keeps_the_draft(say, said):
    assert say("明天請特休", said).data == {"unsupported": True}
    assert say("繼續請假").data["start"] == "2026-12-09T08:30"


@pytest.mark.parametrize(
    "said",
    [
        "圖書室有幾個座位？",
        "新辦公室有幾坪啊",
        "今年賞楓團排幾天？",
        "外地来的采茶工住哪儿？",
        "《聯合早報》是哪一年創刊的?",
    ],
)
def test_a_question_of_fact_is_not_taken_for_one_about_rooms_or_days_off(say, said):
    assert say(said).kind == "unknown"


def test_it_finds_a_second_request_with_no_word_to_join_it(say):
    reply = say("明天請特休，幫我查下週的會議")
    assert (reply.kind, reply.data["unused"]) == ("preview", ["幫我查下週的會議"])


def test_it_finds_an_exception_that_no_rule_knows(say):
    reply = say("這個月的會議", "羅建宏在的先跳過")
    assert [meeting["id"] for meeting in reply.data["meetings"]] == ["M4"]


def test_a_range_that_is_given_up_is_not_cut_in_two(say):
    assert say("下週一到週二請事假", "確認", "下週一到週二不請了").data["action"] == "withdraw"


def test_it_tells_an_edit_of_overtime_from_other_talk(say):
    assert say("昨天加班六點到九點換補休", "it was Saturday, I got the day wrong").data["start"] == "2026-12-05T18:00"
    assert say("明天會下雨嗎").data == {"unsupported": True}
