"""Turns what is due into notices.

A row is claimed in the transaction that stores its notice, so of several processes only one sends it, and a crash
loses nothing.
"""

import logging
from datetime import datetime, time, timedelta

import sqlalchemy as sa

from mishu.assistant import Assistant
from mishu.company.office import Office
from mishu.company.people import Person
from mishu.errors import MishuError, OutageError
from mishu.features.reminders.components import read_agenda
from mishu.features.reminders.my_day.cards import MOST_ENTRIES
from mishu.features.reminders.my_day.morning import as_clock, is_on_leave, next_morning
from mishu.features.reminders.notices import MorningNotice, ReminderNotice
from mishu.features.reminders.records import Reminder, next_occurrence
from mishu.features.reminders.store import REMINDERS
from mishu.features.reminders.tables import morning_messages, reminders

logger = logging.getLogger(__name__)

_BATCH = 500


def send_reminders(assistant: Assistant, now: datetime) -> None:
    with assistant.database.read() as connection:
        due = [Reminder(*row) for row in connection.execute(REMINDERS.where(reminders.c.due_at <= now).limit(_BATCH))]
    for each in due:
        office = assistant.offices.of_or_main(assistant.directory.get(each.person_id))
        again = each.repeats and next_occurrence(each.first_at, each.repeats, now, office)
        claim = reminders.update().values(due_at=again) if again else reminders.delete()
        kind, at = "reminder" if each.text else "alarm", each.due_at.astimezone(office.zone)
        with assistant.database.write() as connection:
            if connection.execute(claim.where(reminders.c.id == each.id, reminders.c.due_at == each.due_at)).rowcount:
                assistant.notices.post(
                    connection, each.person_id, ReminderNotice(kind, "/", {"text": each.text}, at), now
                )


def send_morning_messages(assistant: Assistant, now: datetime) -> None:
    rows = morning_messages.c
    with assistant.database.read() as connection:
        due = connection.execute(sa.select(morning_messages).where(rows.due_at <= now).limit(_BATCH)).all()
    for person_id, minute, due_at in due:
        person = assistant.directory.get(person_id)
        office = assistant.offices.of_or_main(person)
        notice = _morning_notice(assistant, person, office, as_clock(minute), now) if person else None
        claim = morning_messages.update().where(rows.id == person_id, rows.due_at == due_at)
        with assistant.database.write() as connection:
            claimed = connection.execute(claim, {"due_at": next_morning(office, as_clock(minute), now)}).rowcount
            if claimed and notice:
                assistant.notices.post(connection, person_id, notice, now)


def _morning_notice(
    assistant: Assistant, person: Person, office: Office, clock: time | None, now: datetime
) -> MorningNotice | None:
    """Gather today's message, unless its time has not come, the person does not work today, or their work is over."""
    now = now.astimezone(office.zone)
    periods, midnight = office.periods(now.date()), datetime.combine(now.date(), time.min, office.zone)
    due = next_morning(office, clock, midnight - timedelta(seconds=1))
    if not periods or not due <= now < max(periods[-1][1].replace(tzinfo=office.zone), due + timedelta(hours=1)):
        return None
    try:
        entries = read_agenda(assistant, person, midnight, midnight + timedelta(days=1), now)
    except OutageError:
        raise
    except MishuError as error:
        # One person's day that can't be read must not hold up everyone else's.
        logger.warning("A morning message was left out: %s", error)
        return None
    if is_on_leave(entries, periods):
        return None
    return MorningNotice("morning", "/", {}, now.date(), tuple(entries[:MOST_ENTRIES]), len(entries[MOST_ENTRIES:]))
