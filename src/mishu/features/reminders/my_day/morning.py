"""Who wants a morning message, and when the next one is due."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta

import sqlalchemy as sa

from mishu.company.commitments import AgendaEntry
from mishu.company.office import Office
from mishu.company.roster import WorkPeriod
from mishu.db.database import Database, upsert
from mishu.features.reminders.tables import morning_messages
from mishu.immutable import immutable


@immutable
class MorningSetting:
    is_on: bool
    clock: time | None = None
    """None for when the person's work starts."""


@immutable
class MorningMessages:
    database: Database

    def setting(self, person_id: str) -> MorningSetting:
        query = sa.select(morning_messages.c.minute).where(morning_messages.c.id == person_id)
        with self.database.read() as connection:
            row = connection.execute(query).first()
        return MorningSetting(True, as_clock(row.minute)) if row else MorningSetting(False)

    def save(self, person_id: str, setting: MorningSetting, office: Office, now: datetime) -> None:
        clock = setting.clock
        row = {"minute": clock and clock.hour * 60 + clock.minute, "due_at": next_morning(office, clock, now)}
        with self.database.write() as connection:
            if setting.is_on:
                upsert(connection, morning_messages, [row | {"id": person_id}])
            else:
                connection.execute(morning_messages.delete().where(morning_messages.c.id == person_id))


def as_clock(minute: int | None) -> time | None:
    return None if minute is None else time(*divmod(minute, 60))


def next_morning(office: Office, clock: time | None, after: datetime) -> datetime:
    """Return the next time to send. Days off have one too, since the calendar or the roster may change by then."""
    today = after.astimezone(office.zone).date()
    days = today, today + timedelta(days=1)
    moments = (datetime.combine(day, clock or (office.shifts(day) or office.hours)[0][0], office.zone) for day in days)
    return next(moment for moment in moments if moment > after)


def is_on_leave(entries: Sequence[AgendaEntry], periods: Sequence[WorkPeriod]) -> bool:
    """Whether the person's own leave covers each of these working periods."""
    leave = [(each.start, each.end) for each in entries if each.kind == "own_leave" and each.end]
    return all(
        any(start.replace(tzinfo=None) <= opens and closes <= end.replace(tzinfo=None) for start, end in leave)
        for opens, closes in periods
    )
