"""Reminders, a person's day at a glance, and the morning message that sends it."""

from datetime import timedelta

from mishu.feature import Feature

FEATURE = Feature(
    __name__,
    skills=["components:reminder_skill", "components:my_day_skill"],
    jobs={"jobs:send_reminders": timedelta(seconds=10), "jobs:send_morning_messages": timedelta(minutes=1)},
    notices=["notices:ReminderNotice", "notices:MorningNotice"],
    hooks={
        "agenda": "components:agenda_entries",
        "person_deactivated": "components:erase_person",
        "seed_demo": "demo:seed",
    },
)
