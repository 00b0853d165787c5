"""The period of a draft as it was asked for, and the working time that it comes to."""

from datetime import date, datetime, time, timedelta
from typing import Literal

from dateutil.relativedelta import relativedelta

from mishu.company.office import Office
from mishu.features.leave import worktime
from mishu.features.leave.named_shift import NamedShift
from mishu.features.leave.worktime import LONGEST_LEAVE_DAYS
from mishu.immutable import immutable

Fault = Literal[
    "no-date", "which-days", "which-half", "which-hours", "no-such-date", "which-day-is-that", "weekday-conflict",
    "several-periods", "backwards", "no-working-time", "too-long", "too-far", "unit",
    "other-shift", "how-long", "too-many", "until-when", "after-midnight",
]  # fmt: skip

_FARTHEST_YEARS = 3
_DAYS_IN = {"minute": 1 / 1440, "hour": 1 / 24, "day": 1, "week": 7, "month": 30, "year": 365}


@immutable
class LeaveLength:
    amount: float
    unit: Literal["minute", "hour", "day", "week", "month", "year"]

    @property
    def is_too_long(self) -> bool:
        return abs(self.amount) * _DAYS_IN[self.unit] > LONGEST_LEAVE_DAYS

    @property
    def is_calendar_time(self) -> bool:
        return self.unit in ("week", "month", "year")

    @property
    def is_whole_days(self) -> bool:
        return self.unit == "day" and float(self.amount).is_integer()

    def working_minutes(self, office: Office, day: date | None = None) -> int:
        day_minutes = worktime.day_length(office, day) if day else office.day_minutes
        return round(self.amount * {"minute": 1, "hour": 60}.get(self.unit, day_minutes))

    def after(self, day: date) -> date:
        """The day that is this long after `day`, counted on the calendar."""
        months = self.amount * {"month": 1, "year": 12}.get(self.unit, 0)
        if months and float(months).is_integer():
            return day + relativedelta(months=int(months))
        return day + timedelta(days=round(self.amount * _DAYS_IN[self.unit]))


HALF_DAY = LeaveLength(0.5, "day")


@immutable
class Plan:
    """The period of leave as it was asked for.

    It ends either on `last_day` at `ends`, or after `length`. With neither it is one day.
    """

    first_day: date | None = None
    last_day: date | None = None
    starts: time | None = None
    ends: time | None = None
    length: LeaveLength | None = None
    fault: Fault | None = None
    assumed: bool = False
    shift: NamedShift | None = None
    """The shift that was named, which each day of the period must have."""
    weekdays: tuple[int, ...] = ()
    """The days of the week on which it repeats, while Mishu asks until when. Monday is 0."""

    @property
    def start(self) -> datetime:
        return datetime.combine(self.first_day or date.min, self.starts or time.min)

    @property
    def end(self) -> datetime:
        return datetime.combine(self.last_day or self.start.date(), self.ends or time.max)


@immutable
class LeavePeriod:
    """A valid period of leave, from its first working moment to its last."""

    start: datetime
    end: datetime
    minutes: int
    first_day: date
    last_day: date
    """The day on which its last shift starts."""

    @property
    def single_day(self) -> date | None:
        return self.first_day if self.first_day == self.last_day else None


