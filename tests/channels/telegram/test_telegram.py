import json
import threading

from fastapi.testclient import TestClient

from mishu.company.roles import SYSTEM
from mishu.features.accounts.tokens import TokenForm
from mishu.identity.events import PERSON_DEACTIVATED
from mishu.web.app import create_app

ASK = "@mishu_bot how does async handle errors?"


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


def test_a_file_that_is_too_large_is_explained(telegram):
    telegram.server.faults["getFile"].append(telegram.server.error(400, "Bad Request: file is too big"))
    recording = {"file_id": "F", "file_name": "週會.m4a", "file_size": 30 * 2**20}
    assert "20 MB" in telegram.say(audio=recording)[0]["text"]
    assert "10 MB" in telegram.say(document=recording | {"file_name": "scan.pdf"})[0]["text"]
    assert len(telegram.server.tried["getFile"]) == 1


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


def test_a_stranger_is_answered_in_their_language_and_a_group_reply_tags_its_asker(telegram, ears):
    assert "link code" in telegram.say("how does C# async work?", user=9)[0]["text"]
    telegram.server.blocked.add("1")
    (told,) = telegram.say("@mishu_bot 明天請病假", group=True)
    assert ("無法私訊" in told["text"], 'href="tg://user?id=1"' in told["text"]) == (True, True)
    telegram.server.files["V"], ears.words = b"OggS", ""
    assert "沒有聽到" in telegram.say(user=2, voice={"file_id": "V", "duration": 4})[0]["text"]
