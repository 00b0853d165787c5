import pytest


@pytest.fixture
def line(open_chat):
    return open_chat("line", public_url="https://mishu.example.com")


def test_a_reply_is_free_until_its_token_expires_and_a_push_is_not_repeated(line):
    line.say("明天請事假")
    (reply,) = line.server.tried["reply"]
    assert ([one["type"] for one in reply["messages"]], line.server.calls["push"]) == (["text", "flex"], [])

    late = line.message("確認")
    line.server.reply_tokens.clear()
    line.server.faults["sent"].append((500, {"message": "An error occurred in the server"}))
    assert len(line.deliver(late)) == len(line.server.calls["push"]) == 1
    assert line.say("/export")[-1].text.endswith("\nhttps://mishu.example.com/")


def test_a_spent_quota_is_said_and_not_retried(line, mishu, caplog):
    line.server.quota = 0
    (told,) = line.say("明天請病假", group=True)
    assert (told.to, "額度已用完" in told.text, "病假" in told.text) == ("group", True, False)
    line.say("確認", group=True)
    assert not line.office.requests()
    line.say("明天請病假")
    line.say("確認")
    assert (len(line.office.requests()), line.notices()) == (1, [])
    assert ["沒能送出" in line.say("/status", user)[0].text for user in (3, 3, 1)] == [True, False, False]
    assert "quota for this month is spent" in caplog.text
    assert "quota for this month is spent" in mishu("doctor")[0]


def test_a_batch_is_taken_in_order_and_what_is_not_for_mishu_is_passed_over(line):
    request, yes = line.message("明天請事假"), line.message("確認")
    others = [
        line.event("message", message={"type": "sticker", "id": "1", "text": "OK"}),
        line.event("join", group=True),
        line.message("/help") | {"mode": "standby"},
        {"type": "message"},
    ]
    line.push()
    line.push(*others, yes, request)
    line.office.settle()
    assert (len(line.server.shown), len(line.office.requests())) == (2, 1)
    assert [line.post(body).status_code for body in ("{broken", "[]", '{"events": [1]}')] == [400] * 3
    assert "綁定碼" in line.deliver(line.event("follow", 9, follow={"isUnblocked": False}))[0].text


def test_a_mention_is_cut_by_utf16_offsets_and_a_recording_is_waited_for(line):
    direct, _ = line.deliver(line.message("明天請事假", group=True, opening="🙏🙏 "))
    assert ("12/22" in direct.text, "Mishu" in direct.text, "@" in direct.text) == (True, False, False)
    assert line.server.calls["reply"][0]["messages"][0]["quoteToken"] == "quote"
    line.server.faults["content"].append((202, b""))
    assert "我聽到" in line.attach("voice", b"sound")[0].text
    assert len(line.server.tried["content"]) == 2


def test_a_followed_group_keeps_edits_and_drops_what_is_unsent(line, mishu, monkeypatch):
    heard = []
    for hook in "CHANNEL_MESSAGE", "CHANNEL_MESSAGE_DELETED":
        listener = type("Listener", (), {"call": staticmethod(lambda _assistant, *given: heard.append(given))})
        monkeypatch.setattr(f"mishu.channels.messaging.group_history.{hook}", listener)
    channel = line.deliver(line.message("/id", group=True, mention=False))[0].text.split()[-1]
    assert mishu("channels", "follow", channel, "dev", "--everyone")[1] == ""
    said = line.message("用 Memcached", 9, group=True, mention=False)
    edit = line.event("messageEdited", 9, True, message=said["message"] | {"text": "用 Redis"})
    assert line.deliver(said, edit, line.event("unsend", 9, True, unsend={"messageId": said["message"]["id"]})) == []
    first, second, deleted = heard
    assert (first[0], first[1].author, second[1].id, second[1].text) == (channel, "User9", first[1].id, "用 Redis")
    assert deleted == (channel, first[1].id)


def test_the_doctor_checks_the_token_the_webhook_and_the_secret(open_chat, mishu, monkeypatch):
    server = open_chat("line", start=False, public_url="https://mishu.example.com").server
    out, error = mishu("doctor")
    assert ("0 of 200 pushes" in out, "Events come to" in out, error) == (True, True, "")
    server.trial = {"success": False, "statusCode": 401, "reason": "ERROR_STATUS_CODE"}
    assert "copy line_secret again" in mishu("doctor")[0]
    server.webhook = None
    assert "https://mishu.example.com/hooks/line" in mishu("doctor")[0]
    monkeypatch.setenv("MISHU_LINE_TOKEN", "wrong")
    assert "does not accept line_token" in mishu("doctor")[0]
