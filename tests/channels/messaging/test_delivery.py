"""Repeats, disorder, failures and restarts, which the shared core meets for every platform."""

import re
import subprocess
import sys
import threading
from datetime import timedelta
from pathlib import Path
from types import SimpleNamespace

import httpx2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.chats import DRIVERS

from mishu.channels.messaging.inbox import LEASE, Inbox
from mishu.channels.messaging.registry import event_sources
from mishu.channels.messaging.splitting import split
from mishu.cli.demo import demo_settings
from mishu.clock import real_time
from mishu.dialogue.messages import Message
from mishu.errors import MishuError
from mishu.settings import load_settings


def test_repeats_and_disorder_have_one_effect_in_order(telegram):
    request, yes = telegram.message("明天請事假"), telegram.message("確認")
    assert len(telegram.deliver(yes, request, request)) == 2
    telegram.office.stop()
    telegram.server.updates += [request, yes]
    telegram.office.start()
    telegram.deliver()
    assert (len(telegram.server.sent), len(telegram.office.requests())) == (2, 1)


def test_a_poor_server_is_borne_with(open_telegram, bot_api, caplog):
    bot_api.lacking |= {"getMe", "deleteWebhook", "setMyCommands", "answerCallbackQuery"}
    bot_api.faults["getUpdates"] += [
        (502, b"<html>Bad Gateway"),
        (200, {"ok": False}),
        bot_api.error(401, "Unauthorized"),
    ]
    bot_api.faults["sendMessage"].append(bot_api.error(500, "Internal Server Error"))
    telegram = open_telegram()
    telegram.office.start()
    (preview,) = telegram.say("明天請事假，因為要去 a@b")
    telegram.press(preview, "確認")
    assert len(telegram.office.requests()) == 1
    assert "telegram_token" in caplog.text
    assert bot_api.token not in caplog.text


def test_a_server_killed_in_mid_turn_finishes_it_after_a_restart(open_telegram, bot_api, wait_for):
    telegram, killed = open_telegram(), threading.Event()
    command = [
        Path(sys.executable).with_name("mishu"),
        "serve",
        "--port",
        "0",
        "--now",
        telegram.office.now.isoformat(),
    ]
    bot_api.faults["sendMessage"] += [None] + [lambda: killed.wait(180) and (500, {})] * 5
    bot_api.updates += [telegram.message("明天請事假"), telegram.message("確認")]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        try:
            wait_for(lambda: len(bot_api.tried["sendMessage"]) > 1 and not bot_api.updates, 180)
        finally:
            server.kill()
            killed.set()
    bot_api.faults.clear()
    telegram.office.start()
    telegram.office.settle()
    (request,) = telegram.office.requests()
    assert [request.number in sent["text"] for sent in bot_api.sent if sent["chat_id"] == "1"] == [False, True]


def test_a_webhook_needs_its_secret_and_stores_before_it_answers(open_telegram, bot_api, monkeypatch, wait_for):
    secret = "a-secret-of-some-length"
    monkeypatch.setenv("MISHU_TELEGRAM_WEBHOOK_SECRET", secret)
    monkeypatch.setenv("MISHU_PUBLIC_URL", "https://mishu.example.com")
    telegram = open_telegram()
    telegram.office.start()
    (registered,) = wait_for(lambda: bot_api.calls["setWebhook"])
    assert (registered["url"], registered["secret_token"]) == ("https://mishu.example.com/hooks/telegram", secret)

    def post(update, given):
        headers = {"X-Telegram-Bot-Api-Secret-Token": given}
        return telegram.office.web.post("/hooks/telegram", json=update, headers=headers).status_code

    update = telegram.message("/help")
    assert [post(telegram.message("/status"), "wrong"), post(update, secret), post(update, secret)] == [401, 200, 200]
    telegram.office.settle()
    assert (len(bot_api.sent), bot_api.calls["getUpdates"]) == (1, [])


def test_several_web_processes_take_a_webhook(open_telegram, bot_api, monkeypatch, wait_for):
    secret = "a-secret-of-some-length"
    monkeypatch.setenv("MISHU_TELEGRAM_WEBHOOK_SECRET", secret)
    monkeypatch.setenv("MISHU_PUBLIC_URL", "https://mishu.example.com")
    updates = [open_telegram().message("/help")] * 4
    command = [Path(sys.executable).with_name("mishu"), "serve", "--port", "0", "--workers", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            hook = re.search(r"http://[\d.:]+", server.stdout.readline())[0] + "/hooks/telegram"
            headers = {"X-Telegram-Bot-Api-Secret-Token": secret}
            answers = [httpx2.post(hook, json=update, headers=headers, timeout=180) for update in updates]
            wait_for(lambda: bot_api.sent, 180)
        finally:
            server.terminate()
    assert [answer.status_code for answer in answers] == [200] * 4
    assert len(bot_api.sent) == 1


def test_minutes_from_elsewhere_are_announced_after_a_restart(open_telegram, tmp_path, monkeypatch, wait_for):
    monkeypatch.setenv("MISHU_PUBLIC_URL", "https://mishu.example.com")
    telegram = open_telegram()
    assistant, recording = telegram.office.assistant, tmp_path / "週會.ogg"
    recording.write_bytes(b"OggS")
    assistant.engine.works.handle_and_wait(Message(user="A2", text="整理摘要", attachments=(recording,)))
    wait_for(telegram.office.send_notices)
    telegram.office.start()
    telegram.office.settle()
    assert [(sent["chat_id"], "會議紀錄已完成" in sent["text"]) for sent in telegram.server.sent] == [("2", True)]
    assert "https://mishu.example.com/minutes/" in telegram.server.sent[0]["text"]


def test_the_inbox_hands_out_one_entry_a_lane_until_its_lease_ends(database, open_office):
    now = [open_office().now]
    first, second = Inbox(database, lambda: now[0]), Inbox(database, lambda: now[0])
    for key, lane, position in ("late", "a", 9), ("early", "a", 5), ("other", "b", 7):
        assert first.add("slack", key, lane, key, position)
    early, other = first.claim(["slack"], 9)
    assert (early.payload, other.payload) == ("early", "other")
    first.add("slack", "earliest", "a", "earliest", 1)
    first.finish(other)
    assert second.claim(["slack"], 9) == []
    now[0] += LEASE
    assert [(entry.payload, entry.attempts) for entry in second.claim(["slack"], 9)] == [("early", 1)]
    assert not second.add("slack", "other", "b", "again")
    now[0] += timedelta(days=8)
    first.delete_expired(now[0] - timedelta(days=7))
    assert first.pending() == 0


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.text("ab 字。\n<&😀", max_size=300))
def test_splitting_loses_no_word_and_keeps_the_limit(text):
    pieces = split(text, 20)
    assert "".join("".join(pieces).split()) == "".join(text.split())
    assert all(len(piece.replace("&", "&amp;").replace("<", "&lt;").encode("utf-16-le")) <= 40 for piece in pieces)


