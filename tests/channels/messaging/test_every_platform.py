"""What Mishu does on every chat platform, each on its own fake."""

import io
import threading
from datetime import timedelta
from unicodedata import normalize

import pytest
from httpx2 import HTTPStatusError
from PIL import Image
from support.chats import DRIVERS

from mishu.channels.messaging.inbox import LEASE, Inbox
from mishu.channels.messaging.registry import PLATFORMS
from mishu.dialogue.messages import Message

TRANSCRIPT = "何思妤：我們決定改用新的供應商。\n羅建宏：我週五前寄出合約。"


@pytest.fixture(params=DRIVERS)
def chat(request, open_chat):
    return open_chat(request.param)


def test_no_platform_is_left_out():
    assert set(DRIVERS) == set(PLATFORMS)


def test_a_stranger_is_told_only_how_to_link_and_a_code_links_once(chat):
    (told,) = {shown.text for text in ("/help", "我還有幾天特休") for shown in chat.say(text, 9)}
    assert "綁定碼" in told
    seen_by_all = chat.office.code_for("A1")
    assert [(shown.to, "失效" in shown.text) for shown in chat.say(seen_by_all, 9, group=True)] == [("group", True)]
    assert "已用過" in chat.say(seen_by_all, 9)[0].text

    code = chat.office.code_for("A1")
    assert "已綁定為何思妤" in chat.say(code, 8)[0].text
    assert "已用過" in chat.say(code, 9)[0].text
    assert [(shown.to, "事假" in shown.text) for shown in chat.say("明天請事假", 8)] == [(8, True)]


def test_buttons_work_for_their_owner_and_their_preview_and_notices_follow(chat):
    (first,) = chat.say("明天請事假")
    chat.say("改成後天")
    (preview,) = chat.press(first, "確認")
    assert "12/23" in preview.text
    refusals = [shown.text for user in (2, 9) for shown in chat.press(preview, "確認", user)]
    assert refusals == ["這個按鈕是給別人的。", "請先私訊我，綁定你的帳號。"]
    assert not chat.office.requests() + chat.office.requests("A2")
    chat.press(preview, "確認")
    chat.press(preview, "確認")
    assert len(chat.office.requests()) == 1

    (notice,) = [shown for shown in chat.notices() if shown.to == 3]
    chat.press(notice, "核准", 3)
    assert chat.office.requests()[0].status == "submitted"
    chat.say("好", 3)
    assert ["核准" in shown.text for shown in chat.notices() if shown.to == 1] == [True]


def test_an_agents_request_is_opened_from_its_notice_and_confirmed_in_the_chat(chat):
    chat.office.assistant.engine.handle(Message(user="A1", conversation="mcp:c1", text="明天請事假", by_agent=True))
    (notice,) = chat.notices()
    (preview,) = chat.press(notice, "查看")
    assert ("12/22" in preview.text, chat.office.requests()) == (True, [])
    chat.say("好")
    assert len(chat.office.requests()) == 1


def test_a_yes_to_a_notice_does_not_confirm_the_preview_before_it(chat):
    chat.say("後天請事假", 3)
    chat.say("明天請事假")
    chat.say("確認")
    assert 3 in [shown.to for shown in chat.notices()]
    assert ("12/23" in chat.say("好", 3)[0].text, chat.office.requests("A3")) == (True, [])
    chat.say("好", 3)
    assert len(chat.office.requests("A3")) == 1


def test_a_group_is_answered_when_it_asks_and_hears_nothing_private(chat):
    if chat.hears_talk:
        assert chat.deliver(chat.message("明天請病假", 2, group=True, mention=False)) == []
    (answer,) = chat.say("how does C# async handle errors?", group=True)
    assert (answer.to, "Task holds the exception" in answer.text, "— C# async" in answer.text) == ("group", True, True)
    (guide,) = chat.say("你好", group=True)
    (refusal,) = chat.press(guide, next(iter(guide.buttons)), 2)
    assert "這個按鈕是給別人的" in refusal.text
    assert chat.press(guide, next(iter(guide.buttons)))[-1].to == "group"
    chat.say("取消")

    direct, neutral = chat.say("明天請病假", group=True)
    assert (direct.to, neutral.to, "病假" in direct.text, "病假" in neutral.text) == (1, "group", True, False)
    chat.say("改成下午，因為要回診")
    chat.say("確認")
    assert [request.application.minutes for request in chat.office.requests()] == [240]

    chat.server.blocked.add(chat.account(2))
    shown = chat.say("明天請病假", 2, group=True) + chat.say("確認", 2, group=True)
    assert [(one.to, "病假" in one.text) for one in shown] == [("group", False)] * 2
    assert not chat.office.requests("A2")


