import json
from urllib.parse import urlencode

import pytest

from mishu.channels.messaging.inbox import Inbox
from mishu.channels.slack.markup import plain_text
from mishu.company.sources import Audience, Document, Section
from mishu.errors import MishuError

FORM = "application/x-www-form-urlencoded"
ASK = "<@UBOT> how does async handle errors?"


def command(slack, text, user="U1"):
    form = {"command": "/mishu", "text": text, "user_id": user, "team_id": "T1", "channel_id": "C1"}
    return slack.deliver(urlencode(form | {"trigger_id": slack.stamp()}), kind=FORM)


@pytest.fixture
def thread(slack):
    """Ends with U1's question, and with what U1 said a millisecond after it."""
    opening = slack.message("I am writing C# async code", channel="C1")
    within = {"channel": "C1", "thread_ts": opening["ts"]}
    others = [slack.message(f"JavaScript async is nicer, reason {number}", "U2", **within) for number in range(3)]
    question = slack.message(ASK, **within)
    later = slack.message("JavaScript Promise, I mean JavaScript", **within, ts=question["ts"][:-6] + "001100")
    slack.server.thread = [opening, *others, question, later]
    return slack.server.thread


def test_the_asker_is_answered_from_their_own_turns_up_to_the_mention(slack, thread):
    question, later = thread[-2:]
    slack.deliver(slack.wrap(later))
    (answer,) = slack.deliver(
        slack.wrap(question | {"type": "app_mention"}), slack.wrap(question), slack.wrap(question)
    )
    assert (answer["channel"], answer["thread_ts"]) == ("C1", thread[0]["ts"])
    assert answer["text"].startswith("<@U1> ")
    assert "Task" in answer["text"]
    assert "Promise" not in answer["text"]
    assert [page.get("cursor") for page in slack.server.calls["conversations.replies"]] == [None, "2", "4"]
    assert "Promise" in slack.say(ASK, "U2", "C1", thread_ts=thread[0]["ts"])[0]["text"]


@pytest.mark.parametrize("fault", [("ratelimited", 60), ("missing_scope",)])
def test_a_thread_that_slack_withholds_is_read_from_what_is_stored(slack, thread, fault):
    slack.server.faults["conversations.replies"].append(slack.server.error(*fault))
    *earlier, question, later = thread
    assert slack.deliver(*map(slack.wrap, [later, *reversed(earlier)])) == []
    (answer,) = slack.deliver(slack.wrap(question))
    assert "Task" in answer["text"]
    assert len(slack.server.tried["conversations.replies"]) == 1


def test_the_engine_is_told_who_said_what(slack, monkeypatch):
    engine, told = slack.office.assistant.engine, []
    handle = engine.handle
    monkeypatch.setattr(engine, "handle", lambda message: told.append(message) or handle(message))
    slack.server.thread = [
        {"ts": "999999999.5", "user": "U2", "text": "a &lt; b, <@U3>"},
        {"ts": "1000000000.10", "bot_id": "B9", "username": "CI", "attachments": [{"text": "build failed"}]},
        {"ts": "1000000000.2", "user": "UBOT", "bot_id": "BBOT", "text": "Mishu's own"},
        {"ts": "1000000000.3", "user": "U3", "subtype": "channel_join", "text": "joined"},
    ]
    slack.say(ASK, channel="C1", thread_ts="999999999.5")
    assert [(one.user, one.text) for one in told[0].earlier] == [
        ("Ken (U2)", "a < b, @Will"),
        ("CI (B9)", "build failed"),
    ]


def test_an_old_thread_is_still_context_until_it_is_cleared(slack):
    opening = slack.message("I am writing JavaScript async code", channel="C1", ts="1797000000.000100")
    slack.server.thread, within = [opening], {"channel": "C1", "thread_ts": opening["ts"]}
    assert "Promise" in slack.say(ASK, **within)[0]["text"]
    slack.say("<@UBOT> /clear", **within)
    assert "Promise" not in slack.say(ASK, **within)[0]["text"]


def test_bots_start_no_loop(slack):
    assert slack.say(ASK, "U77", "C1", bot_id="B77") == slack.say("hello", "UBOT", "DU1", bot_id="BBOT") == []


