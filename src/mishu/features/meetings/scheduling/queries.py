"""Reads the meetings of a period, in a time that depends on the period and not on the size of the table."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from mishu.db.database import batches
from mishu.db.prepared import Prepared
from mishu.features.meetings.storage import LONG_MEETING, NOT_GRANTED
from mishu.features.meetings.tables import bookings, calendar_meetings, meeting_people, meetings
from mishu.immutable import immutable

_row = meetings.c
_TIMES = sa.select(_row.id, _row.starts_at, _row.ends_at, _row.cancelled)
# The other bounds are applied in Python, since with them a planner may choose an index that reads whole years.
_PERIODS = (
    _row.starts_at.between(sa.bindparam("earliest"), sa.bindparam("end")),
    _row.long_ends_at > sa.bindparam("start"),
)
_BY_ROOM = [
    Prepared(_TIMES.add_columns(_row.room_id).where(period, _row.approval.not_in(NOT_GRANTED))) for period in _PERIODS
]
_MEMBER_PERIODS = (meeting_people.c.starts_at.between(sa.bindparam("earliest"), sa.bindparam("end")), _PERIODS[1])
_BY_PERSON = [
    Prepared(
        _TIMES.add_columns(meeting_people.c.person_id)
        .join_from(meetings, meeting_people)
        .where(period, meeting_people.c.person_id.in_(sa.bindparam("people", expanding=True)))
    )
    for period in _MEMBER_PERIODS
]
_SEQUENCES = sa.select(bookings.c.id, bookings.c.sequence).where(bookings.c.id.in_(sa.bindparam("ids", expanding=True)))
_CALENDAR = (
    sa.select(calendar_meetings.c.calendar_id)
    .where(calendar_meetings.c.meeting_id == sa.bindparam("id"))
    .where(~sa.exists().where(bookings.c.id == sa.bindparam("id")))
    .order_by(calendar_meetings.c.calendar_id)
)


@immutable
class Occupancy:
    """A meeting's claim on a room or a person."""

    meeting_id: str
    start: datetime
    end: datetime
    cancelled: bool
    holder: str
    """The id of the room or of the person."""


def room_occupancies(connection: sa.Connection, start: datetime, end: datetime) -> list[Occupancy]:
    return _overlapping(connection, _BY_ROOM, start, end)


def person_occupancies(
    connection: sa.Connection, people: Collection[str], start: datetime, end: datetime
) -> list[Occupancy]:
    groups = batches(list(people))
    return [each for group in groups for each in _overlapping(connection, _BY_PERSON, start, end, people=group)]


def read_sequences(connection: sa.Connection, ids: Sequence[str]) -> dict[str, int]:
    return {row.id: row.sequence for batch in batches(ids) for row in connection.execute(_SEQUENCES, {"ids": batch})}


def holding_calendars(connection: sa.Connection, meeting_id: str) -> list[str]:
    """Return the names of the subscribed calendars that the meeting comes from."""
    return list(connection.scalars(_CALENDAR, {"id": meeting_id}))


def _overlapping(
    connection: sa.Connection,
    queries: Sequence[Prepared],
    start: datetime,
    end: datetime,
    **more: Any,
) -> list[Occupancy]:
    values = {"earliest": start - LONG_MEETING, "start": start, "end": end} | more
    rows = (row for query in queries for row in query.rows(connection, values))
    # A long meeting that starts in the period is found by both queries.
    return list(dict.fromkeys(Occupancy(*row) for row in rows if row[4] and row[1] < end and row[2] > start))
