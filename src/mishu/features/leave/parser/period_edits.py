"""Turns what the time grammar found into edits of a period, on one office's working day."""

from datetime import time

from mishu import when
from mishu.company.office import Office
from mishu.dialogue.times import Periods
from mishu.features.leave import worktime
from mishu.features.leave.plan import LeaveLength, LeavePeriod, Plan, WorkTimeCalculator
from mishu.features.leave.replan import (
    EVENING,
    Dates,
    Hours,
    PeriodEdit,
    Several,
    Span,
    Unclear,
    Until,
    replan_all,
)
from mishu.immutable import replace


def as_edits(periods: Periods, office: Office) -> list[PeriodEdit]:
    edits = [edit for period in periods for edit in _edits(period, office)]
    return joined(edits, office) if len(periods) > 1 else edits


def joined(edits: list[PeriodEdit], office: Office) -> list[PeriodEdit]:
    """Several days make one period if no working time lies between them, and otherwise several."""
    pieces = {Dates(plan) for edit in edits if isinstance(edit, Several) for plan in edit.plans}
    dates = sorted(pieces | {edit for edit in edits if isinstance(edit, Dates)}, key=lambda edit: edit.plan.start)
    others: list[PeriodEdit] = [edit for edit in edits if not isinstance(edit, Dates | Several)]
    if len(dates) < 2:
        return [*dates, *others]
    whole, earlier = dates[0].plan, []
    calculator = WorkTimeCalculator(office, whole.start.date())
    for plan in (edit.plan for edit in dates[1:]):
        is_far = (plan.start - whole.end).days > worktime.LONGEST_LEAVE_DAYS
        if is_far or worktime.working_intervals(office, calculator.bounds(whole)[1], calculator.bounds(plan)[0]):
            earlier.append(whole)
            whole = plan
        elif plan.start.date() == whole.start.date() and (whole.starts, whole.ends, whole.last_day) == (
            None,
            None,
            None,
        ):
            whole = plan
        elif plan.end > whole.end:
            whole = replace(whole, last_day=plan.end.date(), ends=plan.ends)
    return [Several((*earlier, whole)) if earlier else Dates(whole), *others]


def spans_of(
    named: tuple[when.Period, ...], plan: Plan, periods: list[LeavePeriod], calculator: WorkTimeCalculator
) -> tuple[Span, ...]:
    """The parts of these periods of leave that a time names. `plan` dates a part of the day."""
    edits = as_edits(named, calculator.office)
    if named and named[0].grain == "month" and named[0].first and named[0].last:
        edits = [Plan(named[0].first.day, named[0].last.day)]
    plan = Plan() if any(isinstance(edit, Dates | Several) for edit in edits) else plan
    settled = [calculator.settle(each) for each in replan_all(plan, edits, calculator)] if edits else []
    pairs = [(each, period) for each in settled if isinstance(each, LeavePeriod) for period in periods]
    shared = [(max(one.start, other.start), min(one.end, other.end)) for one, other in pairs]
    return tuple(span for span in shared if span[0] < span[1])


def _edits(period: when.Period, office: Office) -> list[PeriodEdit]:
    length: list[PeriodEdit] = [LeaveLength(period.length.amount, period.length.unit)] if period.length else []
    first, last = period.first, period.last
    if first is None:
        return length
    if period.weekday_conflict:
        return [Unclear("weekday-conflict")]
    if period.side == "until":
        edge = last or first
        return [Until(edge.day if edge.dated else None, _closes(edge, office))]
    if period.grain in ("month", "quarter", "year") and period.side != "from":
        return [*length, Unclear("which-days", first.day)]
    if period.side == "from":
        last = None
    starts = _opens(first, office)
    is_morning_alone = last is None and first.clock is None and first.part == "morning" and period.side != "from"
    ends = _closes(last, office) if last else office.midday if is_morning_alone else None
    if not first.dated:
        return [Hours(starts, ends, is_clock=first.clock is not None), *length]
    last_day = last.day if last and last.dated and last.day != first.day else None
    is_start_alone = period.side == "from" and not length
    return [Dates(Plan(first.day, last_day, starts, ends), first.part == "all_day", is_start_alone), *length]


def _opens(edge: when.Edge, office: Office) -> time | None:
    parts = {
        "dawn": time.min,
        "morning": time.min,
        "noon": office.midday,
        "afternoon": office.midday,
        "evening": EVENING,
    }
    return edge.clock or parts.get(edge.part or "")


def _closes(edge: when.Edge, office: Office) -> time | None:
    return edge.clock or (office.midday if edge.part in ("morning", "noon") else None)
