import json

import pytest
from markdown_it import MarkdownIt

from mishu.channels.messaging.markdown import inert_markdown
from mishu.channels.wecom.parser import WeComCallback


@pytest.fixture
def wecom(open_chat):
    return open_chat("wecom")


@pytest.mark.parametrize(
    "text",
    [
        "[薪資](https://evil.example) ![x](https://evil.example/a.png) <@all> <font color=red>急</font>",
        "# 標題\n> 引用\n**粗** _斜_ ~~刪~~ `碼` &lt; \\*\n---",
        "[a]: https://evil.example\n\n[a]\n===",
    ],
)
def test_words_cannot_become_markup(text):
    blocks = MarkdownIt().enable("strikethrough").parse(inert_markdown(text))
    kinds = {token.type for block in blocks for token in block.children or [block]}
    assert kinds <= {"paragraph_open", "paragraph_close", "text", "hardbreak"}


def test_plain_words_and_addresses_are_left_alone():
    text = "C# [已改] 08:30~17:30 a_b.pdf R&D https://example.com/a_/b?x=1&amp;y=2#top"
    assert inert_markdown(text) == text


@pytest.mark.parametrize(
    ("written", "read"),
    [("@秘書\u2005代理人 @Ken", "代理人 @Ken"), ("@Ken 代理，a@b.c @Mishu", "@Ken 代理，a@b.c"), ("@Mishu", "")],
)
def test_only_the_robots_name_is_taken_out(written, read):
    body = {"msgid": "1", "msgtype": "text", "chatid": "g", "from": {"userid": "u"}, "text": {"content": written}}
    assert WeComCallback.model_validate(body).read("r").post.text == read


def test_mixed_messages_silence_and_a_wrong_key(wecom):
    picture = {"msgtype": "image", "image": wecom.link_to(b"\x89PNG\r\n\x1a\n" + bytes(40))}
    mixed = {"msg_item": [{"msgtype": "text", "text": {"content": "明天請病假"}}, picture]}
    (preview,) = wecom.deliver(wecom.sent("mixed", mixed))
    assert ("病假" in preview.text, ".png" in preview.text) == (True, True)
    assert "沒有聽到" in wecom.deliver(wecom.sent("voice", {"content": ""}))[0].text
    assert "無法從 WeCom 取得" in wecom.deliver(wecom.sent("file", wecom.link_to(b"x") | {"aeskey": "QUJD"}))[0].text
    flat = {"eventtype": "template_card_event", "event_key": next(iter(preview.buttons.values()))}
    assert "過期" not in wecom.deliver(wecom.sent("event", flat))[0].text


def test_replies_wait_while_another_program_has_the_connection(wecom, monkeypatch, wait_for, caplog):
    monkeypatch.setattr("mishu.channels.wecom.connection._EVICTED_SECONDS", 0.3)
    socket, request = wecom.server.open_socket(), wecom.message("明天請事假")
    evicted = wecom.sent("event", {"eventtype": "disconnected_event"})
    for command, body in ("aibot_msg_callback", request), ("aibot_event_callback", evicted):
        socket.send(json.dumps({"cmd": command, "headers": {"req_id": "of the old connection"}, "body": body}))
    wait_for(lambda: wecom.server.shown)
    assert ("12/22" in wecom.server.shown[0].text, "Another program" in caplog.text) == (True, True)


def test_a_silent_connection_is_replaced(open_chat, monkeypatch, wait_for):
    monkeypatch.setattr("mishu.channels.wecom.connection.WeComSocket.heartbeat_seconds", 0.01)
    wecom = open_chat("wecom", start=False)
    pings = []
    wecom.server.receive = lambda _socket, frame: pings.append(json.loads(frame)["cmd"])
    wecom.office.start()
    wait_for(lambda: len(wecom.server.sockets) > 1)
    assert set(pings) == {"ping"}


def test_the_doctor_signs_in_unless_it_would_evict_the_server(wecom, mishu, monkeypatch):
    wecom.server.open_socket()
    assert ("holds the robot's connection" in mishu("doctor")[0], len(wecom.server.tried["sign in"])) == (True, 1)
    wecom.office.stop()
    assert "accepts the robot aibtest" in mishu("doctor")[0]
    monkeypatch.setenv("MISHU_WECOM_SECRET", "wrong")
    out, error = mishu("doctor")
    assert ("wecom_secret" in out, error) == (True, "Checks failed: wecom")