def test_only_a_member_of_the_company_is_matched_by_email(slack):
    slack.add_member("U8", "Partner", "sylvia@example.com", team="T2")
    slack.add_member("U9", "Guest", "guest@example.org")
    assert all("還沒有綁定" in slack.say("我還有幾天特休", user)[0]["text"] for user in ("U8", "U9"))
    command(slack, slack.office.code_for("A2"), "U9")
    assert "特休" in slack.say("我還有幾天特休", "U9")[0]["text"]


def test_words_cannot_become_a_mention(slack):
    text = "To report an outage, write <!channel> and <@U3> in the *ops* room."
    slack.office.assistant.library.put([Document("Outages", "Outages", (Section(text),), Audience())])
    (answer,) = slack.say("<@UBOT> how do I report an outage?", channel="C1")
    assert "&lt;!channel&gt; and &lt;@U3&gt;" in answer["text"]
    tag, *words = answer["blocks"][0]["elements"][0]["elements"]
    assert (tag["user_id"], {element["type"] for element in words}) == ("U1", {"text"})


def test_the_slash_command_is_answered_privately(slack):
    (helped,) = command(slack, "help")
    assert helped["channel"] == "DU1"
    assert "/mishu status" in helped["text"]
    assert "Personal" in command(slack, "help me take personal leave tomorrow")[0]["text"].title()
    command(slack, "export")
    command(slack, "export json")
    as_text, as_json = [upload["body"] for upload in slack.server.calls["upload"]]
    assert b"personal leave" in as_text
    assert "personal leave" in str(json.loads(as_json))


def test_files_are_fetched_from_slack_alone(slack):
    server = slack.server
    server.files["F1"] = "何思妤：我們決定改用新的供應商。\n羅建宏：我週五前寄出合約。".encode()
    file = {"id": "F1", "name": "週會.txt", "size": 80, "url_private_download": f"{server.url}/files/F1"}
    elsewhere = file | {"url_private_download": file["url_private_download"].replace("127.0.0.1", "localhost")}
    assert "無法從 Slack 取得" in slack.say("整理摘要", subtype="file_share", files=[elsewhere])[0]["text"]
    assert not server.tried["F1"]
    server.faults["F1"].append((200, b"<html>Sign in", {"Content-Type": "text/html"}))
    assert "無法從 Slack 取得" in slack.say("整理摘要", subtype="file_share", files=[file])[0]["text"]
    assert "新的供應商" in slack.say("整理摘要", subtype="file_share", files=[file])[-1]["text"]


def test_only_signed_and_fresh_requests_are_taken(slack):
    body = slack.wrap(slack.message("你好"))
    assert slack.post(body, secret="another").status_code == slack.post(body, age=600).status_code == 401
    assert slack.office.web.post("/hooks/slack", content=b"\xff").status_code == 401
    assert slack.deliver() == slack.server.sent == []
    assert slack.post({"type": "url_verification", "challenge": "abc"}).json() == {"challenge": "abc"}


def test_an_event_is_acknowledged_once_stored_and_without_asking_slack(slack, monkeypatch):
    body = slack.wrap(slack.message("你好"))

    def fail(*_):
        raise MishuError("The database failed")

    with monkeypatch.context() as broken:
        broken.setattr(Inbox, "add", fail)
        assert slack.post(body).status_code == 500
    slack.office.stop()
    assert slack.post(body).status_code == 200
    assert not slack.server.tried
    slack.office.start()
    slack.office.settle()
    assert len(slack.server.sent) == 1


def test_socket_mode_connects_again_and_takes_a_repeat_once(open_slack, slack_api, monkeypatch, wait_for):
    monkeypatch.setenv("MISHU_SLACK_APP_TOKEN", slack_api.app_token)
    monkeypatch.delenv("MISHU_SLACK_SIGNING_SECRET")
    slack_api.faults["apps.connections.open"].append(slack_api.error("internal_error"))
    slack = open_slack()
    envelope = {"type": "events_api", "payload": slack.wrap(slack.message("明天請事假"))}
    for number in 0, 1:
        (socket,) = wait_for(lambda number=number: slack_api.sockets[number:])
        wait_for(lambda socket=socket: socket.ping().wait(1))
        socket.send(json.dumps(envelope | {"envelope_id": f"e{number}", "retry_attempt": number}))
        wait_for(lambda number=number: f"e{number}" in slack_api.acknowledged)
        if number == 0:
            socket.send(json.dumps({"type": "disconnect", "reason": "refresh_requested"}))
    slack.office.settle()
    assert ["事假" in sent["text"] for sent in slack_api.sent] == [True]


