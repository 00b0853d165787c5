import json

import pytest


@pytest.fixture
def dingtalk(open_chat):
    return open_chat("dingtalk")


def test_a_ping_is_echoed_and_a_disconnect_gets_a_new_ticket(dingtalk, wait_for):
    server = dingtalk.server
    dingtalk.push(("ping", {"opaque": "123"}))
    assert json.loads(server.calls["answer"][0]["data"]) == {"opaque": "123"}
    server.open_socket().send(json.dumps({"type": "SYSTEM", "headers": {"topic": "disconnect"}, "data": "{}"}))
    wait_for(lambda: len(server.sockets) == 2)
    assert "12/22" in dingtalk.say("明天請事假")[0].text


def test_an_expired_session_and_a_refused_card_fall_back(dingtalk):
    server, request = dingtalk.server, dingtalk.message("明天請事假")
    dingtalk.say("你好", group=True)
    assert server.calls["reply"][0]["at"] == {"atUserIds": ["staff1"]}
    server.token = "token-2"
    server.sessions.clear()
    server.faults["card"].append((403, {"code": "Forbidden.AccessDenied.AccessTokenPermissionDenied", "message": "-"}))
    preview, choices = dingtalk.deliver(request)
    assert ("12/22" in preview.text, preview.buttons) == (True, {})
    dingtalk.say(choices.text.splitlines()[0].removeprefix("• "))
    assert len(dingtalk.office.requests()) == 1


def test_an_outsider_with_a_colleagues_staff_id_is_a_stranger(dingtalk):
    (told,) = dingtalk.deliver(dingtalk.message("我還有幾天特休", senderCorpId="another"))
    assert "還沒有綁定" in told.text


def test_rich_text_and_a_voice_note_with_no_transcript_are_read(dingtalk):
    picture = {"type": "picture", "downloadCode": dingtalk.keep(b"\x89PNG\r\n\x1a\n" + bytes(40))}
    (preview,) = dingtalk.deliver(dingtalk.sent("richText", content={"richText": [{"text": "明天請病假"}, picture]}))
    assert ("病假" in preview.text, ".png" in preview.text) == (True, True)
    voice = dingtalk.sent("audio", content={"downloadCode": dingtalk.keep(b"OggS")})
    assert "我聽到：「明天請事假」" in dingtalk.deliver(voice)[0].text


def test_the_doctor_checks_the_app(open_chat, mishu, monkeypatch):
    server = open_chat("dingtalk", start=False).server
    out, error = mishu("doctor")
    assert ("Stream mode" in out, error, server.sockets) == (True, "", [])
    monkeypatch.setenv("MISHU_DINGTALK_CLIENT_SECRET", "wrong")
    out, error = mishu("doctor")
    assert ("dingtalk_client_secret" in out, error) == (True, "Checks failed: dingtalk")
