"""Reminders and morning messages become notices. The tests begin at 10:00 on Tuesday 8 December."""

from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import pytest
import sqlalchemy as sa
from support.dialogue import TAIPEI

from mishu import open_assistant
from mishu.cli.backup.restoring import restore
from mishu.cli.backup.saving import back_up
from mishu.company.role_holders import read_actor
from mishu.company.roles import SYSTEM
from mishu.features.people.service import PersonForm, people_service
from mishu.features.reminders.jobs import send_morning_messages, send_reminders
from mishu.features.reminders.store import ReminderStore
from mishu.notices.service import NoticeService
from mishu.notices.tables import outbox
from mishu.schemas import Paging


def run_jobs(assistant, *moments):
    for moment in moments:
        for job in send_reminders, send_morning_messages:
            job(assistant, datetime.fromisoformat(moment).replace(tzinfo=TAIPEI))


def notices(company, user="A1", kinds=("reminder", "morning")):
    database = company.assistant.database
    found = NoticeService(database).own(read_actor(database, user), Paging(), "zh-Hant").items
    return [each for each in reversed(found) if each.kind in kinds]


def test_a_reminder_comes_once_after_a_restart_and_among_several_servers(company, say):
    say("明天九點提醒我交報告")
    run_jobs(company.assistant, "2026-12-09T08:59")
    assert notices(company) == []
    servers = []
    for _ in range(3):
        company.restart('[smtp]\nhost = "localhost"\nsender = "mishu@example.com"\n')
        servers.append(company.assistant)
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda server: run_jobs(server, "2026-12-09T11:00", "2026-12-09T11:01"), servers))
    assert [(each.title, each.lines) for each in notices(company)] == [("提醒：交報告", ["2026/12/09（三）09:00"])]
    with company.assistant.database.read() as connection:
        assert connection.scalars(sa.select(outbox.c.transport)).all() == ["email"]
    assert say("我有哪些提醒").data["reminders"] == []


@pytest.mark.parametrize(
    ("text", "sent_at", "then"),
    [
        ("每天九點提醒我寫日誌", "2026-12-12T09:00", "2026-12-13T09:00"),
        ("每個工作日九點提醒我寫日誌", "2026-12-24T09:00", "2026-12-28T09:00"),
        ("每個月31號九點提醒我繳費", "2027-02-28T09:00", "2027-03-31T09:00"),
    ],
)
def test_a_repeating_reminder_makes_up_for_missed_times_only_once(company, say, text, sent_at, then):
    say(text)
    run_jobs(company.assistant, sent_at, sent_at)
    assert (len(notices(company)), say("我有哪些提醒").data["reminders"][0]["at"]) == (1, then)


def test_the_morning_message_is_off_until_asked_for_and_comes_on_working_days(company, say):
    run_jobs(company.assistant, "2026-12-08T10:00")
    assert say("每天早上八點告訴我當天的事").data["morning_message"] == {"on": True, "at": "08:00"}
    say("週四請特休", "好")
    moments = ["09T07:59", "09T08:00", "09T08:01", "10T08:00", "11T20:00", "12T08:00", "16T09:00"]
    run_jobs(company.assistant, *(f"2026-12-{moment}" for moment in moments))
    assert [each.lines for each in notices(company)] == [
        ["沒有會議、到期待辦、待簽假單或提醒。"],
        ["會議：架構評審 · 10:00–11:00 · 創新與設計中心會議室"],
    ]
    assert notices(company, "A2") == []
    say("不要再傳早上的訊息了")
    run_jobs(company.assistant, "2026-12-17T08:00")
    assert len(notices(company)) == 2


def test_both_follow_the_persons_own_zone(company):
    company.restart('[offices.London]\nzone = "Europe/London"\n')
    people_service(company.assistant).edit(SYSTEM, "A2", PersonForm(office="London"))
    company.chat("A2")("Turn on the morning message", "Remind me today at 9am to call the bank")
    for moment, kinds in ("16:29", []), ("16:30", ["morning"]), ("17:00", ["morning", "reminder"]):
        run_jobs(company.assistant, f"2026-12-08T{moment}")
        assert [each.kind for each in notices(company, "A2")] == kinds


def test_they_are_erased_with_the_person(company, say):
    say("三點提醒我看醫生", "週五三點提醒我拿藥", "開啟早安摘要")
    run_jobs(company.assistant, "2026-12-09T08:30")
    assert len(notices(company)) == 2
    for active in False, True:
        people_service(company.assistant).set_active(SYSTEM, "A1", active)
    run_jobs(company.assistant, "2026-12-11T15:00")
    assert notices(company) == []


def test_they_are_in_a_backup(company, say, tmp_path, monkeypatch):
    say("明天九點提醒我交報告")
    back_up(company.home, tmp_path / "backup.zip", print)
    monkeypatch.delenv("MISHU_DATABASE_URL")
    restore(tmp_path / "restored", tmp_path / "backup.zip", print)
    with open_assistant(tmp_path / "restored") as restored:
        assert ReminderStore(restored.database).of("A1") == ReminderStore(company.assistant.database).of("A1") != []


def test_an_office_that_is_no_longer_set_up_holds_up_nobody_else(company, say):
    company.restart('[offices.London]\nzone = "Europe/London"\n')
    company.chat("A2")("每天早上八點給我早安摘要")
    people_service(company.assistant).edit(SYSTEM, "A2", PersonForm(office="London"))
    company.restart("")
    assert say("開啟早安摘要", "明天下午三點訂501，跟建宏討論改版", "確認").kind == "submitted"
    run_jobs(company.assistant, "2026-12-09T08:30")
    assert len(notices(company)) == 1


def test_asking_for_one_time_of_a_series_keeps_the_series(company, say):
    say("每天早上九點提醒我吃藥", "明天早上九點提醒我吃藥")
    run_jobs(company.assistant, "2026-12-09T09:00", "2026-12-10T09:00")
    assert len(notices(company)) == 2


def test_new_words_for_a_monthly_reminder_keep_its_day(company):
    store, first = ReminderStore(company.assistant.database), datetime(2027, 1, 31, 9, tzinfo=TAIPEI)
    store.add("A1", "繳房租", first, "month")
    run_jobs(company.assistant, "2027-01-31T09:00")
    store.replace(old := store.of("A1")[0], "繳管理費", old.due_at, "month")
    run_jobs(company.assistant, "2027-02-28T09:00")
    assert [each.due_at for each in store.of("A1")] == [first.replace(month=3)]
