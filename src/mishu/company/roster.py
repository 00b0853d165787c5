"""Rosters: the shifts that a person works in place of their office's hours, a month at a time."""

import json
from collections.abc import Mapping
from datetime import date, datetime, time, timedelta

from mishu.immutable import immutable

WorkPeriod = tuple[datetime, datetime]


@immutable
class RosterShift:
    minutes: tuple[tuple[int, int], ...]
    """Its stretches of work between breaks, in minutes from the midnight before it starts."""
    name: str = ""

    def on(self, day: date) -> tuple[WorkPeriod, ...]:
        midnight = datetime.combine(day, time.min)
        return tuple((midnight + timedelta(minutes=a), midnight + timedelta(minutes=b)) for a, b in self.minutes)

    def __str__(self) -> str:
        hours = ", ".join(f"{opens:%H:%M}-{closes:%H:%M}" for opens, closes in self.on(date.min))
        return f"{self.name} {hours}".strip()


RosterMonth = Mapping[int, RosterShift]
"""By the day of the month. A day that it leaves out is a day off."""


class Roster:
    """One person's rostered months, each known by its first day and decoded when first needed."""

    def __init__(self, stored: Mapping[date, str]) -> None:
        self._stored = stored
        self._decoded: dict[date, RosterMonth] = {}

    def __bool__(self) -> bool:
        return bool(self._stored)

    def month(self, day: date) -> RosterMonth | None:
        """The month that holds this day, or None if it is not rostered."""
        if not self._stored or (first := day.replace(day=1)) not in self._stored:
            return None
        if first not in self._decoded:
            self._decoded[first] = {
                int(number): RosterShift(tuple(map(tuple, shift["minutes"])), shift["name"])
                for number, shift in json.loads(self._stored[first]).items()
            }
        return self._decoded[first]

    def shift(self, day: date) -> RosterShift | None:
        return (self.month(day) or {}).get(day.day)

    def with_months(self, months: Mapping[date, RosterMonth]) -> "Roster":
        return Roster({**self._stored, **{first: encode_month(month) for first, month in months.items()}})


NO_ROSTER = Roster({})


def encode_month(month: RosterMonth) -> str:
    return json.dumps({day: {"minutes": shift.minutes, "name": shift.name} for day, shift in sorted(month.items())})
