"""Resolves a phrase: each end of a range, and each item of a list, inherits what it leaves out from its neighbour."""

from dataclasses import fields
from datetime import date, datetime, time, timedelta

from mishu.immutable import replace
from mishu.when.moments import STEPS, cycle, find, path, rank
from mishu.when.periods import DayPart, Edge, Grain, Period, Reading
from mishu.when.resolution import hours
from mishu.when.resolution.dating import SLIP, beside, choices_in, days_of, shifted, window_days
from mishu.when.resolution.days import Days, around, duration, single
from mishu.when.tree import (
    Clock,
    Moment,
    Now,
    Part,
    Phrase,
    RangeNode,
    Relative,
    Rest,
    Shift,
    Toward,
    Unit,
    Weekday,
    WeekOf,
    Window,
    Yearly,
)

_GRAINS: dict[Unit, Grain] = {
    Unit.DAY: "day",
    Unit.WEEK: "week",
    Unit.MONTH: "month",
    Unit.QUARTER: "quarter",
    Unit.HALF: "quarter",
}
_ALL_CHOICES = tuple(field.name for field in fields(Reading))
_FAR = timedelta(days=31)  # a start further off than this may have been pushed into next year


def resolve(phrase: Phrase, now: datetime, reading: Reading) -> tuple[Period, ...]:
    stretches = phrase.stretches
    if phrase.follows:
        return (_end_said_apart(phrase, now, reading),)
    if not stretches[0].first:
        return (Period(length=stretches[0].length),)
    if window := find(stretches[0].first, Window):
        return (_window(window, now),)
    if rest := find(stretches[0].first, Rest):
        first_edge = _at(now) if rest.unit == Unit.DAY else Edge(now.date())
        return (
            Period(
                first_edge, Edge(around(now.date(), rest.unit).last), grain="clock" if rest.unit == Unit.DAY else "day"
            ),
        )
    if len(stretches) == 1 and not stretches[0].last:  # the common case has nothing to inherit
        return (_period(stretches[0], _date_in_turn([stretches[0].first], now.date(), reading, 1)[0], None, now),)
    moments = _fill_in([moment for stretch in stretches for moment in (stretch.first, stretch.last) if moment])
    dated = iter(zip(moments, _date_all(moments, now, reading), strict=True))
    periods = []
    for stretch in stretches:
        first, first_days = next(dated)
        last, last_days = next(dated) if stretch.last else ((), None)
        periods.append(_period(stretch._replace(first=first, last=last), first_days, last_days, now))
    return tuple(periods)


def choices(phrase: Phrase) -> tuple[str, ...]:
    """Name the fields of a `Reading` that can bear on the phrase."""
    only = phrase.stretches[0]
    return _ALL_CHOICES if phrase.follows or only.last or phrase.stretches[1:] else choices_in(only.first)


def _end_said_apart(phrase: Phrase, now: datetime, reading: Reading) -> Period:
    """The 到週五 of 下週三請假到週五, placed as if it closed a range."""
    try:
        [whole] = resolve(Phrase((RangeNode(phrase.follows, phrase.stretches[0].first),)), now, reading)
    except (ValueError, OverflowError):
        return resolve(Phrase(phrase.stretches), now, reading)[0]
    [alone] = resolve(
        Phrase(phrase.stretches), now, replace(reading, that_day=whole.first.day if whole.first else None)
    )
    return alone if alone.last else replace(alone, first=whole.last, weekday_conflict=whole.weekday_conflict)


def _fill_in(moments: list[Moment]) -> list[Moment]:
    """Gives 初五 its month: the same one in 八月初一到初五, and the next in 臘月廿八到初五."""
    month = day = 0
    filled = []
    for moment in moments:
        yearly = find(moment, Yearly)
        if yearly and yearly.rule == "lunar":
            if month and day - yearly.day > SLIP[Unit.MONTH]:
                month = month % 12 + 1
            month, day = yearly.month or month, yearly.day
            moment = tuple(yearly._replace(month=month) if piece is yearly else piece for piece in moment)
        filled.append(moment)
    return filled


def _date_all(moments: list[Moment], now: datetime, reading: Reading) -> list[Days | None]:
    """The days of each moment; None for one that neither gives nor inherits a date."""
    today = now.date()
    if _is_said_last(moments[0], moments[-1]):
        backwards = _date_in_turn(moments[::-1], today, reading, -1)
        return backwards[::-1]
    if reading.weekdays == "nearest" and find(moments[-1], Relative):
        reading = replace(reading, weekdays="this_week")
    found = _date_in_turn(moments, today, reading, 1)
    if (
        reading.dates == "future"
        and found[0]
        and found[0].first > today + _FAR
        and all(cycle(step) for moment in moments for step in path(moment))
    ):
        # A range that is under way is not next year's.
        try:
            earlier = _date_in_turn(moments, today, replace(reading, dates="past"), 1)
        except (ValueError, OverflowError):
            return found
        if earlier[-1] and earlier[-1].last >= today:
            return earlier
    return found


