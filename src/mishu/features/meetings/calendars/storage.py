"""Subscribed calendars, and each one's copy of its meetings."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta

import sqlalchemy as sa
from pydantic import TypeAdapter
from sqlalchemy.exc import IntegrityError

from mishu.db.database import Database, batches, insert_all
from mishu.features.meetings.storage import MeetingRecord
from mishu.features.meetings.tables import calendar_meetings, calendars

_RECORD = TypeAdapter(MeetingRecord)
_copy = calendar_meetings.c


def claim(database: Database, name: str, now: datetime, interval: timedelta) -> bool:
    """Claim a calendar that is due to be fetched. Only one process gets True."""
    is_due = ~calendars.c.tried_at.between(now - interval + timedelta(seconds=1), now + interval)
    with suppress(IntegrityError), database.write() as connection:
        if name not in last_synced(connection):
            connection.execute(calendars.insert(), {"id": name, "tried_at": now})
            return True
        return bool(
            connection.execute(calendars.update().where(calendars.c.id == name, is_due), {"tried_at": now}).rowcount
        )
    return False


def lock(connection: sa.Connection) -> None:
    """Lock every calendar. They share meetings, so only one may be stored at a time."""
    connection.execute(sa.select(calendars.c.id).order_by(calendars.c.id).with_for_update())


def last_synced(connection: sa.Connection) -> dict[str, datetime | None]:
    return {row.id: row.synced_at for row in connection.execute(sa.select(calendars.c.id, calendars.c.synced_at))}


def read_copies(connection: sa.Connection, name: str) -> dict[str, MeetingRecord]:
    contents = connection.scalars(sa.select(_copy.content).where(_copy.calendar_id == name))
    return {record.id: record for record in map(_RECORD.validate_json, contents)}


def read_copy(connection: sa.Connection, name: str, meeting_id: str) -> MeetingRecord | None:
    content = connection.scalar(
        sa.select(_copy.content).where(_copy.calendar_id == name, _copy.meeting_id == meeting_id)
    )
    return _RECORD.validate_json(content) if content else None


def stored_since(connection: sa.Connection, name: str, moment: datetime) -> set[str]:
    """Return the ids of the copies that were stored in the hour after that moment."""
    is_later = (_copy.changed_at > moment) & (_copy.changed_at < moment + timedelta(hours=1))
    return set(connection.scalars(sa.select(_copy.meeting_id).where(_copy.calendar_id == name, is_later)))


def copies_of(connection: sa.Connection, ids: Sequence[str]) -> dict[str, list[MeetingRecord]]:
    """Return every calendar's copy of each meeting, with the most recently changed copy last."""
    found: dict[str, list[MeetingRecord]] = {}
    for batch in batches(ids):
        query = (
            sa.select(_copy.content).where(_copy.meeting_id.in_(batch)).order_by(_copy.changed_at, _copy.calendar_id)
        )
        for record in map(_RECORD.validate_json, connection.scalars(query)):
            found.setdefault(record.id, []).append(record)
    return found


def replace_copies(
    connection: sa.Connection, name: str, fresh: Sequence[MeetingRecord], gone: Sequence[str], now: datetime
) -> None:
    for batch in batches([*gone, *(record.id for record in fresh)]):
        connection.execute(calendar_meetings.delete().where(_copy.calendar_id == name, _copy.meeting_id.in_(batch)))
    rows = [
        {"calendar_id": name, "meeting_id": record.id, "content": _RECORD.dump_json(record).decode(), "changed_at": now}
        for record in fresh
    ]
    insert_all(connection, calendar_meetings, rows)


def mark_synced(connection: sa.Connection, name: str, now: datetime) -> None:
    connection.execute(calendars.update().where(calendars.c.id == name), {"synced_at": now})


def drop(connection: sa.Connection, name: str) -> list[str]:
    """Delete a calendar, and return the ids of the meetings that it had."""
    ids = list(connection.scalars(sa.select(_copy.meeting_id).where(_copy.calendar_id == name)))
    connection.execute(calendar_meetings.delete().where(_copy.calendar_id == name))
    connection.execute(calendars.delete().where(calendars.c.id == name))
    return ids
