"""Edits to a draft's period. Each changes only what it names."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from typing import Literal

from mishu.features.leave import worktime
from mishu.features.leave.named_shift import NamedShift
from mishu.features.leave.plan import HALF_DAY, Fault, LeaveLength, LeavePeriod, Plan, WorkTimeCalculator
from mishu.immutable import immutable, replace

EVENING = time(18)
_DAWN = time(4)

Span = tuple[datetime, datetime]


@immutable
class Dates:
    """New days, with or without hours."""

    plan: Plan
    whole_day: bool = False
    keeps_end: bool = False
    """Only the start was named."""


@immutable
class Hours:
    """A part of the day, or clock times, with no date. With neither time it is the whole day."""

    starts: time | None = None
    ends: time | None = None
    is_clock: bool = False


@immutable
class Until:
    day: date | None
    ends: time | None


@immutable
class Move:
    """Later by a length, or earlier by a negative one."""

    what: Literal["start", "end", "both"]
    by: LeaveLength


@immutable
class Unclear:
    fault: Fault
    near: date | None = None
    """The start of a week or month in which the days have yet to be chosen."""


@immutable
class Several:
    """New days with working time between them, which take one request each."""

    plans: tuple[Plan, ...]


PeriodEdit = Plan | Dates | Several | Hours | Until | LeaveLength | Move | Unclear | NamedShift


def replan(plan: Plan, edit: PeriodEdit, calculator: WorkTimeCalculator) -> Plan:
    match edit:
        case Plan():
            return edit
        case Unclear(fault, near):
            plan = replace(plan, first_day=near, last_day=None) if near else plan
            return replace(plan, fault=fault, assumed=False)
        case Several():
            return replace(plan, fault="several-periods", assumed=False)
        case Dates():
            new = _with_dates(_as_one_night(plan, calculator), edit, calculator)
            # A shift that was named before the date is still the one that is meant.
            is_kept = plan.shift and (
                plan.first_day is None or plan.assumed or (plan.shift.half and edit == Dates(Plan(new.first_day)))
            )
            return _with_shift(new, plan.shift, calculator) if plan.shift and is_kept else new
        case NamedShift():
            return _with_shift(plan, edit, calculator)
        case Hours():
            return replace(_with_hours(_as_one_night(plan, calculator), edit, calculator), shift=None)
        case Until(day, ends):
            last_day = day or pinned(plan, calculator).last_day
            return replace(plan, last_day=last_day, ends=ends, length=None, fault=None)
        case LeaveLength():
            return _with_length(plan, edit, calculator)
        case Move():
            return _moved(plan, edit, calculator)


def replan_all(plan: Plan, edits: Sequence[PeriodEdit], calculator: WorkTimeCalculator) -> list[Plan]:
    """Apply edits that may split the period. Those that follow a split apply to each piece."""
    plans = [plan]
    for edit in edits:
        if isinstance(edit, Several):
            plans = list(edit.plans)
        else:
            plans = [replan(each, edit, calculator) for each in (plans[:1] if isinstance(edit, Unclear) else plans)]
    return plans


def plan_of(span: Span, calculator: WorkTimeCalculator) -> Plan | None:
    """The plainest plan for the working time in a span, so that a whole day is still whole when it is moved."""
    if not (worked := worktime.working_intervals(calculator.office, *span)):
        return None
    start, end = worked[0][0], worked[-1][1]
    exact, day = Plan(start.date(), end.date(), start.time(), end.time()), timedelta(days=1)
    candidates = (
        Plan(start.date(), last if last != start.date() else None, starts, ends)
        for ends in (None, end.time())
        for last in (max(end.date() - day, start.date()), end.date())
        for starts in (time.min if ends and last == start.date() else None, calculator.office.midday, start.time())
    )
    for plan in candidates:
        period = calculator.settle(plan)
        if isinstance(period, LeavePeriod) and (period.start, period.end) == (start, end):
            return plan
    return exact


def cut(period: LeavePeriod, spans: Sequence[Span], calculator: WorkTimeCalculator) -> list[Plan]:
    """The pieces of a period that are left once these spans are taken out."""
    left, start = [], period.start
    for opens, closes in sorted(spans):
        left.append((start, min(opens, period.end)))
        start = max(start, closes)
    left.append((start, period.end))
    return [plan for span in left if span[0] < span[1] and (plan := plan_of(span, calculator))]


def pinned(plan: Plan, calculator: WorkTimeCalculator) -> Plan:
    """The same period with its ends spelled out, so that one end can change and leave the other."""
    period = calculator.settle(replace(plan, fault=None))
    if not isinstance(period, LeavePeriod):
        return plan
    is_early = period.end < calculator.office.periods(period.last_day)[-1][1]
    starts = plan.starts if plan.first_day in (period.start.date(), period.first_day) else None
    if plan.shift and plan.shift.half == "second":
        starts = period.start.time()
    # A clock time after midnight goes with its own date, which can't be taken for another night's.
    first_day = period.start.date() if starts is not None else period.first_day
    last_day = None if period.last_day < first_day else period.last_day
    is_within_a_night = period.single_day and period.end.time() < period.start.time()
    return replace(
        plan,
        first_day=first_day,
        last_day=period.end.date() if is_early and not is_within_a_night else last_day,
        starts=starts,
        ends=period.end.time() if is_early else None,
        length=None,
        shift=None,
    )


def _as_one_night(plan: Plan, calculator: WorkTimeCalculator) -> Plan:
    """22:00 to 02:00 the next day is part of one day, if one shift holds it."""
    period = calculator.settle(plan) if plan.ends and not _is_one_day(plan) else None
    is_one_shift = isinstance(period, LeavePeriod) and period.single_day == plan.first_day
    return replace(plan, last_day=None) if is_one_shift and calculator.office.roster_shift(plan.start.date()) else plan


def _with_shift(plan: Plan, shift: NamedShift, calculator: WorkTimeCalculator) -> Plan:
    """In 今晚的小夜班 the part of the day only points to the shift, which is taken whole."""
    office, day = calculator.office, plan.first_day
    parts = ((time.min, office.midday), (office.midday, None), (EVENING, None))
    if (plan.starts, plan.ends) not in parts:
        return replace(plan, shift=shift)
    if day and plan.starts == EVENING and not any(closes > plan.start for _, closes in office.periods(day)):
        # Tonight's shift may start at midnight, and so be tomorrow's on the roster.
        following = office.periods(day + timedelta(days=1))
        day += timedelta(days=bool(following) and following[0][0].time() < _DAWN)
    return replace(plan, first_day=day, starts=None, ends=None, shift=shift)


def _is_one_day(plan: Plan) -> bool:
    return plan.last_day in (None, plan.first_day)


def _with_dates(old: Plan, edit: Dates, calculator: WorkTimeCalculator) -> Plan:
    new = edit.plan
    if new.length or edit.whole_day or not _is_one_day(new):
        return new
    is_undated = old.first_day is None or old.assumed or old.fault == "which-days"
    is_timed = new.starts is not None or new.ends is not None
    if is_undated and not (is_timed and (old.length is None or old.length == HALF_DAY)):
        # What was said before the date is still wanted: 三天, 下午, 到週五.
        last_day = old.last_day if old.first_day is None or old.assumed else None
        last_day = last_day if last_day and last_day > new.start.date() else None
        ends = None if old.length else old.ends
        return replace(new, starts=new.starts or old.starts, last_day=last_day, ends=ends, length=old.length)
    if edit.keeps_end and not _is_one_day(whole := pinned(old, calculator)):
        if old.length or new.start >= whole.end:
            return replace(new, length=old.length or _working_length(whole, calculator))
        return replace(new, last_day=whole.last_day, ends=whole.ends)
    if not is_timed and _is_one_day(old) and (old.length is None or calculator.is_part_of_a_day(old.length)):
        return replace(new, starts=old.starts, ends=old.ends, length=old.length)
    return new


def _working_length(plan: Plan, calculator: WorkTimeCalculator) -> LeaveLength:
    return LeaveLength(len(worktime.minutes_by_day(calculator.office, *calculator.bounds(plan))), "day")


def _with_hours(old: Plan, edit: Hours, calculator: WorkTimeCalculator) -> Plan:
    if edit.starts and old.length and old.length != HALF_DAY and not (edit.is_clock and edit.ends):
        is_awaited = old.starts is None and calculator.is_part_of_a_day(old.length)
        if is_awaited or (edit.is_clock and old.length.unit != "day") or (not old.first_day and old.length.amount > 1):
            return replace(old, starts=edit.starts)
    plan = replace(pinned(old, calculator), length=None)
    if not _is_one_day(plan) and edit != Hours():
        # Across several days, a morning can only be the last day's, and an afternoon the first day's.
        starts = plan.starts if edit.starts == time.min else edit.starts
        return replace(plan, starts=starts, ends=edit.ends or plan.ends)
    keeps_end = edit.is_clock and edit.starts and plan.ends and edit.starts < plan.ends
    return replace(plan, starts=edit.starts, ends=edit.ends or (plan.ends if keeps_end else None))


def _with_length(old: Plan, length: LeaveLength, calculator: WorkTimeCalculator) -> Plan:
    is_half_already = (old.starts, old.ends) in ((time.min, calculator.office.midday), (calculator.office.midday, None))
    if length == HALF_DAY and is_half_already and _is_one_day(old):
        return replace(old, length=None)
    is_whole_day = length == LeaveLength(1, "day") and _is_one_day(old)
    return replace(old, starts=None if is_whole_day else old.starts, last_day=None, ends=None, length=length)


def _moved(old: Plan, move: Move, calculator: WorkTimeCalculator) -> Plan:
    period = calculator.settle(replace(old, fault=None))
    if not isinstance(period, LeavePeriod):
        return old
    if move.by.is_too_long:
        return replace(old, fault="too-long")
    plan = replace(pinned(old, calculator), fault=None)
    if move.what != "end":
        first_day, starts = _move(period.start, plan.start.date(), plan.starts, move.by, calculator)
        plan = replace(plan, first_day=first_day, starts=starts, assumed=False)
    # Leave that runs until work ends still does when it starts an hour earlier.
    is_open = move.what == "both" and move.by.unit in ("hour", "minute") and old.starts and not (old.ends or old.length)
    if move.what != "start" and not is_open:
        last_day, ends = _move(period.end, plan.end.date(), plan.ends, move.by, calculator)
        plan = replace(plan, last_day=last_day, ends=ends)
    return plan if isinstance(calculator.settle(plan), LeavePeriod) else replace(old, fault="no-working-time")


def _move(
    moment: datetime, day: date, clock: time | None, by: LeaveLength, calculator: WorkTimeCalculator
) -> tuple[date, time | None]:
    if by.is_calendar_time:
        return by.after(day), clock
    if by.is_whole_days:
        return worktime.add_working_days(calculator.office, day, int(by.amount)), clock
    moved = worktime.add_working_minutes(calculator.office, moment, by.working_minutes(calculator.office, day))
    return moved.date(), moved.time()
