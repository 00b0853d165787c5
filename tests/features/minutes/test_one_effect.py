"""A turn's writes happen once, whatever comes between them and its commit."""

import json

import pytest

from mishu.db.metadata import all_tables
from mishu.dialogue import engine
from mishu.dialogue.messages import Message
from mishu.dialogue.storage.conversations import StoredConversations
from mishu.features.minutes.components import minutes_service


@pytest.fixture
def overtake(company, monkeypatch):
    """Has another process take a whole turn just before this one's next call of a method of the store."""
    first = company.assistant
    company.restart()

    def overtake(method, text, user="A4"):
        original = getattr(StoredConversations, method)

        def overtaken(*arguments):
            monkeypatch.setattr(StoredConversations, method, original)
            first.engine.handle(Message(user=user, text=text, at=company.now))
            return original(*arguments)

        monkeypatch.setattr(StoredConversations, method, overtaken)

    return overtake


def tasks(company, people, made):
    return [action.task for action in minutes_service(company.assistant).get(people["A4"], made).findings.actions]


def logged(company):
    table = next(table for name, table in all_tables().tables.items() if "audit" in name)
    with company.assistant.database.read() as connection:
        return [row.action for row in connection.execute(table.select())]


@pytest.mark.parametrize("method", ["write_guard", "commit"])
@pytest.mark.parametrize("message_id", [None, "m"])
def test_a_turn_that_loses_a_race_deletes_one_action(company, people, made, overtake, method, message_id):
    before = tasks(company, people, made)
    overtake(method, "有誰出席")
    assert before[0] in company.chat("A4")("刪除任務1", id=message_id).text
    assert tasks(company, people, made) == before[1:]
    assert [each.text for each in company.assistant.engine.history("A4", "default")][1:] == ["有誰出席", "刪除任務1"]


@pytest.mark.parametrize(("text", "action"), [("分享給羅建宏", "share"), ("重新整理", "make"), ("任務1完成了", "done")])
def test_every_other_write_happens_once(company, made, overtake, text, action):
    before = logged(company)
    overtake("commit", "有誰出席")
    company.chat("A4")(text)
    assert logged(company)[len(before) :] == [f"minutes.{action}"]


def test_an_upload_that_loses_a_race_makes_one_set_of_minutes(company, transcript, overtake):
    overtake("commit", "你好")
    assert company.chat("A4")("摘要", attachments=[transcript]).kind == "minutes"
    assert logged(company) == ["minutes.upload", "minutes.make"]


def test_both_turns_keep_their_state(company, made, overtake):
    say = company.chat("A4")
    overtake("commit", "12/22請事假")
    say("任務2改給錢磊")
    skills = StoredConversations(company.assistant.database).load("A4", "default").current.skills
    assert json.loads(skills["minutes"])["focus"]["indexes"] == [1]
    assert "2026-12-22" in skills["leave"]


def test_a_message_repeated_after_a_crash_is_not_carried_out_again(company, people, made, monkeypatch):
    say, before = company.chat("A4"), tasks(company, people, made)
    monkeypatch.setattr(engine, "_REPLY_WAIT_SECONDS", 0)
    with monkeypatch.context() as patch:
        patch.setattr(StoredConversations, "commit", lambda *_: 1 / 0)
        assert say("刪除任務1", id="m").kind == "error"
    assert "沒有再做一次" in say("刪除任務1", id="m").text
    assert say("刪除任務1", id="n") == say("刪除任務1", id="n")
    assert tasks(company, people, made) == before[2:]


def test_a_yes_that_runs_again_confirms_no_later_preview(company, overtake):
    say = company.chat("A1")
    say("12/22請特休")
    overtake("commit", "12/23請特休", "A1")
    say("確認")
    assert len(say.requests()) == 1
