import random
from dataclasses import replace

import pytest

from mishu.company.directory import save_people
from mishu.db.database import DatabaseUnavailableError
from mishu.features.leave.builtin.system import BuiltInHr

YESES = """好|確認送出|好的，麻煩您了|ok 送|沒問題，就這樣吧！|经核对无误，请予以提交|好的呢|👍|嗯嗯|可以送出了
|yes please|LGTM, thanks|OK, thanks for the help"""
NOT_YESES = """可以嗎|好？|確認中|我要確認|我確認一下|好煩|可是|對了|是吧|嗯…|好像可以|送出了|已經送出|先不要送出
|已通過的呢|就是|你確定|謝謝|你好|收到|1|好 🤔|主管同意就送出|好，改下午
|are you sure|is it ok|just to confirm|go away|i'm good|not ok
|thanks for your help|yes, thanks for nothing|yes if Ken agrees"""
PIECES = """好|確認|yes|不對|取消|復原|明天|下週三|12/25|2/30|下午|3點到5點|三天|半天|多請一天|少請一天|提前一週|請到
|特休|病假|產假|請假|改成|代理人|雅文|Ken|2|撤回|那天|有什麼會|只看|不限|雪山|事由|不請了|，| |嗎|/clear
|PTO|off|not|till|9999年|0天"""


def listed(text):
    return text.replace("\n", "").split("|")


@pytest.mark.parametrize("text", listed(YESES))
def test_a_plain_yes_submits(say, text):
    assert say("明天請特休", text).kind == "submitted"


@pytest.mark.parametrize(
    "text", ["等等 我問下主管", "我先跟家人商量一下", "hang on, let me check with my manager first"]
)
def test_going_to_ask_someone_keeps_the_draft(say, text):
    reply = say("明天請特休", text)
    assert (reply.skill, reply.kind) == ("leave", "info")


def test_nothing_else_submits(company):
    for number, text in enumerate(listed(NOT_YESES)):
        say = company.chat(conversation=str(number))
        assert say("明天請特休", text.strip()).kind not in ("submitted", "cancelled"), text
        assert say("繼續請假").kind == "preview", text
    assert say.requests() == []


@pytest.mark.parametrize("between", ["下週有什麼會", "/status", "哈哈", "特休剩多少", "", "x" * 2001])
def test_a_yes_after_any_other_reply_previews_again(say, between):
    assert say("明天請特休", between, "好").kind == "preview"
    assert say("好").kind == "submitted"
    assert say("好").kind == "info"
    assert len(say.requests()) == 1


def test_a_yes_after_a_time_out_previews_again(say):
    say("明天請特休")
    reply = say("好", wait=30)
    assert (reply.kind, reply.new_session, reply.data["start"]) == ("preview", True, "2026-12-09T08:30")


def test_a_yes_from_a_screen_that_shows_an_older_preview_previews_again(say):
    old = say("明天請特休")
    say("改後天")
    again = say("好", seen=old.id)
    assert again.kind == "preview"
    assert say("好", seen=again.id).kind == "submitted"


def test_a_yes_with_a_file_is_an_edit(say, picture):
    say("明天請病假")
    reply = say("好", attachments=[picture])
    assert (reply.kind, reply.data["attachments"]) == ("preview", ["receipt.png"])


def test_the_words_for_withdrawing_confirm_only_a_withdrawal(say):
    assert say("明天請特休", "確認撤回").kind != "submitted"
    assert say.requests() == []


def test_the_employee_is_read_afresh_at_submission(company, say):
    say("明天請特休")
    with company.assistant.database.write() as connection:
        save_people(connection, [replace(company.assistant.directory.get("A1"), deputy="A3")])
    reply = say("好")
    assert (reply.kind, reply.data["deputy"], reply.data["changed"]) == ("preview", "A3", ["deputy"])
    assert say("好").data["deputy"] == "A3"


@pytest.mark.parametrize(("next_text", "kind"), [("好", "submitted"), ("下週有什麼會", "results")])
def test_a_write_whose_answer_was_lost_is_finished_once(company, say, monkeypatch, next_text, kind):
    submit = BuiltInHr.submit

    def submit_and_fail(*arguments):
        submit(*arguments)
        raise DatabaseUnavailableError("the line went dead")

    say("明天請特休")
    with monkeypatch.context() as patch:
        patch.setattr(BuiltInHr, "submit", submit_and_fail)
        assert say("好").data["error"] == "unavailable"
    company.restart()
    reply = say(next_text)
    (request,) = say.requests()
    assert reply.kind == kind
    assert request.number in reply.text


def test_whatever_is_said_only_a_preview_just_shown_is_submitted(company):
    pieces = listed(PIECES)
    chance = random.Random(7)
    chats, last = [company.chat(user, group=True) for user in ("A1", "A2")], {}
    submitted = set()
    for _ in range(700):
        say = chance.choice(chats)
        is_yes = chance.random() < 0.2
        text = "好" if is_yes else "".join(chance.choices(pieces, k=chance.randint(1, 5)))
        reply = say(text, wait=chance.choice([1] * 30 + [45]))
        assert reply.data.get("error") not in ("failed", "unavailable"), text
        if reply.kind == "submitted":
            shown = last[say.user]
            assert shown.kind == "preview"
            assert not reply.new_session
            fields = ("action", "type", "start", "end", "deputy", "room")
            assert all(reply.data.get(key) == shown.data.get(key) for key in fields)
        if reply.kind == "submitted" and reply.skill == "leave":
            # One preview may hold several requests.
            for filed, seen in zip(*(each.data.get("requests") or [each.data] for each in (reply, shown)), strict=True):
                assert all(filed[key] == seen[key] for key in ("type", "start", "end", "deputy"))
                submitted.add(filed["number"])
        last[say.user] = reply
    assert submitted
    assert submitted == {request.number for say in chats for request in say.requests()}
