"""Finds the days that a moment names, choosing a year, month or week where the words give none."""

from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from functools import reduce
from itertools import islice

from mishu.when.moments import cycle, find, is_named, path
from mishu.when.periods import Length, Reading
from mishu.when.resolution.days import Days, add, around
from mishu.when.resolution.steps import narrow
from mishu.when.tree import (
    Moment,
    Named,
    Portion,
    Relative,
    Shift,
    Step,
    Toward,
    Unit,
    Weekday,
    WeekendOf,
    WeekOf,
    Yearly,
)

# A range whose end falls this many days before its start was written backwards; one further back crosses into the
# next month or year.
SLIP = {Unit.MONTH: 10, Unit.YEAR: 90}
_FARTHEST_WORKING_DAY = 1000
_WIDEST_SEARCH = 8  # cycles each way: leap days can be eight years apart


def days_of(moment: Moment, today: date, reading: Reading) -> Days:
    steps = path(moment)
    unit = cycle(steps[0])
    if unit is None:
        return shifted(reduce(narrow, steps[1:], _anchor(steps[0], today, reading)), moment, reading)
    toward = find(moment, Toward)
    prefer = _preference(steps[0], unit, reading)
    if (toward and not toward.direction) or (not toward and prefer == "this"):
        return within(moment, today)
    if not toward and (prefer == "nearest" or unit == Unit.WEEK) and find(moment, Shift):
        # It is the date counted from that is near, not the result: "a week from Friday" starts at the coming Friday.
        return shifted(days_of(tuple(steps), today, reading), moment, reading)
    if toward and find(moment, Shift):
        return shifted(days_of((toward, *steps), today, reading), moment, reading)
    if toward:
        prefer = "future" if toward.direction > 0 else "past"
    for options in _widening_options(moment, today, prefer):
        if toward:
            options = [days for days in options if days.distance(today)]
        if found := _choose(options, today, prefer):
            return _on_stated_weekday(moment, found, today, prefer) if unit == Unit.MONTH else found
    raise ValueError("no such date")


def within(moment: Moment, day: date, offset: int = 0) -> Days:
    """A moment that leaves its year, month or week open, in the one that holds the day."""
    return _walk(path(moment), moment, day, offset)


def _walk(steps: list[Step], moment: Moment, day: date, offset: int) -> Days:
    return shifted(reduce(narrow, steps, around(day, cycle(steps[0]) or Unit.DAY, offset)), moment)


def beside(moment: Moment, other: Days, direction: int) -> Days:
    """One end of a range or list, placed by the other: after it (1) or before it (-1)."""
    unit = cycle(path(moment)[0]) or Unit.DAY
    yearly = find(moment, Yearly)
    # The last months of a lunar year fall in the next solar one.
    is_late_lunar = yearly and yearly.rule == "lunar" and yearly.month >= 11
    options = _options(moment, other.first, (-1, 0)[::direction] if is_late_lunar else (0,))
    for days in options:
        gap = (other.first - days.last).days if direction > 0 else (days.first - other.last).days
        if gap <= (SLIP.get(unit, 0) if days.unit == Unit.DAY else 0):
            return days
    if not options and unit == Unit.MONTH:
        raise ValueError("no such day in that month")
    return within(moment, other.first, direction)


def _anchor(step: Step, today: date, reading: Reading) -> Days:
    if isinstance(step, Named):
        return around(date(step.number, 1, 1), step.unit)
    if not isinstance(step, Relative):
        raise ValueError("nothing to count from")
    origin = reading.that_day if step.from_that_day else today
    if origin is None:
        raise ValueError("no day has been talked about")
    return around(origin, step.unit, step.offset)


def _preference(step: Step, unit: Unit, reading: Reading) -> str:
    if is_named(step, Unit.HALF) or is_named(step, Unit.WEEK):
        return "this"
    if isinstance(step, Portion):
        prefer = reading.weekdays if unit == Unit.WEEK else reading.month_days
        return "this" if prefer in ("nearest", "this_week") or unit < Unit.MONTH or step.name == "end" else prefer
    if unit == Unit.WEEK:
        return "this" if reading.weekdays == "this_week" else reading.weekdays
    return reading.month_days if unit == Unit.MONTH else reading.dates


