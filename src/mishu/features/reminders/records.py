"""A reminder, and when a repeating one is next due."""

from calendar import monthrange
from datetime import date, datetime, timedelta
from typing import Literal

from mishu.company.office import Office
from mishu.immutable import immutable

Repeat = Literal["day", "workday", "week", "month"]

_LOOK_AHEAD_DAYS = 400


@immutable
class Reminder:
    id: int
    person_id: str
    text: str
    due_at: datetime
    first_at: datetime
    repeats: Repeat | None


def next_occurrence(first: datetime, repeats: Repeat, after: datetime, office: Office) -> datetime | None:
    """Return the first time later than `after` in the series that `first` begins, on the office's wall clock."""
    first = first.astimezone(office.zone)
    start = max(first, after.astimezone(office.zone)).date()
    days = (start + timedelta(days=later) for later in range(_LOOK_AHEAD_DAYS))
    moments = (datetime.combine(day, first.timetz()) for day in days if _falls_on(day, first.date(), repeats, office))
    return next((moment for moment in moments if moment > after), None)


def _falls_on(day: date, first: date, repeats: Repeat, office: Office) -> bool:
    if repeats == "week":
        return day.weekday() == first.weekday()
    if repeats == "month":
        return day.day == min(first.day, monthrange(day.year, day.month)[1])
    return repeats == "day" or bool(office.periods(day))
