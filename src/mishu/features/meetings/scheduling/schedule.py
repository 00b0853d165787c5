"""Who and what is in which meeting, from the built-in table and the company's booking system."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from mishu.company.directory import read_people, read_people_by_id
from mishu.company.people import Person
from mishu.db.database import Database
from mishu.features.meetings.booking import Meeting, MeetingSearch, Query
from mishu.features.meetings.members import member_ids
from mishu.features.meetings.scheduling.changes import meeting_uid
from mishu.features.meetings.scheduling.queries import (
    Occupancy,
    person_occupancies,
    read_sequences,
    room_occupancies,
)
from mishu.features.meetings.storage import MeetingRecord, RoomRecord, read_meetings, read_rooms
from mishu.immutable import immutable, replace
from mishu.language.folding import search_key

if TYPE_CHECKING:
    from mishu.features.meetings.remote_booking.system import RemoteBooking

_PAGE = 200
_MOST_REMOTE = 2000
_SECOND = timedelta(seconds=1)


@immutable
class MeetingView:
    """A meeting as one person may see it. Of another's private meeting, only the time and the room are left."""

    record: MeetingRecord
    is_hidden: bool
    room: RoomRecord | None
    organizer: Person | None
    attendees: tuple[Person, ...]
    sequence: int

    @property
    def uid(self) -> str:
        return meeting_uid(self.record.id)

    @property
    def place(self) -> str | None:
        return self.room.name if self.room else self.record.location


@immutable
class MeetingSchedule:
    """Every time is aware. With a booking system, a method that takes a period may raise SearchFailedError."""

    database: Database
    remote: "RemoteBooking | None"

    def rooms(self) -> list[RoomRecord]:
        """Return the rooms in their table's order."""
        with self.database.read() as connection:
            return read_rooms(connection)

    def meeting(self, viewer: Person, meeting_id: str, around: datetime | None = None) -> MeetingView | None:
        """Return the meeting if the viewer may see it. A booking system's is found only by a moment within it."""
        listed = self.remote_meetings(viewer, around, around + timedelta(minutes=1), False) if around else []
        views = self._views(viewer, [meeting_id], [each for each in listed if each.id == meeting_id])
        return next((view for view in views if not view.is_hidden), None)

    def meetings_of(
        self, person: Person, start: datetime, end: datetime, with_cancelled: bool = False
    ) -> list[MeetingView]:
        """Return the meetings that the person organises or attends, as they see them, earliest first."""
        views = self._views(person, (), self.records_of(person, start, end))
        return [view for view in views if with_cancelled or not view.record.cancelled]

    def records_of(self, person: Person, start: datetime, end: datetime) -> list[MeetingRecord]:
        """Return the person's meetings, cancelled ones too, without looking up their rooms and people."""
        with self.database.read() as connection:
            ids = [each.meeting_id for each in person_occupancies(connection, [person.id], start, end)]
            stored = read_meetings(connection, ids)
        return [*stored, *self.remote_meetings(person, start, end, True)]

    def in_rooms(self, viewer: Person, start: datetime, end: datetime) -> list[MeetingView]:
        """Return the meetings that hold a room, earliest first."""
        with self.database.read() as connection:
            ids = [each.meeting_id for each in room_occupancies(connection, start, end)]
        views = self._views(viewer, ids, self.remote_meetings(viewer, start, end, False))
        return [view for view in views if view.room and view.record.holds_room]

    def taken_rooms(self, asker: Person, start: datetime, end: datetime) -> list[Occupancy]:
        with self.database.read() as connection:
            found = room_occupancies(connection, start, end)
        listed = self.remote_meetings(asker, start, end, False)
        found += [_occupancy(each, each.room_id) for each in listed if each.room_id and each.holds_room]
        return [each for each in found if not each.cancelled]

    def busy_people(self, people: Sequence[Person], start: datetime, end: datetime) -> list[Occupancy]:
        with self.database.read() as connection:
            found = person_occupancies(connection, [person.id for person in people], start, end)
        found += [
            _occupancy(each, person.id) for person in people for each in self.remote_meetings(person, start, end, True)
        ]
        return [each for each in found if not each.cancelled]

    def _views(self, viewer: Person, ids: Collection[str], listed: Sequence[MeetingRecord]) -> list[MeetingView]:
        with self.database.read() as connection:
            records = {each.id: each for each in (*read_meetings(connection, list(ids)), *listed)}
            if not records:
                return []
            rooms = {room.id: room for room in read_rooms(connection)}
            people = read_people_by_id(connection, {key for each in records.values() for key in each.member_ids})
            sequences = read_sequences(connection, list(records))

        def view(record: MeetingRecord) -> MeetingView:
            if is_hidden := record.private and viewer.id not in record.member_ids:
                record = replace(record, title="", location=None, organizer_id=None, attendee_ids=())
            attendees = tuple(people[key] for key in record.attendee_ids)
            room, organizer = rooms.get(record.room_id or ""), people.get(record.organizer_id or "")
            return MeetingView(record, is_hidden, room, organizer, attendees, sequences.get(record.id, 0))

        return [view(each) for each in sorted(records.values(), key=lambda each: (each.starts_at, each.id))]

    def remote_meetings(self, asker: Person, start: datetime, end: datetime, only_own: bool) -> list[MeetingRecord]:
        """Search the booking system, in `start`'s zone."""
        if not self.remote:
            return []
        first, last = start + _SECOND, end.astimezone(start.tzinfo) - _SECOND
        query: Query = {"isBookUser": 0, "meetingTimeStart": f"{first:%F %T}", "meetingTimeEnd": f"{last:%F %T}"}
        found: list[Meeting] = []
        while len(found) < _MOST_REMOTE:
            page = self.remote.search(MeetingSearch(query, asker.id, start, only_own, len(found), _PAGE))
            found += page.meetings
            if not page.meetings or len(found) >= page.total:
                break
        return self._as_records([each for each in found if each.start < end and each.end > start])

    def _as_records(self, listed: Sequence[Meeting]) -> list[MeetingRecord]:
        if not listed:
            return []
        with self.database.read() as connection:
            people, rooms = read_people(connection), {search_key(room.name): room.id for room in read_rooms(connection)}
        organizers = member_ids([each.members[:1] if each.organizer else () for each in listed], people)
        members = member_ids([each.members for each in listed], people)
        return [
            MeetingRecord(
                id=each.id,
                title=each.title,
                starts_at=each.start,
                ends_at=each.end,
                room_id=(room_id := rooms.get(search_key(each.room or ""))),
                location=None if room_id else each.room,
                organizer_id=min(organizer, default=None),
                attendee_ids=tuple(sorted(everyone - organizer)),
                cancelled=each.status == "CANCELED",
                approval=each.approval,
                private=each.private,
            )
            for each, organizer, everyone in zip(listed, organizers, members, strict=True)
        ]


def _occupancy(record: MeetingRecord, holder: str) -> Occupancy:
    return Occupancy(record.id, record.starts_at, record.ends_at, record.cancelled, holder)
