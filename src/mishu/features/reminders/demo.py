"""The sample company's reminders."""

from datetime import datetime, time, timedelta

from mishu.assistant import Assistant
from mishu.cli.demo.sample import DEFAULT_PERSON
from mishu.features.reminders.records import next_occurrence
from mishu.features.reminders.store import ReminderStore


def seed(assistant: Assistant, now: datetime) -> None:
    office, store = assistant.offices.main, ReminderStore(assistant.database)
    today = now.astimezone(office.zone).date()
    last_friday = datetime.combine(today - timedelta(days=today.weekday() + 3), time(16, 30), office.zone)
    if at := next_occurrence(last_friday, "week", now, office):
        store.add(DEFAULT_PERSON, "填本週工時", at, "week")
    if at := next_occurrence(datetime.combine(today, time(15), office.zone), "workday", now, office):
        store.add(DEFAULT_PERSON, "回覆客服的需求清單", at)