def _is_said_last(first: Moment, last: Moment) -> bool:
    """Whether the end closes with words that hold for the start too: "2 to 4pm on Friday", "9 to 17 April"."""
    written = [piece for piece in last if isinstance(piece, STEPS)]
    if not written or find(first, Now) is not None:
        return False
    steps = path(first)
    if not steps:
        return isinstance(last[0], (Clock, Part))
    return cycle(steps[0]) is not None and rank(written[-1]) < rank(steps[0])


def _date_in_turn(moments: list[Moment], today: date, reading: Reading, direction: int) -> list[Days | None]:
    found: list[Days | None] = []
    days: Days | None = None
    for moment in moments:
        steps = path(moment)
        if find(moment, Now) is not None:
            days = shifted(single(today), moment, reading)
        elif steps and days and cycle(steps[0]) and not find(moment, Toward):
            days = beside(moment, days, direction)
        elif steps:
            days = days_of(moment, today, replace(reading, that_day=days.last) if days else reading)
        found.append(days)
    return found


def _window(window: Window, now: datetime) -> Period:
    if window.length.unit in ("minute", "hour"):
        first, last = sorted((now, now + duration(window.length) * (window.direction or 1)))
        return Period(_at(first), _at(last), grain="clock")
    days = window_days(now.date(), window.length, window.direction)
    return Period(Edge(days.first), Edge(days.last), grain="day")


def _at(instant: datetime) -> Edge:
    return Edge(instant.date(), clock=instant.time())


def _part(moment: Moment) -> DayPart | None:
    part = find(moment, Part)
    return part.name if part else None


def _period(stretch: RangeNode, first_days: Days | None, last_days: Days | None, now: datetime) -> Period:
    today = now.date()
    first_day = first_days.first if first_days else today
    last_day = last_days.last if last_days else today
    start, end = _times(stretch, first_day == last_day, now)
    first = _edge(stretch.first, first_day, first_days is not None, start)
    last = None
    if stretch.last:
        last = _edge(stretch.last, last_day, last_days is not None, end)
    elif first_days and first_days.last > first_day:
        last = _edge(stretch.first, first_days.last, True, start)
    grain = _GRAINS.get(first_days.unit, "year") if first_days else "day"
    return Period(
        first,
        last,
        stretch.length,
        "clock" if first.clock is not None else "part" if first.part not in (None, "all_day") else grain,
        stretch.side,
        festival=any(isinstance(piece, Yearly) and piece.festival for piece in stretch.first + stretch.last),
        weekday_conflict=_conflicts(stretch.first, first_days) or _conflicts(stretch.last, last_days),
    )


def _time(moment: Moment, now: datetime) -> timedelta | None:
    shifts = [piece for piece in moment if isinstance(piece, Shift) and piece.length.unit in ("minute", "hour")]
    moved = sum((duration(shift.length) * shift.direction for shift in shifts), timedelta())
    if find(moment, Now) is not None:
        return timedelta(hours=now.hour, minutes=now.minute, seconds=now.second) + moved
    clock = find(moment, Clock)
    return None if clock is None else hours.since_midnight(clock, _part(moment)) + moved


def _times(stretch: RangeNode, same_day: bool, now: datetime) -> tuple[timedelta | None, timedelta | None]:
    if not stretch.last:
        return _time(stretch.first, now), None
    start, end = _time(stretch.first, now), _time(stretch.last, now)
    opening, closing = find(stretch.first, Clock), find(stretch.last, Clock)
    first_part, last_part = _part(stretch.first), _part(stretch.last)
    if not same_day or closing is None or end is None:
        return start, end
    if opening and hours.is_open(opening, first_part) and not hours.is_open(closing, last_part) and end < timedelta(1):
        start = hours.start_before(opening, end)
    if start is not None:
        end = hours.end_after(closing, last_part, start)
    elif first_part in ("afternoon", "evening") and hours.is_open(closing, last_part):
        end = hours.since_midnight(closing, first_part)
    return start, end


def _edge(moment: Moment, day: date, dated: bool, since_midnight: timedelta | None) -> Edge:
    if since_midnight is None:
        return Edge(day, dated, _part(moment))
    instant = datetime.combine(day, time()) + since_midnight
    return Edge(instant.date(), dated, _part(moment), instant.time())


def _conflicts(moment: Moment, days: Days | None) -> bool:
    weekday = find(moment, Weekday)
    if weekday is None or days is None or find(moment, Shift) or find(moment, WeekOf) is not None:
        return False
    return days.first.weekday() != weekday.number