@pytest.mark.parametrize("subtype", ["thread_broadcast", "reply_broadcast"])
def test_a_reply_that_is_also_sent_to_the_channel_is_answered(slack, subtype):
    thread = slack.stamp()
    (sent,) = slack.say(ASK, channel="C1", thread_ts=thread, subtype=subtype)
    assert sent["thread_ts"] == thread


@pytest.mark.parametrize("name", ["研發/infra", "研發/status", "try /help"])
def test_only_mishus_own_commands_are_respelled(slack, name):
    slack.say(f"/rename {name}")
    (listed,), (missing,), (bare,) = slack.say("/list"), slack.say(f"/switch {name}2"), slack.say("/switch")
    assert (name in listed["text"], "/mishu new" in listed["text"]) == (True, True)
    assert (f"{name}2" in missing["text"], "/mishu list" in missing["text"]) == (True, True)
    assert "/mishu switch 2" in bare["text"]


def test_a_signed_request_that_holds_no_message_stores_nothing(slack):
    others = [slack.wrap({"type": "reaction_added"}), slack.wrap({"type": "message"}), {"type": "app_rate_limited"}]
    assert slack.deliver(*others) == slack.deliver("ssl_check=1&token=x", kind=FORM) == []
    assert [slack.post(body).status_code for body in ("{broken", "", "payload=%5B%5D")] == [400] * 3


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("好:+1::skin-tone-3: :man-bowing:", "好👍🏼 🙇‍♂️"),
        (":party_parrot: 10:30:00 <https://example.com/:a:>", ":party_parrot: 10:30:00 https://example.com/:a:"),
        ("<tel:09001200|0900-1200> <tel:0912345678>", "0900-1200 0912345678"),
    ],
)
def test_emoji_and_digits_are_read_as_they_were_typed(markup, text):
    assert plain_text(markup, {}) == text


def test_emoji_confirm_and_digits_are_hours(slack):
    slack.say("明天 <tel:09001200|0900-1200> 請病假 :face_with_thermometer:")
    slack.say("好:+1::skin-tone-2:")
    (request,) = slack.office.requests()
    assert (request.application.minutes, "face" in (request.application.reason or "")) == (180, False)


def test_a_file_in_a_shared_channel_is_asked_for(slack):
    slack.server.files["F1"] = "何思妤：我們決定改用新的供應商。\n羅建宏：我週五前寄出合約。".encode()
    stub = {"id": "F1", "file_access": "check_file_info"}
    assert slack.say("給大家", channel="C1", files=[stub]) == slack.server.calls["files.info"] == []
    assert any("新的供應商" in one["text"] for one in slack.say("<@UBOT> 整理摘要", channel="C1", files=[stub]))


@pytest.mark.parametrize("kinds", [["mention"], ["change"], ["mention", "change"], ["change", "mention"]])
def test_a_mention_added_by_editing_is_answered_once(slack, kinds):
    def edit(before, text):
        after = before | {"text": text, "edited": {"ts": slack.stamp()}}
        change = {"subtype": "message_changed", "ts": slack.stamp(), "message": after, "previous_message": before}
        events = {"mention": after | {"type": "app_mention"}, "change": {"type": "message", "channel": "C1"} | change}
        return after, slack.deliver(*(slack.wrap(events[kind]) for kind in kinds))

    first = slack.message("how does C# async handle erors?", channel="C1")
    assert slack.deliver(slack.wrap(first)) == []
    second, (answer,) = edit(first, "<@UBOT> how does C# async handle erors?")
    assert answer["thread_ts"] == first["ts"]
    assert edit(second, "<@UBOT> how does C# async handle errors?")[1] == []
