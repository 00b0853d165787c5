"""What an expression means once it is resolved."""

from collections.abc import Callable
from datetime import date, time
from typing import Literal

from mishu.immutable import immutable

Prefer = Literal["future", "past", "nearest"]
DayPart = Literal["dawn", "morning", "noon", "afternoon", "evening", "all_day"]
Grain = Literal["clock", "part", "day", "week", "month", "quarter", "year"]
LengthUnit = Literal["minute", "hour", "day", "week", "month", "year"]
Side = Literal["from", "until"]


@immutable
class Reading:
    """How to settle what the words leave open. "future" and "past" both count today."""

    dates: Prefer = "nearest"  # a date, month, quarter or festival with no year
    month_days: Prefer = "nearest"  # a bare 3號 or "the 3rd"
    weekdays: Prefer | Literal["this_week"] = "nearest"
    that_day: date | None = None  # what 那天 means, and the anchor of 隔天, 前一天 and 那週
    is_worked: Callable[[date], object] | None = None  # the calendar of 三個工作天後; Monday to Friday if None


@immutable
class Edge:
    """One end of a period."""

    day: date
    dated: bool = True  # False when the words give only a clock or part of the day; `day` is then today
    part: DayPart | None = None
    clock: time | None = None


@immutable
class Length:
    amount: float
    unit: LengthUnit
    working: bool = False  # said as 工作天 or "business days"


@immutable
class Period:
    first: Edge | None = None  # None only for a bare length
    last: Edge | None = None  # inclusive; never filled in from `length`
    length: Length | None = None
    grain: Grain | None = None  # of the first edge
    side: Side | None = None  # an open end; the edge is in `first`
    festival: bool = False
    weekday_conflict: bool = False  # the stated weekday is not the date's; the date wins
