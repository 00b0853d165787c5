"""What a rule of leave can say."""

from calendar import monthrange
from datetime import date, timedelta
from functools import lru_cache
from typing import Annotated, Literal

from dateutil.relativedelta import relativedelta
from pydantic import BaseModel, ConfigDict, Field, model_validator

from mishu.company.office import Office
from mishu.features.leave.hr import Application
from mishu.features.leave.plan import LeavePeriod
from mishu.features.leave.worktime import midday_of
from mishu.immutable import immutable
from mishu.language.locale import Locale

Word = Annotated[str, Field(pattern=r"\S")]
Days = Annotated[float, Field(ge=0, le=100_000)]
Per = Literal["request", "month", "year", "service_year", "grant"]
Required = Literal["deputy", "reason", "attachment"]
Unit = Literal["minute", "quarter_hour", "half_hour", "hour", "half_day", "day"]
Pay = Literal["full", "half", "none"]
Relative = Literal[
    "parent", "spouse", "child", "grandparent", "parent_in_law", "sibling", "great_grandparent", "grandparent_in_law"
]

_UNIT_MINUTES = {"minute": 1, "quarter_hour": 15, "half_hour": 30, "hour": 60}


@immutable
class LeaveCase:
    """The facts on which the length of bereavement or miscarriage leave depends."""

    relative: Relative | None = None
    months_pregnant: float | None = None


class Terms(BaseModel):
    """What holds for one type of leave from a date until the next terms replace it."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    since: date = date.min
    per: Per | None = None
    days: Days | None = None
    by_seniority: tuple[tuple[int, Days], ...] = ()
    enforced: bool = True
    counts_as: str | None = None
    counts_as_after_days: Days | None = None
    """Only the days beyond these in a calendar year count as the other type."""
    calendar_days: bool = False
    required: frozenset[Required] = frozenset({"deputy"})
    verified: bool = True
    reported: bool = False
    """A change of law whose official text has not been seen. It has no effect until HR adopts it."""
    source: str = ""

    @model_validator(mode="after")
    def _limit_is_whole(self) -> "Terms":
        if (self.days is not None or bool(self.by_seniority)) != (self.per not in (None, "grant")):
            raise ValueError("a limit needs both `per` and either `days` or `by_seniority`")
        return self

    def allowed_days(self, hired: date | None, on: date) -> float | None:
        if not self.by_seniority:
            return self.days
        if hired is None:
            return None
        service = relativedelta(on, hired)
        months = service.years * 12 + service.months
        return next((days for least, days in sorted(self.by_seniority, reverse=True) if months >= least), 0)

    def excess(self, application: Application, office: Office, hired: date | None) -> float | None:
        """The limit in days for one request, if this one is longer."""
        limit = self.allowed_days(hired, application.start.date()) if self.per == "request" else None
        if limit is None:
            return None
        on_the_calendar = (application.end.date() - application.start.date()).days + 1
        days = on_the_calendar if self.calendar_days else application.days(office)
        return limit if days > limit else None

    def period(self, hired: date | None, on: date) -> tuple[date, date]:
        """The first and last day of the stretch over which the limit runs."""
        if self.per == "month":
            return on.replace(day=1), on.replace(day=monthrange(on.year, on.month)[1])
        if self.per == "service_year" and hired:
            return _service_year(hired, on)
        return on.replace(month=1, day=1), on.replace(month=12, day=31)


@lru_cache(maxsize=4096)
def _service_year(hired: date, on: date) -> tuple[date, date]:
    years = relativedelta(on, hired).years
    return hired + relativedelta(years=years), hired + relativedelta(years=years + 1) - timedelta(days=1)


NO_TERMS = Terms()


class Renewal(BaseModel):
    """How unused hours pass from one year into the next. Annual leave always renews, by default as here."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    since: date | None = Field(default=None, ge=date(2000, 1, 1), le=date(2199, 12, 31))
    """Hours carry over from this day's year on. With none, from the year in which the person was added."""
    carry_over_days: Days | None = None
    """With none, everything is carried over."""
    carry_over_months: int | None = Field(default=None, ge=1, le=120)
    """With none, twelve."""
    prorated: bool = True
    """Whether a grant by calendar year is prorated for those who join or leave within it."""


class Approval(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    second_above_days: Days | None = None
    second: Literal["next_manager", "hr"] = "next_manager"


class LeaveType(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    names: dict[Locale, Word] = Field(min_length=1)
    aliases: tuple[Word, ...] = ()
    short_names: tuple[Word, ...] = ()
    terms: tuple[Terms, ...] = Field(default=(Terms(),), min_length=1)
    offered: bool = True
    smallest_unit: Unit = "minute"
    proof_above_days: Days | None = None
    renewal: Renewal | None = None
    by_relative: dict[Relative, Days] = Field(default={})
    by_pregnancy: tuple[tuple[int, Days], ...] = ()
    """Months of pregnancy, and the days that they give."""
    pay: Pay | None = None
    """With none, payroll has to decide."""
    paid_days: Days | None = None
    """Days beyond these in a calendar year are unpaid."""
    shares_paid_days: str | None = None
    """The type whose `paid_days` this one uses up."""
    half_pay_below_months: int | None = None
    """With less service than this, full pay is halved."""
    replaceable: bool = False
    """A type that the company added under one of the same names takes its place."""
    adopts_reported: bool = False
    """Reported terms hold until HR has chosen."""

    @property
    def words(self) -> tuple[str, ...]:
        return (*self.names.values(), *self.aliases)

    @property
    def adopted_terms(self) -> list[Terms]:
        return [terms for terms in self.terms if self.adopts_reported or not terms.reported]

    def case_limits(self, terms: Terms) -> list[float]:
        """The limit of every case. A company that has set a limit of its own has no cases."""
        limits = [*self.by_relative.values(), *(days for _, days in self.by_pregnancy)]
        return limits if terms.per == "request" and terms.days == max(limits, default=-1) else []

    def case_limit(self, terms: Terms, case: LeaveCase) -> float | None:
        if not self.case_limits(terms):
            return None
        if self.by_relative:
            return self.by_relative.get(case.relative) if case.relative else None
        months = -1 if case.months_pregnant is None else case.months_pregnant
        return next((days for least, days in sorted(self.by_pregnancy, reverse=True) if months >= least), None)

    def fits_unit(self, office: Office, period: LeavePeriod) -> bool:
        if self.smallest_unit in _UNIT_MINUTES:
            is_whole_units = period.minutes % _UNIT_MINUTES[self.smallest_unit] == 0
            return is_whole_units or _is_whole_shifts(office, period, halves=False)
        return _is_whole_shifts(office, period, halves=self.smallest_unit == "half_day")

    def needs_proof(self, terms: Terms, days: float) -> bool:
        return "attachment" in terms.required or (self.proof_above_days is not None and days > self.proof_above_days)


def _is_whole_shifts(office: Office, period: LeavePeriod, halves: bool) -> bool:
    first, last = office.periods(period.first_day), office.periods(period.last_day)
    starts, ends = [first[0][0]], [last[-1][1]]
    if halves:
        middle = midday_of(office, period.first_day)
        starts += [max(opens, middle) for opens, closes in first if closes > middle][:1]
        middle = midday_of(office, period.last_day)
        ends += [min(closes, middle) for opens, closes in last if opens < middle][-1:]
    return period.start in starts and period.end in ends
