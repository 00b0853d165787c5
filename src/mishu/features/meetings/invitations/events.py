"""A meeting as a calendar app is told of it."""

from collections.abc import Mapping
from datetime import datetime
from urllib.parse import quote

import sqlalchemy as sa

from mishu.company.directory import read_people_by_id
from mishu.company.people import Person
from mishu.features.meetings.storage import MeetingRecord, read_rooms
from mishu.immutable import immutable


def calendar_address(person: Person) -> str:
    """Return the address by which an event names the person. One with no email gets an address that Mishu reads."""
    return f"mailto:{person.email}" if person.email else f"urn:x-mishu:{quote(person.id, safe='')}"


@immutable
class EventMember:
    id: str
    name: str
    address: str

    @classmethod
    def of(cls, person: Person) -> "EventMember":
        return cls(person.id, person.name, calendar_address(person))


@immutable
class EventIdentity:
    """What tells a calendar app which event this is, and which of two versions is the later."""

    uid: str
    sequence: int = 0
    recurrence_id: str | None = None
    """The occurrence of a series, as iCalendar writes a date or a time in UTC."""
    description: str = ""
    """An outside calendar's notes on the event, which an update must repeat so as not to erase them."""


@immutable
class CalendarEvent:
    """It is stored in notices, so its field names must stay."""

    identity: EventIdentity
    changed_at: datetime
    title: str
    start: datetime
    end: datetime
    place: str | None = None
    organizer: EventMember | None = None
    attendees: tuple[EventMember, ...] = ()
    status: str = "CONFIRMED"
    private: bool = False


@immutable
class MeetingNames:
    """The people and rooms that some meetings refer to, by id."""

    people: Mapping[str, Person]
    rooms: Mapping[str, str]

    @classmethod
    def read(cls, connection: sa.Connection, *meetings: MeetingRecord | None) -> "MeetingNames":
        people = read_people_by_id(connection, {key for each in meetings if each for key in each.member_ids})
        return cls(people, {room.id: room.name for room in read_rooms(connection)})

    def place(self, meeting: MeetingRecord) -> str | None:
        return self.rooms.get(meeting.room_id or "", meeting.location)

    def event(self, meeting: MeetingRecord, identity: EventIdentity, at: datetime) -> CalendarEvent:
        organizer = self.people.get(meeting.organizer_id or "")
        return CalendarEvent(
            identity=identity,
            changed_at=at,
            title=meeting.title,
            start=meeting.starts_at,
            end=meeting.ends_at,
            place=self.place(meeting),
            organizer=EventMember.of(organizer) if organizer else None,
            attendees=tuple(EventMember.of(self.people[key]) for key in meeting.attendee_ids),
            status=event_status(meeting),
            private=meeting.private,
        )


def event_status(meeting: MeetingRecord) -> str:
    is_settled = meeting.approval in ("PASSED", "NOT_NEED_AUDIT")
    return "CANCELLED" if meeting.cancelled else "CONFIRMED" if is_settled else "TENTATIVE"
