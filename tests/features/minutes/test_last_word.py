"""What was decided last, or corrected since, answers both in a meeting and in the main chat."""

import pytest

TALK = """江雅文：舞台搭建費問到了嗎？
羅建宏：問到了，舞台搭建費是三萬元。
江雅文：海報誰來做？
何思妤：海報我來做，週五前給。
江雅文：便當訂幾個？
方雅文：便當訂四十個。
江雅文：還有別的事嗎？
羅建宏：我剛剛看錯了，舞台搭建費是五萬元才對。
"""


@pytest.fixture(params=["off", pytest.param("hub", marks=pytest.mark.encoder)])
def say(request, monkeypatch, tmp_path):
    monkeypatch.setenv("MISHU_ENCODERS", request.param)
    (path := tmp_path / "event.txt").write_text(TALK, "utf-8")
    say = request.getfixturevalue("company").chat("A1")
    assert say("摘要", attachments=[path]).kind == "minutes"
    return say


def in_both_places(say, question):
    replies = [say(question), say("離開這場會議", question)]
    assert [(reply.skill, reply.kind) for reply in replies] == [("minutes", "answer"), ("knowledge", "answer")]
    return [reply.card.body for reply in replies]


def test_a_later_figure_outranks_an_earlier_one(say):
    assert all("五萬" in body and "三萬" not in body for body in in_both_places(say, "舞台搭建費是多少錢"))


def test_a_correction_outranks_the_talk(say):
    assert say("任務1改給方雅文").kind == "info"
    for body in in_both_places(say, "海報誰負責"):
        assert ("方雅文" in body, "何思妤" in body) == (True, False), body


def test_a_quoted_deadline_is_given_as_a_date(say):
    assert all("2026/12/11" in body for body in in_both_places(say, "海報什麼時候給"))
