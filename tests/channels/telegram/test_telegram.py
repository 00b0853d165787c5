import html
import io
import json
import re
import threading

import pytest
from fastapi.testclient import TestClient
from PIL import Image

from mishu.company.roles import SYSTEM
from mishu.features.accounts.tokens import TokenForm
from mishu.identity.events import PERSON_DEACTIVATED
from mishu.web.app import create_app

ASK = "@mishu_bot how does async handle errors?"


def test_a_stranger_is_told_how_to_link_and_nothing_else(telegram):
    replies = [telegram.say(text, user=9) for text in ("/start", "/help", "我還有幾天特休", "/subscribe")]
    (text,) = {sent["text"] for (sent,) in replies}
    assert "綁定碼" in text
    assert "link code" in telegram.say("how does C# async work?", user=9)[0]["text"]


def test_a_code_from_the_command_line_links_once(telegram, mishu):
    code = mishu("link", "何思妤")[0].strip()
    assert "已綁定為何思妤" in telegram.say(f"/start {code}", user=8)[0]["text"]
    assert "已用過" in telegram.say(code, user=9)[0]["text"]
    assert "事假" in telegram.say("明天請事假", user=8)[0]["text"]
    assert "還沒有綁定" in telegram.say("明天請事假", user=1)[0]["text"]
    mishu("unlink", "A1", "telegram")
    assert "還沒有綁定" in telegram.say("確認", user=8)[0]["text"]


def test_the_account_page_links_and_unlinks(telegram):
    office = telegram.office
    token = office.web_services.tokens.create(SYSTEM, "A2", TokenForm()).token
    web = TestClient(create_app(office.backend), headers={"authorization": f"Bearer {token}"})
    telegram.say(web.post("/api/v1/me/link-code").json()["code"], user=5550123)
    assert "5550123" in web.get("/account").text
    assert [web.delete("/api/v1/me/chat-accounts/telegram").status_code for _ in range(2)] == [204, 404]
    assert web.get("/api/v1/me/chat-accounts").json() == []


def test_a_code_that_a_group_saw_and_a_closed_account_stop_working(telegram):
    code = telegram.office.code_for("A2")
    assert telegram.say(code, user=9, group=True) == []
    assert "已用過" in telegram.say(code, user=9)[0]["text"]
    with telegram.office.assistant.database.write() as connection:
        PERSON_DEACTIVATED.call(telegram.office.assistant, connection, "A1")
    assert "還沒有綁定" in telegram.say("/status")[0]["text"]


def test_leave_is_filed_and_approved_by_buttons(telegram):
    (preview,) = telegram.say("明天請事假，因為新家<b>搬家</b>&修水管")
    assert preview["parse_mode"] == "HTML"
    assert "&lt;b&gt;搬家&lt;/b&gt;&amp;修水管" in preview["text"]
    telegram.press(preview, "確認")
    telegram.press(preview, "確認")
    assert len(telegram.office.requests()) == 1

    telegram.office.send_notices()
    telegram.office.settle()
    (notice,) = [sent for sent in telegram.server.sent if sent["chat_id"] == "3"]
    (decision,) = telegram.press(notice, "核准", user=3)
    assert telegram.office.requests()[0].status == "submitted"
    telegram.say("好", user=3)
    assert "何思妤" in decision["text"]
    assert telegram.office.requests()[0].status == "approved"


def test_the_button_of_an_older_preview_submits_nothing(telegram):
    (first,) = telegram.say("明天請事假")
    telegram.say("改成後天")
    (again,) = telegram.press(first, "確認")
    assert "12/23" in again["text"]
    assert not telegram.office.requests()


def test_a_button_works_for_its_owner_alone(telegram):
    (guide,) = telegram.say("@mishu_bot 你好", group=True)
    assert telegram.press(guide, json.loads(guide["reply_markup"])["inline_keyboard"][0][0]["text"], user=2) == []
    (preview,) = telegram.say("明天請事假")
    assert telegram.press(preview, "確認", user=2) == telegram.press(preview, "確認", user=9) == []
    assert [one["text"] for one in telegram.server.calls["answerCallbackQuery"]] == [
        "這個按鈕是給別人的。",
        "這個按鈕是給別人的。",
        "請先私訊我，綁定你的帳號。",
    ]
    assert not telegram.office.requests() + telegram.office.requests("A2")


def test_a_private_reply_leaves_the_group_and_is_carried_on_directly(telegram):
    direct, neutral = telegram.say("@mishu_bot 明天請病假", group=True)
    assert (direct["chat_id"], neutral["chat_id"]) == ("1", str(telegram.group))
    assert "病假" not in neutral["text"]
    assert 'href="tg://user?id=1"' in neutral["text"]
    telegram.say("改成下午，因為要回診")
    telegram.say("確認")
    assert [request.application.minutes for request in telegram.office.requests()] == [240]


def test_a_preview_that_never_arrived_cannot_be_confirmed(telegram):
    telegram.server.blocked.add("1")
    (told,) = telegram.say("@mishu_bot 明天請病假", group=True)
    assert "無法私訊" in told["text"]
    telegram.say("@mishu_bot 確認", group=True)
    assert not telegram.office.requests()


