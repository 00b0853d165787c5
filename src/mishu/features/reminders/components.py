"""Builds the parts of reminders and my day for an assistant."""

from datetime import datetime
from functools import partial
from itertools import chain
from typing import get_args

import sqlalchemy as sa

from mishu.assistant import Assistant, Hook
from mishu.company.commitments import AgendaEntry, AgendaKind
from mishu.company.people import Person
from mishu.dialogue.skill import AnySkill
from mishu.features.reminders.my_day.morning import MorningMessages
from mishu.features.reminders.my_day.skill import MyDaySkill
from mishu.features.reminders.notices import MorningNotice, ReminderNotice
from mishu.features.reminders.records import next_occurrence
from mishu.features.reminders.skill import ReminderSkill
from mishu.features.reminders.store import ReminderStore
from mishu.features.reminders.tables import morning_messages, reminders
from mishu.notices.queue import erase_notices

AGENDA: Hook[[Person, datetime, datetime, datetime], list[AgendaEntry]] = Hook("agenda")
"""Asks what a person has from one moment to another, as they may see it now. All three moments are in their zone."""


def read_agenda(
    assistant: Assistant, person: Person, start: datetime, end: datetime, now: datetime
) -> list[AgendaEntry]:
    entries = chain.from_iterable(AGENDA.call(assistant, person, start, end, now))
    return sorted(entries, key=lambda each: (get_args(AgendaKind).index(each.kind), each.start))


def reminder_skill(assistant: Assistant) -> AnySkill:
    return ReminderSkill(ReminderStore(assistant.database), partial(read_agenda, assistant))


def my_day_skill(assistant: Assistant) -> AnySkill:
    return MyDaySkill(partial(read_agenda, assistant), MorningMessages(assistant.database))


def agenda_entries(
    assistant: Assistant, person: Person, start: datetime, end: datetime, now: datetime
) -> list[AgendaEntry]:
    office, entries = assistant.offices.of(person), []
    for each in ReminderStore(assistant.database).of(person.id):
        is_later = each.repeats and each.due_at < start
        at = next_occurrence(each.first_at, each.repeats, start, office) if each.repeats and is_later else each.due_at
        if at and start <= at < end:
            entries.append(AgendaEntry("reminder", each.text, at.astimezone(now.tzinfo)))
    return entries


def erase_person(_assistant: Assistant, connection: sa.Connection, person_id: str) -> None:
    for column in reminders.c.person_id, morning_messages.c.id:
        connection.execute(column.table.delete().where(column == person_id))
    erase_notices(connection, person_id, {*ReminderNotice.kinds, *MorningNotice.kinds})
