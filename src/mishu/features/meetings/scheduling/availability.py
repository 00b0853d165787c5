"""Free rooms, common free time, and who can't come."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime, timedelta
from typing import Literal

from mishu.company.commitments import TimeAway
from mishu.company.office import Offices
from mishu.company.people import Person
from mishu.features.meetings.scheduling.schedule import MeetingSchedule
from mishu.features.meetings.storage import RoomRecord
from mishu.immutable import immutable

Interval = tuple[datetime, datetime]
ReadTimeAway = Callable[[Person, Sequence[Person], datetime, datetime], list[TimeAway] | None]
"""Given the asker, some people and a period, their leave, or None if an outside system keeps it."""


@immutable
class Unavailable:
    person: Person
    reason: Literal["away", "busy", "off_duty"]
    """Leave that the team calendar does not show the asker is only `busy`."""


@immutable
class FreeTime:
    intervals: list[Interval]
    counts_leave: bool
    """False if an outside system keeps the leave, so that Mishu could not take it out."""


@immutable
class Availability:
    """Every time is aware. `ignoring` is the id of a meeting that is being moved."""

    schedule: MeetingSchedule
    offices: Offices
    time_away: ReadTimeAway

    def free_rooms(
        self, asker: Person, start: datetime, end: datetime, ignoring: str | None = None
    ) -> list[RoomRecord]:
        """Return the rooms that are free for the whole period, in their table's order."""
        taken = {each.holder for each in self.schedule.taken_rooms(asker, start, end) if each.meeting_id != ignoring}
        return [room for room in self.schedule.rooms() if room.id not in taken]

    def room_free_time(self, asker: Person, room_id: str, start: datetime, end: datetime) -> list[Interval]:
        taken = [
            (each.start, each.end) for each in self.schedule.taken_rooms(asker, start, end) if each.holder == room_id
        ]
        return without([(start, end)], taken)

    def free_time(self, asker: Person, people: Sequence[Person], start: datetime, end: datetime) -> FreeTime:
        """Return the working time that these people share, less their meetings and leave, in `start`'s zone."""
        away = self.time_away(asker, people, start, end)
        blocked = [(each.start, each.end) for each in self.schedule.busy_people(people, start, end)]
        blocked += [(each.start, each.end) for each in away or ()]
        for person in people:
            blocked += without([(start, end)], self.working_time(person, start, end))
        return FreeTime(without([(start, end)], blocked), away is not None)

    def unavailable(
        self, asker: Person, people: Sequence[Person], start: datetime, end: datetime, ignoring: str | None = None
    ) -> list[Unavailable]:
        """Return those of the people who can't attend the whole period, in the order given."""
        away = self.time_away(asker, people, start, end) or []
        busy = {each.holder for each in self.schedule.busy_people(people, start, end) if each.meeting_id != ignoring}
        busy |= {each.person_id for each in away}
        shown = {each.person_id for each in away if each.is_shown}
        found = []
        for person in people:
            if person.id in busy:
                found.append(Unavailable(person, "away" if person.id in shown else "busy"))
            elif not self._is_on_duty(person, start, end):
                found.append(Unavailable(person, "off_duty"))
        return found

    def working_time(self, person: Person, start: datetime, end: datetime) -> list[Interval]:
        """Return the person's hours or shifts on the days that the period touches, and on the day before."""
        office = self.offices.of_or_main(person)
        first, last = start.astimezone(office.zone).date(), end.astimezone(office.zone).date()
        days = (first + timedelta(days=later) for later in range(-1, (last - first).days + 1))
        periods = (period for day in days for period in office.periods(day))
        return [(opens.replace(tzinfo=office.zone), closes.replace(tzinfo=office.zone)) for opens, closes in periods]

    def _is_on_duty(self, person: Person, start: datetime, end: datetime) -> bool:
        """Whether the period starts and ends in working time. It may run through a break."""
        working = self.working_time(person, start, end)
        return any(a <= start < b for a, b in working) and any(a < end <= b for a, b in working)


def without(intervals: Iterable[Interval], blocked: Iterable[Interval]) -> list[Interval]:
    """Return what is left of the intervals, each in its own zone."""
    left, cuts = [], sorted(blocked)
    for start, end in intervals:
        at = start
        for opens, closes in cuts:
            if opens < closes and opens < end and closes > at:
                if opens > at:
                    left.append((at, opens.astimezone(start.tzinfo)))
                at = closes.astimezone(start.tzinfo)
        if at < end:
            left.append((at, end))
    return left


def smallest_room(rooms: Iterable[RoomRecord], seats: int) -> RoomRecord | None:
    """Return the smallest room with enough seats, or else the first whose size is not known."""
    fitting = [room for room in rooms if room.capacity is None or room.capacity >= seats]
    return min(fitting, key=lambda room: (room.capacity is None, room.capacity or 0), default=None)