@immutable
class WorkTimeCalculator:
    """Turns a plan into working time, by a person's roster or their office's calendar."""

    office: Office
    today: date
    calendar_days: bool = False

    def settle(self, plan: Plan) -> LeavePeriod | Fault:
        if fault := plan.fault or self._fault(plan):
            return fault
        start, end = self.bounds(plan)
        if end < start:
            return "backwards"
        if (end - start).days > LONGEST_LEAVE_DAYS:
            return "too-long"
        worked = worktime.working_intervals(self.office, start, end)
        if not worked:
            return "no-working-time"
        if plan.shift and not all(
            plan.shift.is_worked(self.office, day) for day in worktime.minutes_by_day(self.office, start, end)
        ):
            return "other-shift"
        minutes = sum((closes - opens) // timedelta(minutes=1) for opens, closes in worked)
        start, end = worked[0][0], worked[-1][1]
        return LeavePeriod(start, end, minutes, self.office.shift_day(start), worktime.last_shift_day(self.office, end))

    def bounds(self, plan: Plan) -> tuple[datetime, datetime]:
        """The moments between which a dated plan takes all working time."""
        if plan.shift and plan.shift.half:
            day = plan.start.date()
            (opens, closes), middle = worktime.day_bounds(self.office, day), worktime.midday_of(self.office, day)
            return (opens, middle) if plan.shift.half == "first" else (middle, closes)
        start = self._start(plan)
        return start, self._end_after(plan, start, plan.length) if plan.length else self._end(plan, start)

    def is_part_of_a_day(self, length: LeaveLength, day: date | None = None) -> bool:
        whole = LeaveLength(1, "day").working_minutes(self.office, day)
        return not length.is_calendar_time and length.working_minutes(self.office, day) < whole

    def _fault(self, plan: Plan) -> Fault | None:
        if plan.first_day is None:
            return "no-date"
        if abs(plan.first_day.year - self.today.year) > _FARTHEST_YEARS:
            return "too-far"
        if plan.last_day and (plan.last_day - plan.first_day).days > LONGEST_LEAVE_DAYS:
            return "too-long"
        if plan.shift and plan.shift.half and plan.last_day not in (None, plan.first_day):
            return "which-hours"
        if plan.length is None:
            return None
        if plan.length.is_too_long:
            return "too-long"
        is_part = self.is_part_of_a_day(plan.length, plan.first_day)
        day = self.office.shift_day(self._start(plan))
        # One day "on" a holiday is a mistake, while several days "from" one simply start later.
        if plan.length.amount <= 0 or (
            (is_part or plan.length == LeaveLength(1, "day")) and not self.office.shifts(day)
        ):
            return "no-working-time"
        if plan.starts is None and is_part:
            return "which-half" if plan.length == HALF_DAY and self._has_morning(day) else "which-hours"
        return None

    def _start(self, plan: Plan) -> datetime:
        office, day = self.office, plan.start.date()
        opens, closes = worktime.day_bounds(office, day)
        is_small_hours = plan.ends is not None and plan.end.date() == day and plan.length is None
        if plan.starts is None or (plan.starts == time.min and not is_small_hours):
            return opens
        if plan.starts == office.midday and (plan.ends is None or plan.last_day not in (None, day)):
            return self._noon(day)
        # In a night shift, 02:00 is after midnight, unless the night before was worked and is still running then.
        next_day = plan.start + timedelta(days=1)
        return next_day if opens <= plan.start and next_day < closes and self._is_before_shift(plan) else plan.start

    def _is_before_shift(self, plan: Plan) -> bool:
        """Whether the clock times, taken on the very day, would end before its shift starts."""
        day = plan.start.date()
        return plan.ends is None or (plan.end <= self.office.periods(day)[0][0] and plan.ends != self.office.midday)

    def _end(self, plan: Plan, start: datetime) -> datetime:
        office, day = self.office, plan.end.date()
        opens, closes = worktime.day_bounds(office, day)
        if plan.ends is None:
            # A start in the small hours asks for the rest of that night, and not for the next shift too.
            night = office.shift_day(start)
            return worktime.day_bounds(office, night)[1] if plan.last_day is None and night < day else closes
        if plan.ends == office.midday and (plan.starts in (None, time.min) or day > start.date()):
            return self._noon(day)
        next_day = plan.end + timedelta(days=1)
        if plan.end <= start:
            is_overnight = closes.date() > day and plan.end < office.periods(day)[0][0]
            return next_day if is_overnight else plan.end
        return next_day if opens < plan.end and next_day <= closes else plan.end

    def _has_morning(self, day: date) -> bool:
        """Whether the day's work falls into a morning and an afternoon, as an evening or night shift does not."""
        shift = self.office.roster_shift(day)
        return shift is None or shift.minutes[0][0] < 12 * 60 < shift.minutes[-1][1]

    def _noon(self, day: date) -> datetime:
        """A plan writes "morning" and "afternoon" with the office's usual midday, which that day may not share."""
        if self._has_morning(day):
            return worktime.midday_of(self.office, day)
        return datetime.combine(day, self.office.midday)

    def _end_after(self, plan: Plan, start: datetime, length: LeaveLength) -> datetime:
        office, first = self.office, plan.start.date()
        if length.is_calendar_time or (self.calendar_days and length.is_whole_days):
            return worktime.day_bounds(office, length.after(first) - timedelta(days=1))[1]
        if length.unit == "day" and plan.start.time() == time.min and (length.amount % 1) in (0, 0.5):
            last = worktime.add_working_days(office, first - timedelta(days=1), int(length.amount + 0.5))
            return worktime.day_bounds(office, last)[1] if length.is_whole_days else worktime.midday_of(office, last)
        return worktime.add_working_minutes(office, start, length.working_minutes(office, office.shift_day(start)))