def test_repeats_and_disorder_have_one_effect_in_order(chat, wait_for):
    stale, request, yes = chat.message("確認"), chat.message("明天請事假"), chat.message("確認")
    all_stored = threading.Event()
    chat.server.faults[chat.sending].append(lambda: all_stored.wait(90) and None)
    chat.push(chat.message("/status"))
    wait_for(lambda: chat.server.tried[chat.sending])
    for event in yes, request, request, yes:
        chat.push(event)
    all_stored.set()
    chat.office.settle()
    assert (len(chat.server.shown), len(chat.office.requests())) == (3, 1)

    chat.say("後天請事假")
    (again,) = chat.deliver(request, stale)
    assert ("12/23" in again.text, len(chat.office.requests())) == (True, 1)


@pytest.mark.parametrize("name", DRIVERS)
def test_nothing_is_taken_without_the_right_secret(open_chat, name, wait_for, caplog):
    setting, secret = DRIVERS[name].wrong_secret
    chat = open_chat(name, **{setting: secret})
    if chat.office.hooks:
        with pytest.raises(HTTPStatusError, match="401"):
            chat.push(chat.message("/help"))
    else:
        wait_for(lambda: setting in caplog.text)
        assert (chat.server.sockets, secret in caplog.text) == ([], False)
    assert (chat.office.services.inbox.pending(), chat.server.shown) == (0, [])


def test_an_over_long_reply_stays_text_and_outlasts_a_rate_limit(chat, monkeypatch, wait_for):
    text = "".join(f"{number} <😀&> *第{number}句*。" for number in range(1600))
    engine, handle = chat.office.assistant.engine, chat.office.assistant.engine.handle
    longer = {"A1": {"text": text}, "A2": {}}
    monkeypatch.setattr(engine, "handle", lambda message: handle(message).model_copy(update=longer[message.user]))
    chat.server.faults[chat.sending] += [None, chat.too_fast]
    chat.push(chat.message("你好"))
    wait_for(lambda: not chat.server.faults[chat.sending])

    before, chat.skipped = len(chat.server.shown), timedelta(seconds=5)
    chat.push(chat.message("/status", 2))
    wait_for(lambda: chat.server.shown[before:] and chat.office.services.inbox.pending() == 1)
    assert [shown.to for shown in chat.server.shown[before:]] == [2]

    chat.skipped = timedelta(seconds=62)
    chat.office.settle()
    parts = [shown for shown in chat.server.shown if shown.to == 1]
    assert normalize("NFKC", "".join(part.text for part in parts)) == text
    assert [bool(part.buttons) for part in parts] == [False] * (len(parts) - 1) + [True]


def test_a_restart_in_mid_turn_finishes_it_once(chat, monkeypatch, wait_for):
    chat.say("明天請事假")
    yes, died = chat.message("確認"), threading.Event()

    def die(*_):
        died.set()
        raise SystemExit

    with monkeypatch.context() as dying:
        dying.setattr(Inbox, "save", die)
        chat.push(yes)
        wait_for(died.is_set)
        chat.office.stop()
    (request,) = chat.office.requests()
    assert len(chat.server.shown) == 1
    chat.skipped = LEASE * 2
    chat.office.start()
    chat.deliver(yes)
    assert ([request.number in shown.text for shown in chat.server.shown], len(chat.office.requests())) == (
        [False, True],
        1,
    )


def test_voice_pictures_and_files_come_in_and_a_file_goes_out(chat):
    (preview,) = chat.attach("voice", b"OggS", "voice.m4a")
    assert ("我聽到：「明天請事假」" in preview.text, "12/22" in preview.text) == (True, True)
    picture = io.BytesIO()
    Image.new("RGB", (8, 8)).save(picture, "JPEG")
    assert ".jpg" in chat.attach("picture", picture.getvalue(), "IMG_1.jpg")[0].text
    chat.say("取消")

    (asked,) = chat.attach("file", TRANSCRIPT.encode(), "../週會.txt")
    assert "「週會.txt」" in asked.text
    assert "新的供應商" in chat.press(asked, "摘要")[-1].text
    assert "羅建宏" in chat.say("誰負責寄出合約？")[0].text
    exported = chat.say("/export")[-1]
    assert "請到 Mishu 網頁" in exported.text if chat.name == "line" else "寄出合約" in exported.file.decode()


def test_meetings_are_found_and_narrowed(chat, mishu, tmp_path):
    rows = [f"M{day},{title},2026-12-{day} 10:00,2026-12-{day} 11:00,A2" for day, title in ((22, "預算"), (23, "招募"))]
    (tmp_path / "meetings.csv").write_text("\n".join(["id,title,start,end,organizer", *rows]), "utf-8")
    mishu("import", "meetings", tmp_path / "meetings.csv")
    replies = [chat.say(text)[0].text for text in ("這週有什麼會議", "明天的呢")]
    assert [("預算" in text, "招募" in text) for text in replies] == [(True, True), (True, False)]


def test_a_row_of_results_opens_by_its_button(chat):
    chat.say("明天三點訂會議室，主題是架構評審，找羅建宏")
    chat.say("確認")
    chat.say("明天五點訂會議室，主題是春酒")
    chat.say("確認")
    (results,) = chat.say("明天有什麼會議")
    (opened,) = chat.press(results, "架構評審")
    assert ("羅建宏" in opened.text, "春酒" in opened.text) == (True, False)
