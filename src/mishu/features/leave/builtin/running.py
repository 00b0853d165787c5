"""An account whose hours run on from year to year, such as annual or compensatory leave."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import field
from datetime import date

from mishu.features.leave.builtin.ledger import CREDIT_KINDS, LedgerEntry
from mishu.features.leave.builtin.replay import (
    AccountState,
    Movement,
    Replay,
    day_of,
    figures_in_force,
    total_on,
    usable,
)
from mishu.features.leave.builtin.years import DAY, BalanceYear, YearPlanner, months_after
from mishu.features.leave.hr import Breakdown, Expiry
from mishu.immutable import immutable, replace
from mishu.lazy import cached_property


@immutable
class RunningAccount:
    planner: YearPlanner
    entries: Sequence[LedgerEntry]
    closed_years: Sequence[BalanceYear]
    opened_on: date | None
    """Nothing is carried into this day's year, since Mishu does not know what was taken before."""
    resumed: tuple[date, AccountState] | None = None
    """Its state at the end of a day, if `entries` leaves out those until then."""
    plans: dict[object, BalanceYear] = field(default_factory=dict, compare=False)
    """The years that the planner has given so far."""

    @cached_property
    def figure_days(self) -> list[date]:
        return [day_of(self.entries[position]) for position in figures_in_force(self.entries)]

    @property
    def has_figure(self) -> bool:
        return bool(self.figure_days or (self.resumed and self.resumed[1].has_figure))

    @property
    def has_supplied_hours(self) -> bool:
        return self.has_figure or any(entry.kind in CREDIT_KINDS for entry in self.entries)

    def left(self, days: Sequence[date]) -> list[int]:
        """What can be used on each of these days."""
        days = [self._answering_day(day) for day in days]
        starts = {day: self.start(day) for day in days}
        played = {start: self.play(start, max(days)).movements for start in set(starts.values())}
        return [usable(played[starts[day]], day) for day in days]

    def breakdown(self, on: date) -> tuple[int, Breakdown]:
        """What can be used on that day, and how it comes about."""
        on = self._answering_day(on)
        year = self.year(on)
        movements = self._projected(on, year)
        left = usable(movements, on)
        figure = max((n for n, each in enumerate(movements) if each.kind == "figure" and each.day <= on), default=-1)
        is_imported = figure >= 0 and movements[figure].day >= year.first
        begun = figure + 1 if is_imported else sum(each.day < year.first for each in movements)
        sums: Counter[str] = Counter()
        for each in movements[begun:]:
            if each.kind == "figure" or each.day > year.last:
                break
            if each.kind in ("taken", "held") or each.day < on or (each.day == on and each.kind != "paid_out"):
                sums[each.kind] += each.minutes
        return left, Breakdown(
            year.first,
            year.last,
            turns=year.carry_months is not None,
            imported_on=movements[figure].day if is_imported else None,
            opening=sum(each.minutes for each in movements[:begun]),
            granted=sums["granted"],
            adjusted=sums["adjusted"],
            taken=-sums["taken"],
            held=-sums["held"],
            paid_out=-sums["paid_out"],
            expiring=_expiring(movements, on, year, left),
            next_grant=next(((e.day, e.minutes) for e in movements if e.kind == "granted" and e.day > on), None),
            rests_on_rules=not self.has_figure
            or any(e.kind == "granted" and e.day <= on for e in movements[figure + 1 :]),
        )

    def expiring(self, after: date) -> tuple[Expiry, ...]:
        """When the hours left at the end of that day will be paid out, unless more leave is booked."""
        year = self.year(after)
        movements = [each for each in self._projected(after, year) if each.day != after or each.kind != "paid_out"]
        return _expiring(movements, after, year, total_on(movements, after))

    def start(self, on: date) -> date:
        """The day from which to play the account in order to reach that one."""
        if self.resumed:
            return self.resumed[0] + DAY
        known = [*(year.first for year in self.closed_years[:1]), *self.figure_days[:1]]
        if known and min(known) <= on:
            return min(known)
        renewal = self.planner.renewal
        opened = min((renewal and renewal.since) or self.opened_on or on, on)
        if self.year(opened).carry_months is None:
            opened = min([opened, *(entry.day for entry in self.entries if entry.day)])
        return self.year(opened).first

    def play(self, start: date, until: date, *, exactly: bool = False) -> Replay:
        """Play from `start` to `until`, and unless `exactly`, on through all the leave that is booked."""
        if not exactly:
            until = max([until, *map(day_of, self.entries)])
        has_past = self.resumed or (self.closed_years and self.closed_years[0].first <= start)
        starts_with_figure = not has_past and self.figure_days[:1] == [start]
        replay = Replay(self.resumed[1] if self.resumed else AccountState(), self.entries, start, until)
        return replay.run(list(self.years(start, until)), self.planner.employee.last_day, starts_with_figure)

    def years(self, first: date, last: date) -> Iterator[BalanceYear]:
        while first <= last:
            yield (year := self.year(first))
            first = year.last + DAY

    def year(self, day: date) -> BalanceYear:
        closed = self.closed_years
        if closed and day < closed[0].first:
            year = self._planned(day, date.min)
            return replace(year, last=min(year.last, closed[0].first - DAY))
        if closed and day <= closed[-1].last:
            return next(year for year in reversed(closed) if year.first <= day)
        return self._planned(day, closed[-1].last + DAY if closed else date.min)

    def _planned(self, day: date, not_before: date) -> BalanceYear:
        if (period := (self.planner.period(day), not_before)) not in self.plans:
            self.plans[period] = self.planner.year(day, not_before)
        return self.plans[period]

    def _projected(self, on: date, year: BalanceYear) -> list[Movement]:
        return self.play(self.start(on), months_after(year.last + DAY, year.carry_months or 0)).movements

    def _answering_day(self, day: date) -> date:
        """A person's first figure also stands for the days before its own."""
        had_figure = self.resumed and self.resumed[1].has_figure
        return day if had_figure else max([day, *self.figure_days[:1]])


def _expiring(movements: Sequence[Movement], on: date, year: BalanceYear, left: int) -> tuple[Expiry, ...]:
    by_day: Counter[date] = Counter()
    for each in movements:
        if each.year_end and each.year_end <= year.last and each.day >= on and left > by_day.total():
            by_day[each.day] += min(-each.minutes, left - by_day.total())
    return tuple(Expiry(day, minutes) for day, minutes in by_day.items())
