"""Resolves a time mention against the day that the talk is already about."""

from datetime import date, datetime, timedelta

from mishu import when
from mishu.dialogue.corrections import corrects
from mishu.immutable import replace
from mishu.language.scan import Mention, Scan

Periods = tuple[when.Period, ...]


def first_day(periods: Periods) -> date | None:
    """The day that the words state, if they state one."""
    edge = periods[0].first if periods else None
    return edge.day if edge and edge.dated else None


def resolve_times(
    scan: Scan, mentions: list[Mention[when.Expression]], now: datetime, reading: when.Reading, near: date | None
) -> list[Mention[Periods]]:
    """Resolve time mentions to periods. A bare 28號 is looked for around `near`, a day from earlier turns."""
    resolved: list[Mention[Periods]] = []
    dated: Mention[Periods] | None = None
    for mention in mentions:
        earlier = first_day(dated.value) if dated else None
        own = replace(reading, that_day=earlier) if earlier else reading
        periods = mention.value.resolve(now, own)
        anchor = earlier or near
        if anchor and _is_open(mention.value, now, own, "month_days"):
            periods = mention.value.resolve(_on(anchor, now), replace(own, month_days="nearest"))
        elif dated and earlier and periods and _is_open(mention.value, now, own, "weekdays"):
            # In 下週二，不對，週四 and 下週二請假請到週四, the week is said only once.
            if periods[0].side == "until":
                periods = mention.value.resolve(_on(earlier, now), replace(own, weekdays="future"))
            elif corrects(scan, dated, mention) and not _is_open(
                mentions[resolved.index(dated)].value, now, own, "weekdays"
            ):
                periods = _in_same_week(mention.value, earlier, now, own) or periods
        resolved.append(Mention(mention.start, mention.end, periods))
        dated = resolved[-1] if first_day(periods) else dated
    return resolved


def counted_from(
    mention: Mention[when.Expression], day: date, now: datetime, reading: when.Reading
) -> Mention[Periods] | None:
    """Resolve a bare weekday or day of the month to the first such day on or after `day`. None for any other time."""
    if not any(_is_open(mention.value, now, reading, choice) for choice in ("weekdays", "month_days")):
        return None
    onward = replace(reading, weekdays="future", month_days="future")
    return Mention(mention.start, mention.end, mention.value.resolve(_on(max(day, now.date()), now), onward))


def in_week_of(
    mention: Mention[when.Expression], day: date, now: datetime, reading: when.Reading
) -> Mention[Periods] | None:
    """Resolve a bare weekday within the week of a day that is talked about.

    None if that is past, or for any other time.
    """
    periods = (
        _in_same_week(mention.value, day, now, reading) if _is_open(mention.value, now, reading, "weekdays") else ()
    )
    found = first_day(periods)
    return Mention(mention.start, mention.end, periods) if found and found >= now.date() else None


def in_place_of(
    mention: Mention[when.Expression], denied: Mention[when.Expression], day: date, now: datetime, reading: when.Reading
) -> Mention[Periods] | None:
    """Resolve a corrected time against the day that it replaces.

    In 不是週五，是週四, the Friday is the day already talked about, so the Thursday is of that week.
    """
    if not all(_is_open(each.value, now, reading, "weekdays") for each in (mention, denied)):
        return None
    is_that_day = first_day(_in_same_week(denied.value, day, now, reading)) == day
    periods = _in_same_week(mention.value, day, now, reading)
    return Mention(mention.start, mention.end, periods) if is_that_day and periods else None


def weekday_in_week(expression: when.Expression, day: date, now: datetime, reading: when.Reading) -> Periods:
    """Resolve a bare weekday within the week of that day, past or not.

    Empty for any other time, or if that is this week.
    """
    return _in_same_week(expression, day, now, reading) if _is_open(expression, now, reading, "weekdays") else ()


def _in_same_week(expression: when.Expression, day: date, now: datetime, reading: when.Reading) -> Periods:
    periods = expression.resolve(_on(day, now), replace(reading, weekdays="this_week"))
    return periods if day.isocalendar()[:2] != now.isocalendar()[:2] else ()


def _is_open(expression: when.Expression, now: datetime, reading: when.Reading, choice: str) -> bool:
    """Whether that preference decides the result. Two days are tried, since on its own day it cannot."""
    if choice not in expression.choices:
        return False
    past, future = (when.Reading(**{**vars(reading), choice: prefer}) for prefer in ("past", "future"))
    return any(expression.resolve(at, past) != expression.resolve(at, future) for at in (now, now + timedelta(days=1)))


def _on(day: date, now: datetime) -> datetime:
    return datetime.combine(day, now.timetz())
