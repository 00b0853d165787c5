import json

import pytest

from mishu.channels.feishu.doctor import SCOPES
from mishu.channels.feishu.parser import event_in


@pytest.fixture
def feishu(open_chat):
    return open_chat("feishu")


def test_a_lost_connection_a_stale_token_and_a_bad_frame_are_borne_with(feishu, wait_for):
    request = feishu.message("明天請事假")
    feishu.deliver(request)
    feishu.server.token = "t-2"
    feishu.server.open_socket().close()
    for junk in b"\xff\xff", "text":
        feishu.server.open_socket().send(junk)
    under_a_new_id = request | {"header": request["header"] | {"event_id": "another"}}
    assert len(feishu.deliver(under_a_new_id, feishu.event("im.chat.updated_v1"), feishu.message("確認"))) == 1
    assert len(feishu.office.requests()) == 1
    wait_for(lambda: len(feishu.server.calls["ping"]) == 2)


def test_an_answer_stays_in_its_thread_and_a_forwarded_card_answers_nowhere_else(feishu):
    question = feishu.message("你好", group=True, thread_id="omt_1")
    feishu.deliver(question)
    text, card = feishu.server.calls[f"reply:{question['event']['message']['message_id']}"]
    assert json.loads(text["content"])["zh_cn"]["content"][0][0] == {"tag": "at", "user_id": "ou_1"}
    assert text["uuid"] != card["uuid"]

    (preview,) = feishu.say("明天請事假")
    (submitted,) = feishu.deliver(feishu.pressing(next(iter(preview.buttons.values())), 1, group=True))
    assert (submitted.to, len(feishu.office.requests())) == (1, 1)


def test_progress_is_shown_in_the_message_that_announced_it(feishu, ears, wait_for):
    ears.let_go.clear()
    feishu.deliver(feishu.sent("audio", {"file_key": feishu.keep(b"OggS"), "duration": 300_000}))
    feishu.push(feishu.message("1"))
    edited, _ = wait_for(lambda: feishu.server.calls["edit"])[0]
    ears.let_go.set()
    feishu.office.settle()
    assert edited.startswith("om_post")


def test_rich_text_keeps_its_words_pictures_and_other_mentions(open_chat):
    feishu = open_chat("feishu", start=False)
    mentions = [
        {"key": "@_user_1", "id": {"open_id": "ou_bot"}, "name": "Mishu"},
        {"key": "@_user_10", "id": {"open_id": "ou_2"}, "name": "羅建宏"},
    ]
    line = [
        {"tag": "at", "user_id": "@_user_1"},
        {"tag": "text", "text": " 代理人 "},
        {"tag": "at", "user_id": "@_user_10"},
    ]
    content = {"title": "明天請病假", "content": [line, [{"tag": "img", "image_key": "img_1"}]]}
    event = feishu.sent("post", content, group=True, mentions=mentions)
    incoming = event_in(event).read(lambda: "ou_bot", str)
    assert (incoming.post.text, incoming.addressed, len(incoming.files)) == ("明天請病假\n代理人 @羅建宏", True, 1)
    event["event"]["sender"]["sender_type"] = "app"
    assert not event_in(event).read(lambda: "ou_bot", str).addressed
    recall = feishu.event("im.message.recalled_v1", message_id="om_1", chat_id="oc_group", recall_time="1797816600000")
    assert event_in(recall).read(str, str).kind == "deleted"


def test_the_doctor_checks_the_app_and_its_permissions(open_chat, mishu, monkeypatch):
    server = open_chat("feishu", start=False).server
    server.scopes = SCOPES[:-1]
    out, error = mishu("doctor")
    assert ("The bot is Mishu" in out, "It lacks im:resource:" in out, error, server.sockets) == (True, True, "", [])
    monkeypatch.setenv("MISHU_FEISHU_APP_SECRET", "wrong")
    out, error = mishu("doctor")
    assert ("feishu_app_secret" in out, error) == (True, "Checks failed: feishu")
