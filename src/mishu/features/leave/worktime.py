"""Arithmetic on a person's working time. Moments are their office's wall clock.

A shift belongs to the day on which it starts, even past midnight.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date, datetime, time, timedelta
from itertools import islice

from mishu.company.office import Office
from mishu.company.roster import WorkPeriod

LONGEST_LEAVE_DAYS = 366

_MINUTE = timedelta(minutes=1)


def working_intervals(office: Office, start: datetime, end: datetime) -> list[WorkPeriod]:
    """The working time between two moments."""
    return [period for _, period in _worked(office, start, end)]


def minutes_by_day(office: Office, start: datetime, end: datetime) -> Counter[date]:
    minutes: Counter[date] = Counter()
    for day, (opens, closes) in _worked(office, start, end):
        minutes[day] += (closes - opens) // _MINUTE
    return minutes


def periods_by_day(office: Office, start: datetime, end: datetime) -> dict[date, WorkPeriod]:
    """The first and last working moment that a period holds on each of its days."""
    found: dict[date, WorkPeriod] = {}
    for day, (opens, closes) in _worked(office, start, end):
        found[day] = found[day][0] if day in found else opens, closes
    return found


def day_length(office: Office, day: date) -> int:
    """The minutes of one day of leave on that date: the person's shift, or else the ordinary day then."""
    shift = office.roster_shift(day)
    return sum(end - start for start, end in shift.minutes) if shift else office.day_minutes_on(day)


def as_days(office: Office, minutes: Mapping[date, int]) -> float:
    return sum(count / day_length(office, day) for day, count in minutes.items())


def days_in(office: Office, start: datetime, end: datetime, minutes: int | None = None) -> float:
    """A period's length in days. Give `minutes` where a record has its own count of them."""
    worked = minutes_by_day(office, start, end)
    if minutes is None or minutes == worked.total():
        return as_days(office, worked)
    return minutes / day_length(office, office.shift_day(start))


def last_shift_day(office: Office, end: datetime) -> date:
    """The day to which the end of a period belongs."""
    return office.shift_day(end - timedelta.resolution)


def day_bounds(office: Office, day: date) -> WorkPeriod:
    """A day from midnight to midnight, less the end of the night shift before it and with the end of its own."""
    opens, closes = datetime.combine(day, time.min), datetime.combine(day, time.max)
    if (before := office.shift_day(opens)) < day:
        opens = office.periods(before)[-1][1]
    return opens, max([closes, *(ends for _, ends in office.periods(day))])


def midday_of(office: Office, day: date) -> datetime:
    """Where the first half of the day's work ends. In a rostered shift that is after half of its hours."""
    if not (shift := office.roster_shift(day)):
        return datetime.combine(day, office.on(day).midday)
    return add_working_minutes(office, shift.on(day)[0][0], (day_length(office, day) + 1) // 2)


def working_days(office: Office, first: date, step: int = 1) -> Iterator[date]:
    """From `first` on, or backwards, as far as any leave could reach."""
    return filter(office.shifts, (first + timedelta(days=n * step) for n in range(2 * LONGEST_LEAVE_DAYS)))


def add_working_days(office: Office, day: date, count: int) -> date:
    if not count:
        return day
    step = 1 if count > 0 else -1
    return [day, *islice(working_days(office, day + timedelta(days=step), step), abs(count))][-1]


def add_working_minutes(office: Office, moment: datetime, minutes: int) -> datetime:
    step = 1 if minutes > 0 else -1
    left = abs(minutes) * _MINUTE
    for day in working_days(office, office.shift_day(moment), step):
        for opens, closes in office.periods(day)[::step]:
            near, far = (max(opens, moment), closes) if step > 0 else (min(closes, moment), opens)
            worked = max((far - near) * step, timedelta())
            if left <= worked:
                return near + left * step
            left -= worked
    return moment + timedelta(days=2 * LONGEST_LEAVE_DAYS * step)


def current_working_day(office: Office, now: datetime) -> date:
    """Today while there is working time left in it, else the next working day."""
    now = now.replace(tzinfo=None)
    days = working_days(office, office.shift_day(now))
    return next((day for day in days if now < office.periods(day)[-1][1]), now.date())


def _worked(office: Office, start: datetime, end: datetime) -> Iterator[tuple[date, WorkPeriod]]:
    for ordinal in range(office.shift_day(start).toordinal(), end.toordinal() + 1):
        for opens, closes in office.periods(day := date.fromordinal(ordinal)):
            if (opens := max(opens, start)) < (closes := min(closes, end)):
                yield day, (opens, closes)
