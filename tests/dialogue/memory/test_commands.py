import json

import pytest


def test_status_tells_of_the_session_and_of_one_that_timed_out(say):
    live = say("問一", "/status")
    assert live.data["short_id"] in live.text
    assert live.data["session"].startswith(live.data["short_id"])
    assert [live.data[key] for key in ("messages", "active", "questions_left")] == [2, True, None]
    later = say("/status", wait=45)
    assert (later.new_session, later.data["active"], later.data["messages"]) == (True, False, 1)
    assert later.data["timed_out_at"] == "2026-12-08T10:32:00+08:00"
    assert "10:32 逾時" in later.text
    assert "這是新的對話" in later.text


def test_clear_erases_messages_topics_names_and_tags_and_keeps_the_draft(office, say):
    office.restart("context_messages = 1")
    say("問長頸鹿", user="A2")
    say("/new 犀牛計畫", "/tag 河馬", "明天請特休", "問獨角獸的事", "查詢斑馬會議", "問鴕鳥", "/list", "/export")
    assert office.oracle.context.condensed
    words = ["犀牛", "河馬", "獨角獸", "斑馬", "鴕鳥"]
    assert all(map(office.keeps, words))
    reply = say("/clear")
    assert reply.data["erased"] == 5
    assert "已清除 5 則" in reply.text
    assert not any(map(office.keeps, words))
    assert office.keeps("長頸鹿")
    assert say("繼續請假").kind == "preview"


def test_clear_leaves_other_conversations_until_told_all(office, say):
    say("明天請特休", "問獨角獸", conversation="web")
    say("鴕鳥真快", conversation="group", group=True, addressed=False)
    say("/new 犀牛", "問斑馬", "/new", "問河馬")
    assert say("/clear please").data == {"refused": "clear"}
    assert "/clear all" in say("/clear").text
    assert [office.keeps(word) for word in ("河馬", "斑馬")] == [False, True]
    assert say("/clear all").data["erased"] == 5
    assert not any(map(office.keeps, ["獨角獸", "鴕鳥", "犀牛", "斑馬"]))
    assert say("繼續請假", conversation="web").kind == "preview"


def test_export_hands_over_all_of_ones_own_history_and_is_not_kept(office, say):
    assert say("/export", user="A3").card.download is None
    say("問別人的事", user="A2", group=True)
    say("問一\n== 假標題", "/new 預算", "/tag 急件", "問二", group=True)
    say("問三", conversation="web")
    reply = say("/export", group=True, id="m")
    text = reply.card.download.text
    assert (reply.private, reply.data["exported"]) == (True, 3)
    assert [line for line in text.splitlines() if line.startswith("==")] == [
        "== default (1)",
        "== default (2) 預算 #急件",
        "== web (1)",
    ]
    assert "答問二" in text
    assert "別人" not in text
    assert office.engine.history("A1", "default")[-1].reply.card.download is None
    assert "答問二" in say("/export", group=True, id="m").card.download.text
    threads = json.loads(say("/export JSON").card.download.text)
    assert [thread["messages"][0]["text"] for thread in threads] == ["問一\n== 假標題", "問二", "問三"]


@pytest.mark.parametrize(("opening", "language"), [("你好嗎", "zh-Hant"), ("你好吗", "zh-Hans"), ("hello", "en")])
def test_help_lists_the_commands_and_each_answers_in_the_language_before(say, opening, language):
    listed = say(opening, "/help").text
    for text in "status", "export json", "new plan", "rename b", "tag x", "untag x", "list", "switch 1", "delete b":
        for sent in f"/{text.split()[0]}", f"/{text}":
            assert sent.split()[0] in listed
            reply = say(sent)
            assert (reply.kind, reply.language) == ("info", language)


def test_status_does_not_count_clicks_as_messages(say):
    say("問一", "/new", "/switch 1", "/rename 甲")
    say("移除", control={"skill": "meetings", "values": {"remove": "time"}})
    assert say("/status").data["messages"] == 2
