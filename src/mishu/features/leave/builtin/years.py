"""Works out an employee's balance years from the rules: when each runs, what it grants and what it carries over."""

from datetime import date, timedelta
from functools import lru_cache
from math import floor

from mishu.company.office import Office
from mishu.company.people import Person
from mishu.features.leave.rules import LeaveRules
from mishu.features.leave.terms import Renewal, Terms
from mishu.immutable import immutable

DAY = timedelta(days=1)

_FULL_TIME_MINUTES = 40 * 60
_REMEMBERED_YEARS = 4096

# Days granted so far in a year, by the day on which that total is reached.
_Totals = dict[date, float]


@immutable
class BalanceYear:
    """Closed years are stored, so the names of these fields must not change."""

    first: date
    last: date
    grants: tuple[tuple[date, int], ...] = ()
    """Minutes, by the day on which they fall due."""
    carry_months: int | None = None
    """How long unused hours outlast the year. With none, they never expire."""
    carry_limit: int | None = None


@lru_cache(_REMEMBERED_YEARS)
def months_after(day: date, months: int) -> date:
    """The day on which that many months are complete. Six months from 31 August end with February."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    first = date(year, month + 1, 1)
    later = first + DAY * (day.day - 1)
    return later if later.month == first.month else later.replace(day=1)


def months_served(since: date, on: date) -> int:
    months = (on.year - since.year) * 12 + on.month - since.month
    return months - (on.day < since.day)


def part_time_share(employee: Person, office: Office) -> float:
    """The part of a full week that they work. `office` has the hours of the day in question."""
    full_time = min(_FULL_TIME_MINUTES, office.day_minutes * len(office.workdays))
    return min(1, employee.weekly_hours * 60 / full_time) if employee.weekly_hours else 1


@immutable
class YearPlanner:
    """Plans the years of one type of leave whose hours run on from one year into the next."""

    code: str
    employee: Person
    office: Office
    rules: LeaveRules

    @property
    def renewal(self) -> Renewal | None:
        return self.rules.types[self.code].renewal or (Renewal() if self.code == "annual" else None)

    def period(self, day: date) -> tuple[date, date]:
        terms, hired = self._terms(day), self.employee.hired
        if terms.per == "service_year" and hired:
            years = months_served(hired, day) // 12
            return months_after(hired, years * 12), months_after(hired, years * 12 + 12) - DAY
        return terms.period(hired, day)

    def year(self, day: date, not_before: date = date.min) -> BalanceYear:
        """Plan the year that holds this day. It starts late if the year before was closed under other rules."""
        terms, (start, last) = self._terms(day), self.period(day)
        key = self.code, self.employee, id(self.office), self.rules, terms.since, start, last, not_before
        if not (remembered := _slot(key)):
            # The office is kept too, so that no other can take its id.
            remembered.append((self._plan(terms, start, last, not_before), self.office))
        return remembered[0][0]

    def _plan(self, terms: Terms, start: date, last: date, not_before: date) -> BalanceYear:
        first, renewal = max(start, not_before), self.renewal
        lacks_hire_date = self.employee.hired is None and terms.by_seniority
        if lacks_hire_date or terms.per in (None, "request") or (terms.per == "grant" and not renewal):
            return BalanceYear(first, last)
        grants = self._as_grants(self._totals(terms, start, first, last))
        if renewal is None:
            return BalanceYear(first, last, grants, carry_months=0)
        days = renewal.carry_over_days
        limit = None if days is None else round(days * self.office.day_minutes_on(last))
        return BalanceYear(first, last, grants, renewal.carry_over_months or 12, limit)

    def _totals(self, terms: Terms, start: date, first: date, last: date) -> _Totals:
        hired, leaves = self.employee.hired, self.employee.leaving_day or date.max
        begins, ends = max(first, hired or first), min(last, leaves)
        if begins > ends:
            return {}
        is_prorated = terms.per == "year" and self.renewal is not None and self.renewal.prorated
        if is_prorated and hired and terms.by_seniority and self.office.region == "TW":
            return self._spread_service_years(hired, begins, last)
        totals = {day: days for day in self._steps(terms, begins, ends) if (days := self._allowance(day))}
        if not is_prorated:
            share = _length(first, last) / _length(start, last)
            return {day: days * share for day, days in totals.items()}
        worked = _length(min(totals, default=begins), ends)
        if worked == _length(start, last):
            return totals
        # The mainland always divides by 365, and drops part of a day (企业职工带薪年休假实施办法 §§5, 12).
        prorated = {day: days * worked / 365 for day, days in totals.items()}
        return {day: floor(days) for day, days in prorated.items()} if self.office.region == "CN" else prorated

    def _steps(self, terms: Terms, begins: date, ends: date) -> list[date]:
        """The days on which the allowance may rise."""
        days = {begins, *(each.since for each in self.rules.types[self.code].terms)}
        if hired := self.employee.hired:
            earlier = self._earlier_months
            low, high = months_served(hired, begins) + earlier, months_served(hired, ends) + earlier
            days |= {months_after(hired, months - earlier) for months, _ in terms.by_seniority if low < months <= high}
        return sorted(day for day in days if begins <= day <= ends)

    def _spread_service_years(self, hired: date, first: date, last: date) -> _Totals:
        """Taiwan's calendar-year method: each service year's days are spread over the months in which they may be used.

        A leaver gets in full whatever had fallen due by their last day, as they would have by anniversary.
        """
        totals: _Totals = {}
        leaves, total = self.employee.leaving_day or date.max, 0.0
        since, until = (_months_between(hired, day) for day in (first, last + DAY))
        tiers = [months for months, _ in self._terms(first).by_seniority]
        starts = sorted({*tiers, *range(0, floor(until) + 13, 12)})
        for opens in starts:
            year_ends = opens - opens % 12 + 12
            if year_ends <= since or opens >= until or (due := months_after(hired, opens)) > leaves:
                continue
            # A tier reached within a service year adds only its difference, over the rest of that year.
            days = self._allowance(due) - (self._allowance(due - DAY) if opens % 12 else 0)
            covered = (year_ends if leaves <= last else min(year_ends, until)) - max(opens, since)
            total += days * covered / (year_ends - opens)
            # Nothing is given ahead to someone who has yet to qualify.
            if total:
                totals[first if self._allowance(first) else min([max(due, first), *totals])] = total
        return totals

    def _as_grants(self, totals: _Totals) -> tuple[tuple[date, int], ...]:
        grants, granted = [], 0.0
        for day, days in sorted(totals.items()):
            if days > granted:
                office = self.office.on(day)
                day_minutes = office.day_minutes * part_time_share(self.employee, office)
                grants.append((day, round((days - granted) * day_minutes)))
                granted = days
        return tuple(grants)

    def _allowance(self, day: date) -> float:
        terms, hired = self.rules.terms(self.code, day), self.employee.hired
        if terms is None or not terms.by_seniority or hired is None:
            return (terms and terms.days) or 0
        served = months_served(hired, day) + self._earlier_months
        return max([tier for tier in terms.by_seniority if tier[0] <= served], default=(0, 0))[1]

    @property
    def _earlier_months(self) -> int:
        """Only the mainland's law counts service with earlier employers."""
        return (self.employee.earlier_service_months or 0) if self.office.region == "CN" else 0

    def _terms(self, day: date) -> Terms:
        return self.rules.terms(self.code, day) or min(self.rules.types[self.code].terms, key=lambda each: each.since)


@lru_cache(_REMEMBERED_YEARS)
def _slot(_key: tuple[object, ...]) -> list[tuple[BalanceYear, Office]]:
    """Where a planned year is kept. Each preview and submission of a conversation needs the same few."""
    return []


def _length(first: date, last: date) -> int:
    return (last - first).days + 1


def _months_between(since: date, day: date) -> float:
    whole = months_served(since, day)
    begun, following = months_after(since, whole), months_after(since, whole + 1)
    return whole + (day - begun) / (following - begun)