def choices_in(moment: Moment) -> tuple[str, ...]:
    """Name the fields of a `Reading` that can bear on the days of this moment."""
    calendar = ("is_worked",) if find(moment, Shift) else ()
    if not (steps := path(moment)):
        return calendar
    if (unit := cycle(steps[0])) is None:
        return ("that_day", *calendar) if isinstance(steps[0], Relative) and steps[0].from_that_day else calendar
    is_of_month = unit == Unit.MONTH or isinstance(steps[0], Portion)
    return ("weekdays" if unit == Unit.WEEK else "month_days" if is_of_month else "dates", *calendar)


def _widening_options(moment: Moment, today: date, prefer: str) -> Iterator[list[Days]]:
    """Tries this year, month or week alone where that can settle it, before looking further."""
    if prefer != "nearest" and not find(moment, Shift) and find(moment, Yearly) is None:
        yield _options(moment, today, (0,))
    yield _options(moment, today, (-1, 0, 1))
    yield _options(moment, today, range(-_WIDEST_SEARCH, _WIDEST_SEARCH + 1))


def _options(moment: Moment, day: date, offsets: Iterable[int]) -> list[Days]:
    steps, options = path(moment), []
    for offset in offsets:
        try:
            options.append(_walk(steps, moment, day, offset))
        except (ValueError, OverflowError):
            continue  # not every year has a 2/29, nor every month a 31st
    return options


def _choose(options: list[Days], today: date, prefer: str) -> Days | None:
    if prefer == "future":
        options = [days for days in options if days.last >= today]
    elif prefer == "past":
        options = [days for days in options if days.first <= today]
    return min(reversed(options), key=lambda days: days.distance(today), default=None)


def _on_stated_weekday(moment: Moment, found: Days, today: date, prefer: str) -> Days:
    """In "Friday the 26th" the weekday picks the month, if one close by fits."""
    weekday = find(moment, Weekday)
    if weekday is None or found.first.weekday() == weekday.number:
        return found
    options = [days for days in _options(moment, today, range(-1, 3)) if days.first.weekday() == weekday.number]
    return _choose(options, today, prefer) or found


def shifted(days: Days, moment: Moment, reading: Reading | None = None) -> Days:
    """Applies what moves or widens the date, and a weekday said after that: 兩週後的週三."""
    is_moved = False
    for piece in moment:
        if isinstance(piece, Shift) and piece.length.unit not in ("minute", "hour"):
            edge = days.first if piece.direction < 0 else days.last
            far = add(edge, piece.length, piece.direction)
            if piece.length.working and reading and reading.is_worked:
                onward = (edge + timedelta(n * piece.direction) for n in range(1, _FARTHEST_WORKING_DAY))
                far = next(islice(filter(reading.is_worked, onward), max(int(piece.length.amount) - 1, 0), None), far)
            near = edge + timedelta(piece.direction) if piece.covers else far
            days = Days(min(near, far), max(near, far), Unit.DAY)
            is_moved = piece.length.unit == "week"
        elif isinstance(piece, WeekendOf):
            days = narrow(around(days.first, Unit.WEEK), Portion("weekend", Unit.WEEK))
        elif isinstance(piece, WeekOf):
            days, is_moved = around(days.first, Unit.WEEK), True
        elif is_moved and isinstance(piece, Weekday):
            days = narrow(around(days.first, Unit.WEEK), piece)
    return days


def window_days(today: date, length: Length, direction: int) -> Days:
    """The past N days end today, the next N start tomorrow, and "within N" runs from today."""
    if direction < 0:
        return Days(min(today, add(today, length, -1) + timedelta(1)), today, Unit.DAY)
    last = add(today, length, 1)
    return Days(min(last, today + timedelta(direction)), last, Unit.DAY)
