"""Time expressions as half-open spans of datetimes."""

import re
from collections.abc import Iterator
from datetime import datetime, time, timedelta

from mishu.immutable import immutable, replace
from mishu.when.expressions import scan
from mishu.when.folding import fold
from mishu.when.periods import DayPart, Edge, Length, Period, Prefer, Reading
from mishu.when.resolution.days import add, add_working_days, duration

_HOURS: dict[DayPart | None, tuple[int, int]] = {
    None: (0, 24),
    "all_day": (0, 24),
    "dawn": (0, 6),
    "morning": (0, 12),
    "noon": (12, 12),
    "afternoon": (12, 18),
    "evening": (18, 24),
}
# What may stand between a start and the length or end that completes it: a few words of the same clause.
_SHORT_GAP = re.compile(r"[^\x00-\x7f。；！？]{0,7}|[ ,a-zA-Z]{0,24}")

# What stands between a time and the one that the speaker puts in its place.
_REPAIR = re.compile(
    r"[\W啊喔哦呃嗯欸]*+(?:(?:不对|不是(?=[\W不是])|[啊喔哦呃]不是?|不不(?:不(?!对))*+|[说讲打记]错了?|我是说|应该是)"
    r"[\W啊啦喔哦呃嗯是]*+)++"
    r"|\W*+(?:(?:u[mh]|oh|no|wait|sorry|actually)\W++)*"
    r"(?:no\W+wait|wait\W+no|sorry|i meant?|scratch that|make (?:it|that)|or rather|actually no)\W++(?:u[mh]\W+)?"
)

Position = tuple[int, int]


@immutable
class Span:
    start: datetime
    end: datetime  # exclusive; equal to `start` for a clock time
    text: str
    position: Position


def parse(text: str, now: datetime, prefer: Prefer = "future") -> list[Span]:
    """The spans that a text names, in order, in the zone of `now`. `prefer` settles what the words leave open."""
    spans = []
    for period, (begin, stop) in _periods(text, now, Reading(prefer, prefer, prefer)):
        if period.first is None:
            continue
        try:
            start, end = _bounds(period, period.first, now, prefer)
        except (ValueError, OverflowError):
            continue  # it runs past the year 9999
        if start <= end:
            spans.append(Span(start, end, text[begin:stop], (begin, stop)))
    return spans


def _periods(text: str, now: datetime, reading: Reading) -> Iterator[tuple[Period, Position]]:
    held: tuple[Period, Position] | None = None
    for expression in scan(text):
        periods = expression.resolve(now, reading)
        begin, stop = expression.position
        if held and periods and _REPAIR.fullmatch(fold(text[held[1][1] : begin])):
            held = None
        is_close = held and len(periods) == 1 and _SHORT_GAP.fullmatch(text[held[1][1] : begin].strip())
        if held and is_close and (joined := _join(held[0], periods[0])):
            held = joined, (held[1][0], stop)
            continue
        if held:
            yield held
        held = (periods[0], expression.position) if len(periods) == 1 else None
        if held is None:
            yield from ((period, expression.position) for period in periods)
    if held:
        yield held


def _join(earlier: Period, later: Period) -> Period | None:
    """Joins 12/24起請特休3天, 週三請假到週五 and "3 days of leave starting Friday"."""
    if earlier.first is None:
        is_start = later.first and later.side == "from" and not later.length
        return replace(later, length=earlier.length) if is_start else None
    if earlier.length or earlier.side == "until" or (earlier.last and earlier.side != "from"):
        return None
    if later.side == "until":
        return replace(earlier, last=later.last or later.first, side=None)
    if later.length and later.first is None:
        in_days = later.length.unit not in ("minute", "hour")
        if earlier.side == "from" or in_days == (earlier.first.clock is None):
            return replace(earlier, length=later.length)
    return None


def _bounds(period: Period, first: Edge, now: datetime, prefer: Prefer) -> tuple[datetime, datetime]:
    start, end = _instant(first, 0, now), _instant(period.last or first, 1, now)
    if period.length and (period.last is None or period.side == "from"):
        end = _after(start, first, period.length) or end
    if not first.dated and not (period.last and period.last.dated):
        days = (prefer == "future" and end < now) - (prefer == "past" and start > now)
        return start + timedelta(days), end + timedelta(days)
    return start, end


def _instant(edge: Edge, side: int, now: datetime) -> datetime:
    if edge.clock is not None:
        return datetime.combine(edge.day, edge.clock, now.tzinfo)
    return datetime.combine(edge.day, time(), now.tzinfo) + timedelta(hours=_HOURS[edge.part][side])


def _after(start: datetime, first: Edge, length: Length) -> datetime | None:
    """The end of a length, or None where the start is too coarse to place it: which two hours of tomorrow?"""
    if length.unit in ("minute", "hour") or (length.unit == "day" and length.amount < 1):
        return start + duration(length) if first.clock is not None and length.unit != "day" else None
    if length.working:
        last = add_working_days(start.date() - timedelta(1), -int(-length.amount // 1))
        return datetime.combine(last + timedelta(1), time(), start.tzinfo)
    if length.unit in ("day", "week"):
        return start + duration(length)
    return datetime.combine(add(start.date(), length, 1), start.timetz())
