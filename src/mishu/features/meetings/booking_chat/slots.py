"""A meeting's time as far as it is known, and how words change it."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from typing import Literal

from mishu import when
from mishu.company.office import Office
from mishu.dialogue.skill import Turn
from mishu.dialogue.times import in_week_of
from mishu.features.meetings.booking_chat.commands import TimeWords
from mishu.immutable import immutable, replace
from mishu.language.scan import Mention
from mishu.when.periods import DayPart

USUAL_MINUTES = 60

_MINUTE = timedelta(minutes=1)
_MINUTES_IN = {"minute": 1, "hour": 60, "day": 24 * 60, "week": 7 * 24 * 60}
_LONGEST_MINUTES = 400 * 24 * 60
_MOST_ALTERNATIVES = 7
_NOON = time(12)
_EVENING = time(18)
_YEARS = range(1970, 2200)


@immutable
class TimeSlot:
    """Times are on the person's own clock."""

    day: date | None = None
    last_day: date | None = None
    """Set if the words name several days, such as a week."""
    part: DayPart | None = None
    start: time | None = None
    end: time | None = None
    minutes: int | None = None
    is_open_ended: bool = False
    doubt: Literal["no-such-date", "backwards"] | None = None

    @classmethod
    def between(cls, start: datetime, end: datetime) -> "TimeSlot":
        return cls(start.date(), start=start.time(), minutes=(end - start) // _MINUTE)

    @property
    def length(self) -> int:
        if self.start is not None and self.end is not None:
            return (_minute(self.end) or _MINUTES_IN["day"]) - _minute(self.start)
        return USUAL_MINUTES if self.minutes is None else self.minutes

    def period(self, turn: Turn) -> tuple[datetime, datetime] | None:
        """Return the aware start and end, once the clock time is known. With no day it is today."""
        if self.start is None or self.last_day or self.doubt:
            return None
        start = datetime.combine(self.day or turn.now.date(), self.start, turn.office.zone)
        return start, start + self.length * _MINUTE

    def days(self, today: date) -> list[date]:
        first = self.day or today
        return [first + timedelta(days=later) for later in range(((self.last_day or first) - first).days + 1)]

    def window(self, office: Office, day: date) -> tuple[datetime, datetime]:
        """Return the stretch of one day that a question is about."""
        midnight = datetime.combine(day, time(), office.zone)
        opens, closes = _part_bounds(office, self.part)
        if self.start is not None:
            opens = _minute(self.start)
            closes = _MINUTES_IN["day"] if self.is_open_ended else opens + self.length
        elif self.end is not None:
            closes = _minute(self.end)
        return midnight + opens * _MINUTE, midnight + closes * _MINUTE


def with_times(turn: Turn, slot: TimeSlot, times: Sequence[TimeWords], keeps_weekday: bool = False) -> list[TimeSlot]:
    """Apply a message's times. Several slots come back if it gives alternatives, or times that disagree."""
    base, options = slot, [replace(slot, doubt=None) if times else slot]
    stated: set[str] = set()
    wanted = [each for each in times if each.use not in ("background", "excluded")]
    background = [each for each in times if each.use == "background"]
    aside = (period.first for each in times if each not in wanted for period in _resolved(turn, each, None, None))
    aside_day = next((edge.day for edge in aside if edge and edge.dated), None)
    for words in wanted:
        if not (periods := _resolved(turn, words, options[-1].day, aside_day)):
            return [replace(options[0], doubt="no-such-date")]
        if words.use in ("later", "earlier", "longer", "shorter"):
            options = [_shifted(each, periods[0], words) for each in options]
            continue
        periods = _sharing_the_clock(periods)
        named = _named(periods[0], words)
        fresh = [_with(turn, each, one, words, stated) for each in options for one in periods]
        if keeps_weekday and base.day:
            fresh = [_on_weekday_of(each, base.day) for each in fresh]
        # A time that only repeats what the draft has is the one being replaced.
        rivals = [
            each for each in options if any(getattr(each, name) != getattr(base, name) for name in named & stated)
        ]
        options = fresh if words.corrects else rivals + fresh
        stated |= named
    # In 明天兩點，不對，三點 and 客戶明天來，訂十點, only the words that were set aside give the day.
    options = [replace(each, day=each.day or aside_day) if wanted else each for each in options]
    if background and not wanted and slot == TimeSlot():
        return with_times(turn, slot, [replace(background[-1], use="set")])
    return list(dict.fromkeys(options))[:_MOST_ALTERNATIVES]


def _resolved(turn: Turn, words: TimeWords, near: date | None, aside: date | None) -> tuple[when.Period, ...]:
    reading = when.Reading("nearest", "future", "future", aside or near or turn.that_day, turn.office.shifts)
    in_week = near and in_week_of(Mention(0, 0, words.expression), near, turn.now, reading)
    periods = in_week.value if in_week else words.expression.resolve(turn.now, reading)
    edges = [edge for period in periods for edge in (period.first, period.last) if edge]
    return periods if all(edge.day.year in _YEARS for edge in edges) else ()


def _sharing_the_clock(periods: tuple[when.Period, ...]) -> tuple[when.Period, ...]:
    """In 週三或週四下午兩點, the time of day is both days'."""
    timed = periods[-1]
    if not (timed.first and timed.first.clock):
        return periods
    first, last = timed.first, timed.last and replace(timed.last, dated=False)
    return tuple(
        replace(timed, first=replace(first, day=each.first.day), last=last)
        if each.first and each.grain == "day"
        else each
        for each in periods
    )


def _named(period: when.Period, words: TimeWords) -> set[str]:
    first = period.first
    if first is None:
        return {"minutes"}
    clock = {"end" if _is_end(period, words) else "start"} if first.clock else set()
    return clock | ({"day"} if first.dated and period.grain not in ("week", "month") else set())


def _is_end(period: when.Period, words: TimeWords) -> bool:
    return (words.use == "end" or period.side == "until") and not (period.last and period.last.clock)


def _with(turn: Turn, slot: TimeSlot, period: when.Period, words: TimeWords, stated: set[str]) -> TimeSlot:
    first, last = period.first, period.last
    if last and last.part == "noon" and not last.clock:
        last = replace(last, clock=_NOON)
    elif first and first.part in ("noon", "morning") and not first.clock and _is_end(period, words) and slot.start:
        first = replace(first, clock=_NOON)
    if first and first.dated:
        is_several = last and last.dated and last.day > first.day and not last.clock
        slot = replace(slot, day=first.day, last_day=last.day if last and is_several else None)
    if first and first.clock and _is_end(period, words):
        slot = replace(
            slot, end=_as_end(first.clock, slot.start), minutes=slot.minutes if "minutes" in stated else None
        )
    elif first and first.clock:
        start = _as_start(first, slot).replace(second=0, microsecond=0)
        kept = replace(slot, end=None, minutes=slot.length) if slot.start and slot.end and "end" not in stated else slot
        slot = replace(kept, start=start, part=None, is_open_ended=period.side == "from")
        if last and last.clock and last.dated and first.dated and last.day > first.day:
            minutes = (datetime.combine(last.day, last.clock) - datetime.combine(first.day, start)) // _MINUTE
            slot = replace(slot, end=None, minutes=minutes)
        elif last and last.clock:
            slot = replace(slot, end=_as_end(last.clock, start), minutes=slot.minutes if "minutes" in stated else None)
    elif first and (first.part or words.use == "whole"):
        slot = _in_part(turn.office, slot, first.part or "all_day", words.use == "whole", "start" in stated)
    if period.length and period.length.unit == "day" and period.length.amount == 1:
        slot = _in_part(turn.office, slot, "all_day", True, "start" in stated)
    elif period.length:
        minutes = (
            _minutes(period.length)
            if period.length.amount >= 1 or period.length.unit != "day"
            else turn.office.day_minutes // 2
        )
        slot = replace(slot, minutes=minutes, end=slot.end if "start" in stated else None, is_open_ended=False)
    return replace(slot, doubt="backwards") if slot.length <= 0 else slot


def _in_part(office: Office, slot: TimeSlot, part: DayPart, is_whole: bool, has_clock: bool) -> TimeSlot:
    opens, closes = _part_bounds(office, part)
    if (is_whole or part == "all_day") and not has_clock:
        hours = office.shifts(slot.day) if slot.day else ()
        inside = [(a, b) for a, b in hours or office.hours if _minute(a) < closes and _minute(b) > opens]
        if inside:
            return replace(slot, part=None, start=inside[0][0], end=inside[-1][1], minutes=None)
    if slot.start is not None and opens <= _minute(slot.start) < closes:
        return slot
    if slot.start is not None and has_clock and slot.start < _NOON and part in ("afternoon", "evening"):
        return replace(slot, start=_after_noon(slot.start), end=slot.end and _after_noon(slot.end))
    minutes = slot.length if slot.start and slot.end else slot.minutes
    return replace(slot, part=part, start=None, end=None, minutes=minutes)


def _shifted(slot: TimeSlot, period: when.Period, words: TimeWords) -> TimeSlot:
    minutes = _minutes(period.length) if period.length else 0
    minutes *= -1 if words.use in ("earlier", "shorter") else 1
    if words.use in ("longer", "shorter"):
        length = min(slot.length + minutes, _LONGEST_MINUTES)
        return replace(slot, end=None, minutes=length) if length > 0 else replace(slot, doubt="backwards")
    if slot.day is None and slot.start is None:
        return slot
    moment = datetime.combine(slot.day or date(2000, 1, 1), slot.start or _NOON) + minutes * _MINUTE
    day, start = slot.day and moment.date(), moment.time() if slot.start is not None else None
    return replace(slot, day=day, start=start, end=None, minutes=slot.length)


def _on_weekday_of(slot: TimeSlot, day: date) -> TimeSlot:
    same = [each for each in slot.days(day) if each.weekday() == day.weekday()]
    return replace(slot, day=same[0], last_day=None) if slot.last_day and len(same) == 1 else slot


def _as_start(edge: when.Edge, slot: TimeSlot) -> time:
    """Read a bare 八點 as the evening's, if that is what the talk is about."""
    clock = edge.clock or _NOON
    is_late = slot.part in ("afternoon", "evening") or (slot.start is not None and slot.start >= _EVENING)
    return _after_noon(clock) if edge.part is None and not edge.dated and is_late and clock < time(10) else clock


def _as_end(clock: time, start: time | None) -> time:
    return _after_noon(clock) if start and time() < clock <= start < _after_noon(clock) else clock


def _after_noon(clock: time) -> time:
    return clock.replace(hour=clock.hour % 12 + 12)


def _part_bounds(office: Office, part: DayPart | None) -> tuple[int, int]:
    midday, evening = _minute(office.midday), _minute(_EVENING)
    bounds = {
        "dawn": (0, 6 * 60),
        "morning": (0, midday),
        "noon": (_minute(_NOON), 14 * 60),
        "afternoon": (midday, evening),
        "evening": (evening, _MINUTES_IN["day"]),
    }
    return bounds.get(part or "", (0, _MINUTES_IN["day"]))


def _minutes(length: when.Length) -> int:
    return round(min(length.amount * _MINUTES_IN.get(length.unit, _LONGEST_MINUTES), _LONGEST_MINUTES))


def _minute(clock: time) -> int:
    return clock.hour * 60 + clock.minute
