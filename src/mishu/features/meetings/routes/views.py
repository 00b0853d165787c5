"""A person's week, the rooms' day and one meeting, as the pages and the API give them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from typing import Self

from pydantic import BaseModel

from mishu.clock import Clock
from mishu.company.people import Person
from mishu.features.meetings.booking import SearchFailedError
from mishu.features.meetings.paths import meeting_page
from mishu.features.meetings.scheduling.availability import Availability, without
from mishu.features.meetings.scheduling.schedule import MeetingView
from mishu.features.meetings.storage import RoomRecord
from mishu.language.locale import Locale
from mishu.refusals import NotFoundError, OutsideSystemError
from mishu.schemas import Colleague

_DAY = timedelta(days=1)
_USUAL_HOURS = (8, 19)


class TimeRange(BaseModel):
    start: datetime
    end: datetime


class OwnLeave(TimeRange):
    approved: bool


class ShownMeeting(TimeRange):
    """Of another person's private meeting, only the time and the room are given."""

    id: str | None
    page: str | None
    title: str
    room_id: str | None
    place: str | None
    organizer: Colleague | None
    attendees: list[Colleague]
    cancelled: bool
    approval: str
    private: bool
    minutes: str | None = None
    """The page of its minutes, if the reader may see them."""

    @classmethod
    def of(cls, view: MeetingView, zone: tzinfo, minutes: str | None = None) -> Self:
        record = view.record
        return cls(
            id=None if view.is_hidden else record.id,
            page=None if view.is_hidden else meeting_page(record.id, record.starts_at),
            title=record.title,
            start=record.starts_at.astimezone(zone),
            end=record.ends_at.astimezone(zone),
            room_id=record.room_id,
            place=view.place,
            organizer=Colleague.of(view.organizer) if view.organizer else None,
            attendees=list(map(Colleague.of, view.attendees)),
            cancelled=record.cancelled,
            approval=record.approval,
            private=record.private,
            minutes=minutes,
        )


class MeetingDay(BaseModel):
    day: date
    is_worked: bool
    holiday: str | None
    meetings: list[ShownMeeting]
    leave: list[OwnLeave]


class MeetingWeek(BaseModel):
    today: date
    days: list[MeetingDay]


class RoomDay(BaseModel):
    room: RoomRecord
    meetings: list[ShownMeeting]
    free: list[TimeRange]
    """What can still be booked within the hours shown."""


class RoomsDay(TimeRange):
    """`start` and `end` are the hours shown, which take in the reader's working time and all the day's meetings."""

    today: date
    day: date
    rooms: list[RoomDay]


@contextmanager
def refusing_outage() -> Iterator[None]:
    """Refuse the request if the booking system is down, so that nobody takes an empty answer for a free day."""
    try:
        yield
    except SearchFailedError as error:
        raise OutsideSystemError("booking_system_down") from error


@dataclass(frozen=True)
class MeetingViews:
    availability: Availability
    minutes_pages: Callable[[Person, Sequence[str]], dict[str, str]]
    clock: Clock

    def now(self, person: Person) -> datetime:
        return self.clock().astimezone(self.availability.offices.of(person).zone)

    def week(self, person: Person, day: date | None, locale: Locale) -> MeetingWeek:
        office, today = self.availability.offices.of(person), self.now(person).date()
        monday = datetime.combine(day or today, time(), office.zone) - (day or today).weekday() * _DAY
        with refusing_outage():
            found = self.availability.schedule.meetings_of(person, monday, monday + 7 * _DAY, with_cancelled=True)
        meetings = self._shown(person, found)
        leave = self.availability.time_away(person, [person], monday, monday + 7 * _DAY) or []
        days = []
        for start in (monday + later * _DAY for later in range(7)):
            end, is_worked = start + _DAY, bool(office.shifts(start.date()))
            away = [each for each in leave if is_worked and each.start < end and each.end > start]
            days.append(
                MeetingDay(
                    day=start.date(),
                    is_worked=is_worked,
                    holiday=office.holiday(start.date(), locale),
                    meetings=[
                        each for each in meetings if each.start < end and (each.end > start or each.start == start)
                    ],
                    leave=[OwnLeave(start=each.start, end=each.end, approved=each.is_approved) for each in away],
                )
            )
        return MeetingWeek(today=today, days=days)

    def rooms(self, person: Person, day: date | None) -> RoomsDay:
        now, schedule = self.now(person), self.availability.schedule
        midnight = datetime.combine(day or now.date(), time(), now.tzinfo)
        with refusing_outage():
            meetings = self._shown(person, schedule.in_rooms(person, midnight, midnight + _DAY))
        worked = self.availability.working_time(person, midnight, midnight)
        periods = [*((each.start, each.end) for each in meetings), *(each for each in worked if each[1] > midnight)]
        edges = [midnight.replace(hour=hour) for hour in _USUAL_HOURS] + [edge for each in periods for edge in each]
        start = max(midnight, min(edges).replace(minute=0, second=0))
        end = min(midnight + _DAY, (max(edges) + timedelta(minutes=59)).replace(minute=0, second=0))
        past = start, now.replace(minute=now.minute // 30 * 30, second=0, microsecond=0)
        rooms = []
        for room in schedule.rooms():
            held = [each for each in meetings if each.room_id == room.id]
            free = without([(start, end)], [past, *((each.start, each.end) for each in held)])
            rooms.append(
                RoomDay(room=room, meetings=held, free=[TimeRange(start=a, end=b) for a, b in free if b > now])
            )
        return RoomsDay(today=now.date(), day=midnight.date(), start=start, end=end, rooms=rooms)

    def find(self, person: Person, meeting_id: str, *moments: datetime | None) -> MeetingView:
        """Return a meeting that the person may see. A booking system is searched at each of the moments."""
        zone, schedule = self.availability.offices.of(person).zone, self.availability.schedule
        around: list[datetime | None] = [each.astimezone(zone) for each in moments if each]
        with refusing_outage():
            for moment in around or [None]:
                if view := schedule.meeting(person, meeting_id, moment):
                    return view
        raise NotFoundError("no_such_meeting")

    def shown(self, person: Person, view: MeetingView) -> ShownMeeting:
        return self._shown(person, [view])[0]

    def _shown(self, person: Person, views: Sequence[MeetingView]) -> list[ShownMeeting]:
        zone = self.availability.offices.of(person).zone
        minutes = self.minutes_pages(person, [each.record.id for each in views if not each.is_hidden])
        return [ShownMeeting.of(each, zone, minutes.get(each.record.id)) for each in views]