@pytest.mark.parametrize(
    ("written", "complaint"),
    [
        ('slack_bot_token = "xoxb-1"', "slack_app_token"),
        ('telegram_token = "12 hidden"', "copy it again"),
        ('line_token = "hidden"', "line_secret"),
        ('feishu_app_secret = "hidden"', "feishu_app_id"),
        ('dingtalk_client_secret = "hidden"', "dingtalk_client_id"),
        ('wecom_secret = "hidden"', "wecom_bot_id"),
    ],
)
def test_a_bad_setting_is_named_and_no_token_is_shown(tmp_path, written, complaint):
    (tmp_path / "mishu.toml").write_text(written)
    with pytest.raises(MishuError, match=complaint) as raised:
        load_settings(tmp_path)
    assert written.split('"')[1] not in str(raised.value)


def test_the_demo_leaves_the_companys_bot_alone(tmp_path):
    server = SimpleNamespace(token="t", secret="s", app_id="a", client_id="c", bot_id="b", url="http://127.0.0.1")
    server.socket_url = "ws://127.0.0.1"
    written = {key: value for driver in DRIVERS.values() for key, value in driver.settings(server).items()}
    (tmp_path / "mishu.toml").write_text("".join(f'{key} = "{value}"\n' for key, value in written.items()))
    real = load_settings(tmp_path)
    assert len(event_sources(SimpleNamespace(settings=real))) == len(DRIVERS)
    assert event_sources(SimpleNamespace(settings=demo_settings(real))) == {}


def test_a_turn_keeps_its_lease_while_the_process_stops(open_telegram, bot_api, monkeypatch, wait_for):
    skipped, begun, let_go, renewed = [timedelta()], threading.Event(), threading.Event(), []
    monkeypatch.setattr("mishu.channels.messaging.components.real_time", lambda: real_time() + skipped[0])
    monkeypatch.setattr("mishu.db.leases._RENEWALS_PER_LEASE", 1000)
    telegram = open_telegram()
    office, handle, renew = telegram.office, telegram.office.assistant.engine.handle, Inbox.renew

    def slowly(message):
        begun.set()
        let_go.wait()
        return handle(message)

    monkeypatch.setattr(office.assistant.engine, "handle", slowly)
    monkeypatch.setattr(Inbox, "renew", lambda *arguments: renewed.append(renew(*arguments)))
    office.start()
    stopping = threading.Thread(target=office.stop)
    try:
        bot_api.updates.append(telegram.message("/help"))
        wait_for(begun.is_set)
        stopping.start()
        wait_for(lambda: "The inbox" not in [thread.name for thread in threading.enumerate()])
        skipped[0] = LEASE * 2
        renewed.clear()
        # The first may have read the clock before it moved.
        wait_for(lambda: len(renewed) > 1)
        assert office.services.inbox.claim(["telegram"], 1) == []
    finally:
        let_go.set()
    stopping.join()
    assert (len(bot_api.sent), office.services.inbox.pending()) == (1, 0)


def test_a_further_web_process_only_stores_what_its_hooks_get(open_telegram, bot_api, slack_api, monkeypatch):
    monkeypatch.setenv("MISHU_SLACK_APP_TOKEN", slack_api.app_token)
    monkeypatch.setenv("MISHU_TELEGRAM_WEBHOOK_SECRET", "a-secret-of-some-length")
    monkeypatch.setenv("MISHU_PUBLIC_URL", "https://mishu.example.com")
    telegram = open_telegram()
    office, secret = telegram.office, {"x-telegram-bot-api-secret-token": "a-secret-of-some-length"}
    office.start(only_webhooks=True)
    assert set(office.hooks) == {"slack", "telegram"}
    assert not {"Slack", "Telegram", "The inbox"} & {thread.name for thread in threading.enumerate()}
    office.web.post("/hooks/telegram", json=telegram.message("/help"), headers=secret).raise_for_status()
    office.stop()
    assert (bot_api.tried["setWebhook"], slack_api.sockets, office.services.inbox.pending()) == ([], [], 1)
    office.start()
    office.settle()
    assert len(bot_api.sent) == 1