def test_a_topic_gets_its_answer_in_the_askers_own_context(telegram):
    topic = {"group": True, "is_topic_message": True, "message_thread_id": 77}
    opening = {"message_id": 77, "from": {"id": 7000, "is_bot": True}}
    assert telegram.say("I am writing C# async code", reply_to_message=opening, **topic) == []
    assert telegram.say("JavaScript async is nicer", user=2, **topic) == []
    (answer,) = telegram.say(ASK, **topic)
    assert answer["message_thread_id"] == "77"
    assert "Task" in answer["text"]
    assert "Promise" in telegram.say(ASK, user=2, **topic)[0]["text"]


def test_only_a_person_who_calls_the_bot_is_answered(telegram):
    bot = {"id": 55, "is_bot": True, "first_name": "CI"}
    unanswered = [
        telegram.message("/help@other_bot", group=True),
        telegram.message("ask @mishu_bot_two or a@mishu_bot", group=True),
        telegram.message(ASK, group=True, **{"from": bot}),
        telegram.message(ASK, group=True, sender_chat={"id": telegram.group, "type": "supergroup"}),
        telegram.message(ASK, group=True, kind="edited_message"),
        telegram.message(group=True, sticker={"file_id": "S"}),
        {"update_id": next(telegram.numbers), "message": "nonsense"},
    ]
    assert telegram.deliver(*unanswered) == []
    assert "/subscribe" in telegram.say("/help@Mishu_Bot", group=True)[0]["text"]
    assert telegram.say("hello", group=True, reply_to_message={"message_id": 1, "from": bot | {"id": 7000}})


def test_a_long_reply_is_split_and_then_escaped(telegram, monkeypatch):
    text = "".join(f"{number} <😀&> 第{number}句。" for number in range(900))
    engine = telegram.office.assistant.engine
    handle = engine.handle
    monkeypatch.setattr(engine, "handle", lambda message: handle(message).model_copy(update={"text": text}))
    parts = telegram.say("你好")
    assert "".join(html.unescape(part["text"]) for part in parts) == text
    assert not any(re.search(r"[<>]|&(?!lt;|gt;|amp;)", part["text"]) for part in parts)
    assert ["reply_markup" in part for part in parts] == [False] * (len(parts) - 1) + [True]


def test_a_photo_joins_the_draft_and_an_export_comes_as_a_file(telegram):
    picture = io.BytesIO()
    Image.new("RGB", (8, 8)).save(picture, "JPEG")
    telegram.server.files["large"] = picture.getvalue()
    sizes = [{"file_id": "small", "width": 90}, {"file_id": "large", "width": 1280}]
    assert re.search(r"photo-\d+\.jpg", telegram.say(caption="明天請病假", photo=sizes)[0]["text"])
    named = {"file_id": "large", "file_name": "../../證明.jpg"}
    assert "證明.jpg" in telegram.say(document=named)[0]["text"]
    telegram.say("/export")
    assert "明天請病假" in telegram.server.calls["sendDocument"][0]["document"].decode()


def test_a_file_that_is_too_large_is_explained(telegram):
    telegram.server.faults["getFile"].append(telegram.server.error(400, "Bad Request: file is too big"))
    recording = {"file_id": "F", "file_name": "週會.m4a", "file_size": 30 * 2**20}
    assert "20 MB" in telegram.say(audio=recording)[0]["text"]
    assert "10 MB" in telegram.say(document=recording | {"file_name": "scan.pdf"})[0]["text"]
    assert len(telegram.server.tried["getFile"]) == 1


@pytest.mark.parametrize(("words", "expected"), [("明天請事假", "12/22"), ("", "沒有聽到")])
def test_a_short_voice_note_is_a_message(telegram, ears, words, expected):
    telegram.server.files["V"], ears.words = b"OggS", words
    (reply,) = telegram.say(voice={"file_id": "V", "duration": 4})
    assert words in reply["text"]
    assert expected in reply["text"]


def test_a_long_voice_note_is_a_meeting_that_is_followed_to_its_end(telegram, ears, wait_for):
    server, ears.words = telegram.server, "我們決定改用新的供應商。"
    server.files["V"] = b"OggS"
    ears.let_go.clear()
    telegram.say(voice={"file_id": "V", "duration": 300})
    server.updates += [telegram.message("1"), telegram.message("好了嗎")]
    wait_for(lambda: len(server.sent) == 3 and server.calls["editMessageText"])
    telegram.office.stop()
    ears.let_go.set()
    telegram.office.start()
    telegram.office.settle()
    (minutes,) = server.sent[3:]
    assert "新的供應商" in minutes["text"]
    assert telegram.office.send_notices() == 0


def test_stopping_does_not_wait_for_a_long_poll(telegram, wait_for):
    polling, answered = threading.Event(), threading.Event()
    telegram.server.faults["getUpdates"].append(lambda: polling.set() or (answered.wait(90) and None))
    wait_for(polling.is_set)
    telegram.office.stop()
    still_running = [thread.name for thread in threading.enumerate()]
    answered.set()
    assert "Telegram" not in still_running


def test_the_menu_has_the_commands_that_features_add(telegram, wait_for):
    (menu,) = wait_for(lambda: telegram.server.calls["setMyCommands"])
    assert [one["command"] for one in json.loads(menu["commands"])] == ["help", "status", "clear", "subscribe"]
