"""Stores rooms and meetings."""

from collections.abc import Sequence
from dataclasses import asdict, fields
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa

from mishu.db.database import batches, delete_all, insert_all, upsert
from mishu.db.prepared import Prepared
from mishu.features.meetings.tables import bookings, meeting_people, meetings, rooms
from mishu.immutable import immutable, replace
from mishu.language.folding import search_key

LONG_MEETING = timedelta(days=1)
NOT_GRANTED = ("REJECTED", "WITHDRAWN")
"""The stages of approval in which a meeting has no claim on its room."""


@immutable
class RoomRecord:
    id: str
    name: str
    capacity: int | None = None


@immutable
class MeetingRecord:
    id: str
    title: str
    starts_at: datetime
    ends_at: datetime
    room_id: str | None = None
    location: str | None = None
    """A place that is not a listed room."""
    organizer_id: str | None = None
    attendee_ids: tuple[str, ...] = ()
    cancelled: bool = False
    approval: str = "NOT_NEED_AUDIT"
    private: bool = False

    @property
    def member_ids(self) -> tuple[str, ...]:
        """The organiser and the attendees."""
        return tuple(filter(None, (self.organizer_id, *self.attendee_ids)))

    @property
    def holds_room(self) -> bool:
        return not self.cancelled and self.approval not in NOT_GRANTED

    def clashes_with(self, other: "MeetingRecord") -> bool:
        """Whether both want one room at the same time."""
        is_one_room = self.room_id is not None and self.room_id == other.room_id
        overlaps = self.starts_at < other.ends_at and other.starts_at < self.ends_at
        return is_one_room and overlaps and self.holds_room and other.holds_room


_IDS = sa.bindparam("ids", type_=meetings.c.id.type, expanding=True)
_COLUMNS = [meetings.c[field.name] for field in fields(MeetingRecord) if field.name != "attendee_ids"]
_MEETINGS = Prepared(sa.select(*_COLUMNS).where(meetings.c.id.in_(_IDS)))
_MEMBERS = Prepared(
    sa.select(*meeting_people.c["meeting_id", "person_id"]).where(meeting_people.c.meeting_id.in_(_IDS))
)
_ROOMS = sa.select(rooms.c.id, rooms.c.name, rooms.c.capacity).order_by(rooms.c.position, rooms.c.id)
_BOOKED = sa.select(bookings.c.id, bookings.c.echo_id).order_by(bookings.c.id)


def read_rooms(connection: sa.Connection) -> list[RoomRecord]:
    return [RoomRecord(*row) for row in connection.execute(_ROOMS)]


def save_rooms(connection: sa.Connection, records: Sequence[RoomRecord]) -> None:
    """Add or replace rooms by id. New ones join the end of the order, and others keep their place."""
    places = {row.id: row.position for row in connection.execute(_ROOMS.add_columns(rooms.c.position))}
    rows = [
        asdict(record) | {"name_key": search_key(record.name), "position": places.get(record.id) or place}
        for place, record in enumerate(records, max(places.values(), default=0) + 1)
    ]
    upsert(connection, rooms, rows)


def read_meetings(connection: sa.Connection, ids: Sequence[str]) -> list[MeetingRecord]:
    """Read the meetings with these ids that exist. The organiser is not listed among the attendees."""
    records = []
    for batch in batches(ids):
        members: dict[str, set[str]] = {}
        for member in _MEMBERS.rows(connection, {"ids": batch}):
            members.setdefault(member.meeting_id, set()).add(member.person_id)
        for row in _MEETINGS.rows(connection, {"ids": batch}):
            attendees = members.get(row.id, set()) - {row.organizer_id}
            records.append(MeetingRecord(**row._asdict(), attendee_ids=tuple(sorted(attendees))))
    return records


def read_meeting_ends(connection: sa.Connection, id_prefix: str) -> dict[str, datetime]:
    query = sa.select(meetings.c.id, meetings.c.ends_at).where(meetings.c.id.startswith(id_prefix, autoescape=True))
    return {row.id: row.ends_at for row in connection.execute(query)}


def booked_here(connection: sa.Connection) -> set[str]:
    """Return the ids of the meetings that were booked or changed in Mishu, and of their copies in calendars."""
    return {key for row in connection.execute(_BOOKED) for key in row}


def save_imported(connection: sa.Connection, records: Sequence[MeetingRecord], gone: Sequence[str] = ()) -> int:
    """Store what an import or a sync brings, and return how many of its meetings differ from a booking made here.

    A booking stays as it is, except that it may turn private.
    """
    booked = booked_here(connection)
    brought = {record.id: _as_stored(record) for record in records if record.id in booked}
    kept = read_meetings(connection, list(brought))
    hidden = [replace(each, private=True) for each in kept if brought[each.id].private]
    save_meetings(connection, [*(record for record in records if record.id not in booked), *hidden])
    delete_meetings(connection, [key for key in gone if key not in booked])
    return sum(each != brought[each.id] for each in kept)


def delete_meetings(connection: sa.Connection, ids: Sequence[str]) -> None:
    delete_all(connection, meeting_people.c.meeting_id, ids)
    delete_all(connection, meetings.c.id, ids)


def save_meetings(connection: sa.Connection, records: Sequence[MeetingRecord]) -> None:
    """Add or replace meetings by id, skipping those that have not changed."""
    stored = {meeting.id: meeting for meeting in read_meetings(connection, [record.id for record in records])}
    changed = [record for record in map(_as_stored, records) if record != stored.get(record.id)]
    changed.sort(key=lambda record: record.id)  # Inserting in key order is fastest for the indexes.
    upsert(connection, meetings, [_meeting_row(record) for record in changed])
    delete_all(connection, meeting_people.c.meeting_id, [record.id for record in changed if record.id in stored])
    members = [
        {"meeting_id": record.id, "person_id": person_id, "starts_at": record.starts_at}
        for record in changed
        for person_id in record.member_ids
    ]
    insert_all(connection, meeting_people, members)


def _as_stored(record: MeetingRecord) -> MeetingRecord:
    return replace(record, attendee_ids=tuple(sorted(set(record.attendee_ids) - {record.organizer_id})))


def _meeting_row(record: MeetingRecord) -> dict[str, Any]:
    row = {column.name: getattr(record, column.name) for column in _COLUMNS}
    row["long_ends_at"] = record.ends_at if record.ends_at - record.starts_at > LONG_MEETING else None
    return row | {"title_key": search_key(record.title), "location_key": search_key(record.location or "")}
