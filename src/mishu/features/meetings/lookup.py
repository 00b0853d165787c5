"""Looks up meetings with their members, in the built-in table and in the company's booking system."""

from collections.abc import Collection, Sequence
from datetime import date, datetime, time, timedelta
from typing import TYPE_CHECKING

import sqlalchemy as sa

from mishu.company.directory import read_people
from mishu.company.office import Offices
from mishu.company.people import Person
from mishu.db.columns import ID_LENGTH
from mishu.db.database import Database
from mishu.features.meetings.booking import Meeting, MeetingSearch, Query
from mishu.features.meetings.members import member_ids
from mishu.features.meetings.storage import read_meetings
from mishu.features.meetings.tables import meetings
from mishu.immutable import immutable

if TYPE_CHECKING:
    from mishu.features.meetings.remote_booking.system import RemoteBooking

_PAGE = 200
_MOST_A_DAY = 2000


@immutable
class MeetingDetails:
    id: str
    title: str
    start: datetime
    private: bool
    members: frozenset[str]
    """The ids of the organiser and the attendees."""
    is_remote: bool = False
    """True if it comes from the booking system, which does not report its changes."""

    def is_open_to(self, person_id: str) -> bool:
        return not self.private or person_id in self.members


@immutable
class MeetingLookup:
    """Finds meetings by id or by day.

    A method that takes a day asks the booking system, if there is one, and may raise SearchFailedError.
    """

    database: Database
    offices: Offices
    remote: "RemoteBooking | None"

    def stored(self, ids: Collection[str]) -> dict[str, MeetingDetails]:
        """Return those meetings of the built-in table by id, private ones included."""
        with self.database.read() as connection:
            records = read_meetings(connection, list(ids))
        return {
            each.id: MeetingDetails(
                each.id,
                each.title,
                each.starts_at,
                each.private,
                frozenset(each.member_ids),
            )
            for each in records
        }

    def find(self, person: Person, meeting_id: str, day: date) -> MeetingDetails | None:
        """Return the meeting if the person may see it. A booking system can be searched by day, but not by id."""
        stored = self.stored([meeting_id]).get(meeting_id)
        return self.find_remote(person, meeting_id, day) or (
            stored if stored and stored.is_open_to(person.id) else None
        )

    def find_remote(self, person: Person, meeting_id: str, day: date) -> MeetingDetails | None:
        return next(iter(self._details([each for each in self._search(person, day) if each.id == meeting_id])), None)

    def on_day(self, person: Person, day: date) -> list[MeetingDetails]:
        """Return the meetings that start that day, are not cancelled and are open to the person, earliest first."""
        start, end = self._bounds(person, day)
        query = sa.select(meetings.c.id).where(meetings.c.starts_at.between(start, end), ~meetings.c.cancelled)
        with self.database.read() as connection:
            ids = connection.scalars(query).all()
        found = {key: each for key, each in self.stored(ids).items() if each.is_open_to(person.id)}
        booked = [
            each for each in self._search(person, day) if each.status != "CANCELED" and start <= each.start <= end
        ]
        found |= {each.id: each for each in self._details(booked)}
        return sorted(found.values(), key=lambda each: (each.start, each.id))

    def day_of(self, person: Person, moment: datetime) -> date:
        return moment.astimezone(self.offices.get(person.office).zone).date()

    def _bounds(self, person: Person, day: date) -> tuple[datetime, datetime]:
        start = datetime.combine(day, time(), self.offices.get(person.office).zone)
        return start, start + timedelta(days=1, seconds=-1)

    def _search(self, person: Person, day: date) -> list[Meeting]:
        start, end = self._bounds(person, day)
        query: Query = {"isBookUser": 0, "meetingTimeStart": f"{start:%F %T}", "meetingTimeEnd": f"{end:%F %T}"}
        found: list[Meeting] = []
        while self.remote and len(found) < _MOST_A_DAY:
            page = self.remote.search(MeetingSearch(query, person.id, start, False, len(found), _PAGE))
            found += page.meetings
            if not page.meetings or len(found) >= page.total:
                break
        return [each for each in found if len(each.id) <= ID_LENGTH]

    def _details(self, booked: Sequence[Meeting]) -> list[MeetingDetails]:
        if not booked:
            return []
        with self.database.read() as connection:
            people = read_people(connection)
        return [
            MeetingDetails(each.id, each.title, each.start, each.private or each.may_be_private, members, True)
            for each, members in zip(booked, member_ids([each.members for each in booked], people), strict=True)
        ]
